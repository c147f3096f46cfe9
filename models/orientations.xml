<!-- One quarter turn about x, written in each of the six possible ways. -->
<mujoco model="orientations">
  <compiler eulerseq="ZYX"/>
  <default>
    <geom type="cylinder" size="0.05 0.2"/>
  </default>
  <worldbody>
    <geom name="quat" pos="0 0 1" quat="1 1 0 0"/>
    <geom name="axisangle" pos="0.2 0 1" axisangle="1 0 0 90"/>
    <geom name="euler" pos="0.4 0 1" euler="0 0 90"/>
    <geom name="xyaxes" pos="0.6 0 1" xyaxes="1 0 0 0 0 1"/>
    <geom name="zaxis" pos="0.8 0 1" zaxis="0 -1 0"/>
    <geom name="fromto" fromto="1 -0.2 1 1 0.2 1"/>
  </worldbody>
</mujoco>
