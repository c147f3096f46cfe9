<!-- One skin from an SKN file and one written inline, on a two-link arm. -->
<mujoco model="skins">
  <compiler meshdir="assets"/>
  <asset>
    <material name="cloth" rgba="0.75 0.25 0.25 1"/>
  </asset>
  <worldbody>
    <light pos="0 0 3"/>
    <body name="upper">
      <joint axis="0 1 0"/>
      <geom type="capsule" size="0.03125" fromto="0 0 0 0.5 0 0"/>
      <body name="lower" pos="0.5 0 0">
        <joint axis="0 1 0"/>
        <geom type="capsule" size="0.03125" fromto="0 0 0 0.5 0 0"/>
      </body>
    </body>
  </worldbody>
  <deformable>
    <skin file="strip.skn" material="cloth" inflate="0.03125"/>
    <skin name="web" group="2" vertex="0 0 0  0.5 0 0.25  1 0 0" face="0 1 2">
      <bone body="upper" bindpos="0 0 0" bindquat="1 0 0 0" vertid="0 1" vertweight="2 2"/>
      <bone body="lower" bindpos="0.5 0 0" bindquat="1 0 0 0" vertid="1 2" vertweight="2 5"/>
    </skin>
  </deformable>
</mujoco>
