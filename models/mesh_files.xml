<!-- One bracket from each kind of mesh file, with a material that its geoms inherit. -->
<mujoco model="mesh files">
  <compiler meshdir="assets"/>
  <asset>
    <material name="brass" rgba="0.75 0.625 0.25 1"/>
    <mesh name="binary" file="bracket.stl"/>
    <mesh name="polygons" file="bracket.obj" material="brass"/>
    <mesh name="legacy" file="bracket.msh" content_type="model/vnd.mujoco.msh"/>
    <mesh file="block.obj"/>
  </asset>
  <worldbody>
    <geom type="plane" size="2 2 0.1"/>
    <geom type="mesh" mesh="block" pos="0 1 0" contype="0" conaffinity="0"/>
    <body pos="0 0 0.25">
      <freejoint/>
      <geom type="mesh" mesh="binary"/>
    </body>
    <body pos="0.5 0 0.25">
      <freejoint/>
      <geom type="mesh" mesh="polygons"/>
    </body>
    <body pos="1 0 0.25">
      <freejoint/>
      <geom type="mesh" mesh="legacy"/>
    </body>
  </worldbody>
</mujoco>
