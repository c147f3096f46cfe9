<!-- Flexcomps from an OBJ file, as a surface and as a solid, and from Gmsh files. -->
<mujoco model="flex_files">
  <compiler meshdir="assets"/>
  <worldbody>
    <flexcomp name="surface" type="mesh" file="block.obj" pos="0 0 1">
      <edge equality="true"/>
    </flexcomp>
    <flexcomp name="solid" type="mesh" file="block.obj" dim="3" origin="0.0625 0.125 0.25" pos="0 2 1">
      <edge equality="true"/>
    </flexcomp>
    <flexcomp name="old" type="gmsh" file="spindle_22_text.msh" scale="0.1 0.1 0.1" pos="2 0 1">
      <elasticity young="1000"/>
    </flexcomp>
    <flexcomp name="new" type="gmsh" file="spindle_41_binary.msh" scale="0.1 0.1 0.1" pos="2 2 1">
      <elasticity young="1000"/>
    </flexcomp>
  </worldbody>
</mujoco>
