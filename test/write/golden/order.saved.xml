<mujoco model="order">
  <!-- Sections, children and attributes come in the schema's order, and every id keeps its value. -->
  <compiler angle="radian" boundmass="0.001"/>
  <option density="1">
    <flag energy="enable"/>
  </option>
  <size nkey="2"/>
  <statistic extent="2"/>
  <visual>
    <global fovy="30"/>
    <map zfar="10"/>
  </visual>
  <default>
    <site group="1"/>
  </default>
  <asset>
    <texture name="grid" type="2d" builtin="checker" width="2" height="2"/>
    <material name="tiles">
      <layer texture="grid" role="normal"/>
    </material>
    <material name="plain" texture="grid"/>
  </asset>
  <worldbody>
    <camera/>
    <body name="b">
      <inertial pos="0 0 0" mass="1" diaginertia="1 1 1"/>
      <joint name="j"/>
      <geom name="first" size="1" pos="0 0 1"/>
      <geom name="second" size="1"/>
      <site/>
      <light/>
      <body name="inner"/>
    </body>
  </worldbody>
  <contact>
    <pair geom1="first" geom2="second"/>
    <exclude body1="world" body2="b"/>
  </contact>
  <tendon>
    <fixed>
      <joint joint="j" coef="1"/>
    </fixed>
  </tendon>
  <equality>
    <joint joint1="j"/>
  </equality>
  <actuator>
    <general name="m" joint="j" gear="2"/>
  </actuator>
  <sensor>
    <jointpos joint="j"/>
  </sensor>
  <custom>
    <numeric name="n" data="1 2"/>
    <text name="t" data="b"/>
  </custom>
  <keyframe>
    <key name="up" qpos="1"/>
  </keyframe>
</mujoco>
