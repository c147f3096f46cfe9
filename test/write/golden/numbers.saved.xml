<mujoco model="numbers">
  <!-- Numbers are the shortest text of their bits; floats are printed as floats. -->
  <compiler angle="radian"/>
  <option tolerance="1e-12" actuatorgroupdisable="1 5"/>
  <size memory="2M"/>
  <worldbody>
    <site size="0.25" pos="1.5 0.1 1000" rgba="0.1 0.33333334 1 1"/>
    <site pos="-0 1e-300 0.30000000000000004" user="1e22 inf 1.2345678901234568e17"/>
    <site quat="1 1 0 0"/>
    <site quat="0.7071067811865476 0 0 0.7071067811865475"/>
    <site type="capsule" size="0.005 0.5" pos="0 0 0.5"/>
  </worldbody>
</mujoco>
