<!-- Projections, intrinsics, kinds of light, and the ways to follow a body. -->
<mujoco model="cameras and lights">
  <worldbody>
    <geom type="plane" size="3 3 0.1"/>
    <light name="sun" type="directional" dir="1 1 -3" castshadow="false"/>
    <light name="follow spot" pos="0 -2 3" mode="targetbodycom" target="cart" cutoff="20" softness="0.5"/>
    <camera name="plan" pos="0 0 4" projection="orthographic" fovy="3"/>
    <camera name="stand" pos="2 -2 1" mode="targetbody" target="cart" fovy="30"/>
    <body name="cart" pos="0 0 0.2">
      <joint type="slide" axis="1 0 0"/>
      <geom type="box" size="0.2 0.1 0.05"/>
      <camera name="chase" pos="-1 0 0.5" xyaxes="0 -1 0 0.4 0 1" mode="trackcom"/>
      <camera name="calibrated" pos="0.2 0 0.1" xyaxes="0 -1 0 0 0 1" output="rgb depth"
              resolution="1280 720" sensorsize="0.0064 0.0036" focalpixel="900 905" principalpixel="4 -2"/>
      <light name="lamp" type="point" pos="0 0 0.3" diffuse="1 0.8 0.5" attenuation="1 0.1 0.05"/>
    </body>
  </worldbody>
</mujoco>
