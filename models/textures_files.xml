<!-- Textures from files: a cube cut from a grid, one from separate faces, flips, channel counts,
     an undecoded KTX file, and a material with layers. -->
<mujoco model="textures from files">
  <compiler texturedir="assets"/>
  <asset>
    <texture type="skybox" file="sky.png" gridsize="3 4" gridlayout=".U..LFRB.D.."/>
    <texture type="2d" file="tiles.png"/>
    <texture name="wall" file="tiles.png"/>
    <texture name="mirrored" type="2d" file="tiles.png" hflip="true" vflip="true" nchannel="4"/>
    <texture name="wear" type="2d" file="hill.png" nchannel="1"/>
    <texture name="die" fileup="tiles.png" filefront="tiles.png" rgb1="1 1 1" colorspace="linear"/>
    <texture type="2d" file="texel.ktx"/>
    <material name="floor" metallic="0" roughness="1">
      <layer texture="tiles" role="rgb"/>
      <layer texture="wear" role="roughness"/>
    </material>
    <material name="wall" texture="wall"/>
    <material name="die" texture="die"/>
  </asset>
  <worldbody>
    <light pos="0 0 3"/>
    <geom type="plane" size="2 2 0.125" material="floor"/>
    <geom type="box" size="0.125 1 0.5" pos="1 0 0.5" material="wall"/>
    <body pos="0 0 0.5">
      <freejoint/>
      <geom type="box" size="0.25 0.25 0.25" material="die"/>
    </body>
  </worldbody>
</mujoco>
