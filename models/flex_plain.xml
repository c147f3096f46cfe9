<!-- A <flex> written out: a textured sail between a mast and two moving corners. -->
<mujoco model="flex_plain">
  <default>
    <joint type="slide" damping="0.1"/>
    <geom size="0.02" contype="0" conaffinity="0"/>
  </default>
  <worldbody>
    <body name="mast" pos="0 0 1"/>
    <body name="head" pos="0.5 0 1.5">
      <joint axis="0 1 0"/>
      <geom/>
    </body>
    <body name="foot" pos="0.75 0 1">
      <joint axis="0 1 0"/>
      <geom/>
    </body>
  </worldbody>
  <deformable>
    <flex name="sail" body="mast mast head foot" vertex="0 0 0  0 0 0.5  0 0 0  0 0 0" element="0 2 1  0 3 2" texcoord="0 0  0 1  1 1  1 0">
      <edge damping="0.1"/>
    </flex>
  </deformable>
  <equality>
    <flex flex="sail"/>
  </equality>
</mujoco>
