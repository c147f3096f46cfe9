<!-- What equals its class default is left out, and vectors lose the tail that is refilled. -->
<mujoco model="defaults">
  <option timestep="0.002" o_solimp="0.8 0.95 0.001 0.5 2"/>
  <default>
    <geom size="0.1 0.2" friction="2 3 4" material="paint"/>
    <general dyntype="filter" dynprm="0.5 0 0 0 0 0 0 0 0 0"/>
    <default class="same">
      <geom size="0.1 0.2"/>
    </default>
    <default class="lifted">
      <geom pos="0 0 1" friction="2 5 4"/>
      <position kp="10" dampratio="1"/>
    </default>
  </default>
  <asset>
    <material name="paint" rgba="1 1 1 1"/>
  </asset>
  <worldbody>
    <geom pos="0 0 0" quat="1 0 0 0" type="sphere" class="main"/>
    <body name="arm" pos="0 0 0" childclass="lifted">
      <joint name="elbow" axis="0 0 1" solreflimit="0.02 1"/>
      <geom class="lifted" pos="0 0 1"/>
      <geom pos="0 0 0" friction="1 5 4" material=""/>
      <geom class="same" size="0.3 0.2 0" rgba="1 0.5 0.5 1"/>
    </body>
  </worldbody>
  <tendon>
    <fixed name="rest" springlength="0.3 0.3"><joint joint="elbow" coef="0"/></fixed>
    <fixed name="band" springlength="0.3 0.4"><joint joint="elbow" coef="1"/></fixed>
  </tendon>
  <equality>
    <connect body1="arm" anchor="0 0 0" active="true"/>
  </equality>
  <actuator>
    <general joint="elbow" dynprm="0.1 0.2 0 0 0 0 0 0 0 0" gear="1 0 0 0 0 0"/>
    <position class="lifted" joint="elbow" kp="10"/>
    <motor joint="elbow"/>
  </actuator>
</mujoco>
