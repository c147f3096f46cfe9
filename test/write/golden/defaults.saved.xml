<mujoco model="defaults">
  <!-- What equals its class default is left out, and vectors lose the tail that is refilled. -->
  <compiler angle="radian"/>
  <option o_solimp="0.8"/>
  <default>
    <geom size="0.1 0.2" friction="2 3 4" material="paint"/>
    <general dyntype="filter" dynprm="0.5"/>
    <default class="same"/>
    <default class="lifted">
      <geom pos="0 0 1" friction="2 5"/>
      <general biastype="affine" gainprm="10" biasprm="0 -10 1"/>
    </default>
  </default>
  <asset>
    <material name="paint"/>
  </asset>
  <worldbody>
    <geom/>
    <body name="arm" childclass="lifted">
      <joint name="elbow"/>
      <geom/>
      <geom pos="0 0 0" friction="1" material=""/>
      <geom class="same" size="0.3" rgba="1 0.5 0.5 1"/>
    </body>
  </worldbody>
  <tendon>
    <fixed name="rest" springlength="0.3">
      <joint joint="elbow" coef="0"/>
    </fixed>
    <fixed name="band" springlength="0.3 0.4">
      <joint joint="elbow" coef="1"/>
    </fixed>
  </tendon>
  <equality>
    <connect body1="arm" anchor="0 0 0"/>
  </equality>
  <actuator>
    <general joint="elbow" dynprm="0.1 0.2"/>
    <general class="lifted" joint="elbow"/>
    <general joint="elbow" dyntype="none"/>
  </actuator>
</mujoco>
