<!-- A six-axis arm with measured inertials, position servos and a coupled two-finger gripper. -->
<mujoco model="arm">
  <compiler angle="radian"/>
  <option integrator="implicitfast" cone="elliptic" impratio="10"/>

  <default>
    <default class="arm">
      <geom type="capsule" rgba="0.85 0.86 0.88 1"/>
      <joint axis="0 1 0" range="-3.1 3.1" armature="0.12" frictionloss="0.6"/>
      <position inheritrange="1" dampratio="1"/>
      <default class="large">
        <joint actuatorfrcrange="-140 140"/>
        <position kp="2400"/>
      </default>
      <default class="small">
        <joint armature="0.04" actuatorfrcrange="-25 25"/>
        <position kp="600"/>
      </default>
      <default class="finger">
        <joint type="slide" range="0 0.04" armature="0.3" frictionloss="0.1"/>
        <geom type="box" size="0.01 0.004 0.03" pos="0 0.004 0.03" mass="0.04" friction="1.4" condim="4" rgba="0.15 0.15 0.15 1"/>
      </default>
    </default>
  </default>

  <worldbody>
    <light pos="0 0 2.5"/>
    <geom name="table" type="box" size="0.8 0.6 0.02" pos="0.3 0 -0.02" rgba="0.55 0.42 0.3 1"/>
    <body name="base" childclass="arm">
      <geom type="cylinder" size="0.08 0.045" pos="0 0 0.045" mass="3.2"/>
      <body name="turret" pos="0 0 0.16" gravcomp="1">
        <inertial pos="0 0.012 -0.008" mass="3.4" fullinertia="0.0112 0.0098 0.0071 0 0 -0.0004"/>
        <joint name="pan" class="large" axis="0 0 1"/>
        <geom size="0.06" fromto="0 0 0 0 0.05 0"/>
        <body name="upper_arm" pos="0 0.125 0" gravcomp="1">
          <inertial pos="0 0.004 0.19" mass="6.1" diaginertia="0.131 0.129 0.0142"/>
          <joint name="lift" class="large" range="-2 2"/>
          <geom size="0.05" fromto="0 0 0 0 0 0.4"/>
          <body name="forearm" pos="0 -0.11 0.4" gravcomp="1">
            <inertial pos="0 0 0.16" mass="2.3" diaginertia="0.0345 0.034 0.0031"/>
            <joint name="elbow" class="large" range="-2.7 2.7"/>
            <geom size="0.04" fromto="0 0 0 0 0 0.36"/>
            <body name="wrist" pos="0 0.09 0.36" gravcomp="1">
              <joint name="pitch" class="small"/>
              <geom size="0.038" fromto="0 0 0 0 0 0.02" mass="1.1"/>
              <body name="knuckle" pos="0 0 0.1" gravcomp="1">
                <joint name="yaw" class="small" axis="0 0 1"/>
                <geom size="0.038" fromto="0 0 0 0.02 0 0" mass="1.1"/>
                <body name="palm" pos="0.07 0 0" zaxis="1 0 0" gravcomp="1">
                  <joint name="roll" class="small" axis="0 0 1"/>
                  <geom type="box" size="0.025 0.055 0.02" pos="0 0 0.02" mass="0.6"/>
                  <site name="flange"/>
                  <site name="grasp" pos="0 0 0.085"/>
                  <body name="left_finger" pos="0 0 0.04" childclass="finger">
                    <joint name="left_finger"/>
                    <geom/>
                  </body>
                  <body name="right_finger" pos="0 0 0.04" xyaxes="-1 0 0 0 -1 0" childclass="finger">
                    <joint name="right_finger"/>
                    <geom/>
                  </body>
                </body>
              </body>
            </body>
          </body>
        </body>
      </body>
    </body>
    <body name="part" pos="0.55 0.1 0.02">
      <freejoint/>
      <geom type="box" size="0.02 0.02 0.02" density="2700" rgba="0.8 0.3 0.2 1"/>
    </body>
  </worldbody>

  <contact>
    <exclude body1="base" body2="turret"/>
  </contact>

  <equality>
    <joint joint1="right_finger" joint2="left_finger" solref="0.005 1"/>
  </equality>

  <actuator>
    <position name="pan" class="large" joint="pan"/>
    <position name="lift" class="large" joint="lift"/>
    <position name="elbow" class="large" joint="elbow"/>
    <position name="pitch" class="small" joint="pitch"/>
    <position name="yaw" class="small" joint="yaw"/>
    <position name="roll" class="small" joint="roll"/>
    <position name="grip" class="arm" joint="left_finger" kp="900" forcerange="-60 60"/>
  </actuator>

  <sensor>
    <force name="wrist_force" site="flange"/>
    <torque name="wrist_torque" site="flange"/>
    <framepos name="reach" objtype="body" objname="part" reftype="site" refname="grasp"/>
  </sensor>

  <keyframe>
    <key name="ready" qpos="0 0.3 1.3 0 0 0 0.04 0.04  0.55 0.1 0.02 1 0 0 0" ctrl="0 0.3 1.3 0 0 0 0.04"/>
  </keyframe>
</mujoco>
