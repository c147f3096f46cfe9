<!-- Sections, children and attributes come in the schema's order, and every id keeps its value. -->
<mujoco model="order">
  <keyframe><key qpos="1" name="up"/></keyframe>
  <custom><text data="b" name="t"/><numeric data="1 2" name="n"/></custom>
  <sensor><jointpos joint="j"/></sensor>
  <actuator><motor gear="2" joint="j" name="m"/></actuator>
  <equality><joint joint1="j"/></equality>
  <tendon><fixed><joint coef="1" joint="j"/></fixed></tendon>
  <contact><exclude body2="b" body1="world"/><pair geom2="second" geom1="first"/></contact>
  <worldbody>
    <body name="b">
      <body name="inner"/>
      <light/>
      <frame pos="0 0 1"><geom name="first" size="1"/></frame>
      <site/>
      <geom size="1" name="second"/>
      <joint name="j"/>
      <inertial diaginertia="1 1 1" mass="1" pos="0 0 0"/>
    </body>
  </worldbody>
  <asset>
    <material name="tiles"><layer role="normal" texture="grid"/></material>
    <texture height="2" width="2" builtin="checker" type="2d" name="grid"/>
    <material name="plain"><layer role="rgb" texture="grid"/></material>
  </asset>
  <worldbody><camera/></worldbody>
  <default><site group="1"/></default>
  <visual><map zfar="10"/><global fovy="30"/></visual>
  <statistic extent="2"/>
  <size nkey="2"/>
  <option><flag energy="enable"/></option>
  <option density="1"/>
  <compiler boundmass="0.001"/>
</mujoco>
