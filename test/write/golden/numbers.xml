<!-- Numbers are the shortest text of their bits; floats are printed as floats. -->
<mujoco model="numbers">
  <size memory="2097152"/>
  <option actuatorgroupdisable="5 1" tolerance="0.000000000001"/>
  <worldbody>
    <site pos="+1.500 .1 1e3" size="0x1p-2" rgba="0.10000000149011612 0.333333333333 1. 1"/>
    <site pos="-0 1e-300 0.30000000000000004" user="1e22 inf 123456789012345678"/>
    <site quat="1 1 0 0"/>
    <site euler="0 0 90"/>
    <site type="capsule" fromto="0 0 1 0 0 0"/>
  </worldbody>
</mujoco>
