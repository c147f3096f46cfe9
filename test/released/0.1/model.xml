<mujoco model="sample">
  <compiler angle="radian"/>
  <option timestep="0.004" gravity="0 0 -1.62"/>
  <visual>
    <global fovy="50"/>
  </visual>
  <asset>
    <texture name="tiles" type="2d" builtin="checker" width="2" height="2"/>
    <material name="steel" texture="tiles"/>
    <material name="paint"/>
    <mesh name="wedge" scale="0.1 0.1 0.1" vertex="0 0 0 1 0 0 0 2 0 0 0 3"/>
    <hfield name="hill" nrow="2" ncol="2" size="1 1 1 1" elevation="0 1 2 4"/>
  </asset>
  <worldbody>
    <geom name="ground" type="hfield" pos="0 0 -2" hfield="hill"/>
    <site name="anchor" pos="0 0 2"/>
    <light name="sun"/>
    <body name="arm" pos="0 0 1">
      <joint name="shoulder" type="ball"/>
      <geom name="pulley" size="0.1" material="steel"/>
      <geom size="0.05" pos="0.3 0 0"/>
      <body name="forearm" pos="0.5 0 0">
        <inertial pos="0 0 0" mass="1.2" diaginertia="0.1 0.1 0.1"/>
        <joint name="elbow" range="-1.5707963267948966 1.5707963267948966" damping="0.5"/>
        <geom name="tip" type="mesh" mesh="wedge"/>
        <site name="hand"/>
        <camera name="caméra"/>
      </body>
    </body>
    <body name="target" mocap="true"/>
  </worldbody>
  <deformable>
    <flex name="patch" body="world arm forearm" vertex="0 0 0 0 1 0 0 0 1" element="0 1 2">
      <edge damping="1"/>
    </flex>
    <skin name="sleeve" vertex="0 0 0 1 0 0 0 1 0" face="0 1 2">
      <bone body="arm" bindpos="0 0 0" bindquat="1 0 0 0" vertid="0 1 2" vertweight="1 1 1"/>
    </skin>
  </deformable>
  <contact>
    <pair name="touch" geom1="ground" geom2="tip"/>
    <exclude name="apart" body1="arm" body2="forearm"/>
  </contact>
  <tendon>
    <spatial name="cord">
      <site site="anchor"/>
      <geom geom="pulley"/>
      <site site="hand"/>
    </spatial>
  </tendon>
  <equality>
    <weld name="grip" body1="forearm" body2="target"/>
  </equality>
  <actuator>
    <general name="servo" joint="elbow" ctrlrange="-1 1" biastype="affine" gainprm="10" biasprm="0 -10"/>
  </actuator>
  <sensor>
    <framepos name="where" objtype="site" objname="hand"/>
  </sensor>
  <custom>
    <numeric name="gains" data="1 2 3"/>
    <text name="note" data="hello"/>
    <tuple name="group">
      <element objtype="geom" objname="tip"/>
    </tuple>
  </custom>
  <keyframe>
    <key name="home" qpos="1 0 0 0 0.25"/>
  </keyframe>
</mujoco>
