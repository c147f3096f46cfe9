<!-- Settings of the simulation, its memory, its statistics and its viewers. -->
<mujoco model="settings">
  <option timestep="0.0005" gravity="0 0 -1.62" solver="CG" cone="elliptic" jacobian="sparse" o_margin="0.001" actuatorgroupdisable="2 4">
    <flag override="enable" energy="enable" warmstart="disable"/>
  </option>
  <size memory="16M" nuserdata="4" nuser_geom="2"/>
  <statistic extent="3" center="0 0 0.5"/>
  <visual>
    <global offwidth="1280" offheight="720" realtime="0.25"/>
    <quality shadowsize="2048"/>
    <map znear="0.02"/>
    <scale contactwidth="0.1"/>
    <rgba haze="0 0 0 1"/>
  </visual>
  <worldbody>
    <geom type="plane" size="3 3 0.1" user="1"/>
    <body pos="0 0 1">
      <freejoint/>
      <geom size="0.1" user="2 0.5"/>
    </body>
  </worldbody>
</mujoco>
