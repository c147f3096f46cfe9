<?xml version="1.0"?>
<!-- A URDF with a mimic joint, a turned inertia, a fixed link and one mesh at two scales. -->
<robot name="gripper">
  <material name="steel"><color rgba="0.6 0.6 0.7 1"/></material>

  <link name="mount"/>

  <link name="palm">
    <inertial>
      <origin xyz="0 0 0.02" rpy="0 0 0.5"/>
      <mass value="0.4"/>
      <inertia ixx="0.0002" iyy="0.0005" izz="0.0006" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <geometry><box size="0.12 0.06 0.04"/></geometry>
      <material name="steel"/>
    </visual>
    <collision>
      <geometry><box size="0.12 0.06 0.04"/></geometry>
    </collision>
  </link>
  <joint name="wrist" type="continuous">
    <parent link="mount"/>
    <child link="palm"/>
    <origin xyz="0 0 0.2"/>
    <axis xyz="0 0 1"/>
    <dynamics damping="0.05"/>
  </joint>

  <link name="camera">
    <collision>
      <origin rpy="1.5707963267948966 0 0"/>
      <geometry><cylinder radius="0.01" length="0.02"/></geometry>
    </collision>
  </link>
  <joint name="camera_screw" type="fixed">
    <parent link="palm"/>
    <child link="camera"/>
    <origin xyz="0 0.04 0"/>
  </joint>

  <link name="left_jaw">
    <collision>
      <geometry><mesh filename="package://models/assets/block.stl" scale="0.1 0.1 0.1"/></geometry>
    </collision>
  </link>
  <joint name="left" type="prismatic">
    <parent link="palm"/>
    <child link="left_jaw"/>
    <origin xyz="0.05 0 0.05"/>
    <axis xyz="-1 0 0"/>
    <limit lower="0" upper="0.03" effort="20" velocity="0.1"/>
  </joint>

  <link name="right_jaw">
    <collision>
      <geometry><mesh filename="package://models/assets/block.stl" scale="-0.1 0.1 0.1"/></geometry>
    </collision>
  </link>
  <joint name="right" type="prismatic">
    <parent link="palm"/>
    <child link="right_jaw"/>
    <origin xyz="-0.05 0 0.05"/>
    <axis xyz="-1 0 0"/>
    <limit lower="-0.03" upper="0" effort="20" velocity="0.1"/>
    <mimic joint="left" multiplier="-1"/>
  </joint>
</robot>
