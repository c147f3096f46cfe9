<robot xmlns:xacro="http://www.ros.org/wiki/xacro">
  <xacro:property name="legs" value="${xacro.load_yaml('$(find walker_description)/config/legs.yaml')}"/>

  <xacro:macro name="segment" params="leg:=^ part parent radius colour *origin">
    <xacro:property name="it" value="${legs[part]}"/>
    <xacro:property name="shape">
      <origin xyz="0 0 ${-it.length / 2}"/>
      <geometry><capsule radius="${radius}" length="${it.length}"/></geometry>
    </xacro:property>
    <link name="${leg}_${part}">
      <inertial>
        <origin xyz="0 0 ${-it.length / 2}"/>
        <mass value="${it.mass}"/>
        <inertia ixx="${round(it.mass * it.length**2 / 12, 6)}" iyy="${round(it.mass * it.length**2 / 12, 6)}"
                 izz="${round(it.mass * radius**2 / 2, 6)}" ixy="0" ixz="0" iyz="0"/>
      </inertial>
      <visual><xacro:insert_block name="shape"/><material name="${colour}"/></visual>
      <collision><xacro:insert_block name="shape"/></collision>
    </link>
    <joint name="${leg}_${part}" type="revolute">
      <parent link="${parent}"/>
      <child link="${leg}_${part}"/>
      <xacro:insert_block name="origin"/>
      <axis xyz="0 1 0"/>
      <limit lower="${it.range[0]}" upper="${it.range[1]}" effort="${it.effort}" velocity="10"/>
    </joint>
  </xacro:macro>

  <xacro:macro name="leg" params="leg x y">
    <xacro:segment part="thigh" parent="trunk" radius="0.022" colour="white">
      <origin xyz="${x} ${y} 0"/>
    </xacro:segment>
    <xacro:segment part="shin" parent="${leg}_thigh" radius="0.013" colour="dark">
      <origin xyz="0 0 ${-legs.thigh.length}"/>
    </xacro:segment>
    <link name="${leg}_foot"/>
    <joint name="${leg}_foot" type="fixed">
      <parent link="${leg}_shin"/>
      <child link="${leg}_foot"/>
      <origin xyz="0 0 ${-legs.shin.length}"/>
    </joint>
    <gazebo reference="${leg}_shin"><mu1>0.8</mu1><mu2>0.8</mu2></gazebo>
  </xacro:macro>
</robot>
