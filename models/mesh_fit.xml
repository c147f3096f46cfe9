<!-- Primitives fitted to the inertia of a mesh. They are saved with their sizes and poses. -->
<mujoco model="fitted to inertia">
  <compiler meshdir="assets"/>
  <default>
    <default class="snug">
      <geom mesh="bracket" fitscale="0.75"/>
    </default>
  </default>
  <asset>
    <material name="brass" rgba="0.75 0.625 0.25 1"/>
    <mesh file="bracket.stl" scale="1 3 2" material="brass"/>
  </asset>
  <worldbody>
    <geom type="box" mesh="bracket" euler="0 0 45" surfacevel="0.5 0 0 0 0 1"/>
    <body pos="0 0 1" childclass="snug">
      <freejoint/>
      <geom type="sphere"/>
      <geom type="capsule" pos="1 0 0"/>
      <geom type="cylinder" pos="2 0 0"/>
      <geom type="ellipsoid" pos="3 0 0" fitscale="1.25"/>
      <geom type="mesh" pos="4 0 0"/>
    </body>
  </worldbody>
</mujoco>
