<!-- Mirroring, a reference pose, smooth normals, and meshes written inline. -->
<mujoco model="mesh placement">
  <compiler meshdir="assets"/>
  <asset>
    <mesh name="left" file="bracket.obj" scale="1 2 1"/>
    <mesh name="right" file="bracket.obj" scale="1 -2 1"/>
    <mesh name="turned" file="block.stl" refpos="0.0625 0.125 0" refquat="2 1 0 0" smoothnormal="true"/>
    <mesh name="cloud" vertex="0 0 0  0.25 0 0  0 0.5 0  0 0 1  0.0625 0.0625 0.0625"/>
    <mesh name="tent" vertex="0 0 0  0.5 0 0  0 0.25 0  0 0 0.125" face="0 2 1  0 1 3  0 3 2  1 2 3"
          normal="-1 -1 -1  1 0 0  0 1 0  0 0 1" texcoord="0 0  1 0  0 1  1 1"/>
  </asset>
  <worldbody>
    <geom name="post" type="mesh" mesh="cloud" pos="-1 0 0" contype="0" conaffinity="0"/>
    <geom type="mesh" mesh="turned" pos="1 0 0" surfacevel="0.5 0 0 0 0 1"/>
    <body pos="0 0 1">
      <freejoint/>
      <geom type="mesh" mesh="left"/>
      <geom type="mesh" mesh="right"/>
      <geom name="roof" type="mesh" mesh="tent" pos="0 0 0.0625" euler="0 0 30"/>
    </body>
  </worldbody>
  <contact>
    <pair geom1="post" geom2="roof"/>
  </contact>
</mujoco>
