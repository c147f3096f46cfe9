<!-- Every built-in pattern and mark, on flat textures, cubes and the sky. -->
<mujoco model="built-in textures">
  <asset>
    <texture type="skybox" builtin="gradient" rgb1="0.25 0.5 0.75" rgb2="0 0 0.125" width="64"
             mark="random" markrgb="1 1 1" random="0.005"/>
    <texture name="floor" type="2d" builtin="checker" rgb1="0.25 0.25 0.25" width="32" height="32"
             mark="edge" markrgb="1 1 1"/>
    <texture name="glow" type="2d" builtin="gradient" rgb1="1 1 0" rgb2="1 0 0" width="48"
             height="33" colorspace="sRGB"/>
    <texture name="crate" builtin="flat" rgb1="0.75 0.5 0.25" width="15" mark="cross"/>
    <material name="floor" texture="floor" texrepeat="4 4" texuniform="true" reflectance="0.25"/>
    <material name="glow" texture="glow" emission="0.5"/>
    <material name="crate" texture="crate" specular="0" shininess="0"/>
  </asset>
  <worldbody>
    <light pos="0 0 3"/>
    <geom type="plane" size="2 2 0.125" material="floor"/>
    <geom type="sphere" size="0.25" pos="1 0 0.25" material="glow"/>
    <body pos="0 0 0.5">
      <freejoint/>
      <geom type="box" size="0.25 0.25 0.25" material="crate"/>
    </body>
  </worldbody>
</mujoco>
