<robot name="walker" xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:arg name="payload" default="0"/>
  <xacro:include filename="leg.xacro"/>

  <material name="white"><color rgba="0.9 0.9 0.88 1"/></material>
  <material name="dark"><color rgba="0.15 0.16 0.2 1"/></material>

  <link name="trunk">
    <inertial>
      <mass value="${3 + $(arg payload)}"/>
      <!-- As in many real packages, the inertia was never filled in. -->
      <inertia ixx="0" iyy="0" izz="0" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><geometry><mesh filename="package://walker_description/meshes/trunk.dae"/></geometry></visual>
    <collision><geometry><box size="0.36 0.14 0.08"/></geometry></collision>
  </link>
  <xacro:leg leg="front_left" x="0.14" y="0.095"/>
  <xacro:leg leg="front_right" x="0.14" y="-0.095"/>
  <xacro:leg leg="rear_left" x="-0.14" y="0.095"/>
  <xacro:leg leg="rear_right" x="-0.14" y="-0.095"/>

  <gazebo reference="trunk">
    <sensor name="imu" type="imu"/>
    <sensor name="eye" type="camera">
      <pose>0.24 0 0.05 0 0 0</pose>
      <camera>
        <horizontal_fov>${pi / 2}</horizontal_fov>
        <image><width>480</width><height>480</height></image>
      </camera>
    </sensor>
  </gazebo>
</robot>
