<!-- Nested classes, childclass, and values that an element takes back from its class. -->
<mujoco model="classes">
  <default>
    <geom type="box" size="0.1 0.1 0.1" material="wood"/>
    <default class="crate">
      <geom density="400" friction="0.6"/>
      <default class="small_crate">
        <geom size="0.05"/>
      </default>
    </default>
    <default class="tilted">
      <geom euler="0 30 0"/>
    </default>
  </default>
  <asset>
    <material name="wood" rgba="0.6 0.45 0.25 1"/>
  </asset>
  <worldbody>
    <geom type="plane" size="2 2" material=""/>
    <body name="stack" pos="0 0 0.1" childclass="crate">
      <freejoint/>
      <geom/>
      <geom class="small_crate" pos="0 0 0.2"/>
      <geom class="main" pos="0 0 0.4"/>
      <body name="lid" pos="0 0 0.6" childclass="tilted">
        <geom size="0.1 0.1 0.01"/>
      </body>
    </body>
  </worldbody>
</mujoco>
