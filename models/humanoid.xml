<!-- A 1.75 m, 70 kg humanoid with a floating base, 25 driven joints, and senses for balance. -->
<mujoco model="humanoid">
  <compiler settotalmass="70"/>
  <option timestep="0.004" integrator="implicitfast"/>
  <visual>
    <global azimuth="135" elevation="-15"/>
  </visual>

  <default>
    <default class="figure">
      <geom type="capsule" material="suit" density="985"/>
      <joint damping="1" armature="0.02"/>
      <motor ctrlrange="-1 1"/>
      <default class="spine">
        <joint damping="6" stiffness="25"/>
        <motor gear="150"/>
      </default>
      <default class="hip">
        <joint damping="4"/>
        <motor gear="160"/>
      </default>
      <default class="knee">
        <joint axis="0 1 0" range="-2 145" damping="2"/>
        <motor gear="180"/>
      </default>
      <default class="ankle">
        <joint stiffness="5"/>
        <motor gear="80"/>
      </default>
      <default class="arm">
        <joint damping="0.5" armature="0.005"/>
        <motor gear="45"/>
      </default>
      <default class="thigh">
        <geom size="0.068" fromto="0 0 -0.05 0 0 -0.36"/>
      </default>
      <default class="shank">
        <geom size="0.047" fromto="0 0 -0.03 0 0 -0.38"/>
      </default>
      <default class="foot">
        <geom type="box" size="0.125 0.045 0.025" pos="0.06 0 -0.045" friction="1.1"/>
        <site type="box" size="0.13 0.05 0.03" pos="0.06 0 -0.045" group="3"/>
      </default>
      <default class="upper_arm">
        <geom size="0.041" fromto="0 0 -0.02 0 0 -0.28"/>
      </default>
      <default class="forearm">
        <geom size="0.034" fromto="0 0 -0.02 0 0 -0.24"/>
      </default>
      <default class="hand">
        <geom type="ellipsoid" size="0.04 0.025 0.075" pos="0 0 -0.33"/>
      </default>
    </default>
  </default>

  <asset>
    <texture name="tiles" type="2d" builtin="checker" width="64" height="64" rgb1="0.75 0.73 0.68" rgb2="0.62 0.6 0.56"/>
    <material name="tiles" texture="tiles" texuniform="true"/>
    <material name="suit" rgba="0.2 0.45 0.6 1"/>
  </asset>

  <worldbody>
    <light pos="1 -1 4" dir="-1 1 -4"/>
    <geom name="floor" type="plane" size="0 0 1" material="tiles"/>
    <body name="pelvis" pos="0 0 0.97" childclass="figure">
      <freejoint name="base"/>
      <geom name="pelvis" size="0.085" fromto="0 -0.07 0 0 0.07 0"/>
      <site name="imu"/>
      <camera name="follow" mode="trackcom" pos="0 -3.2 0.3" xyaxes="1 0 0 0 0.1 1"/>
      <body name="chest" pos="0 0 0.12">
        <joint name="spine_twist" class="spine" axis="0 0 1" range="-40 40"/>
        <joint name="spine_bend" class="spine" axis="0 1 0" range="-25 70"/>
        <joint name="spine_lean" class="spine" axis="1 0 0" range="-30 30"/>
        <geom name="belly" size="0.075" fromto="0 -0.05 0.05 0 0.05 0.05"/>
        <geom name="chest" type="ellipsoid" size="0.1 0.16 0.16" pos="0 0 0.25"/>
        <body name="head" pos="0 0 0.43">
          <joint name="neck_turn" class="arm" axis="0 0 1" range="-75 75"/>
          <joint name="neck_nod" class="arm" axis="0 1 0" range="-50 55"/>
          <geom name="head" type="ellipsoid" size="0.095 0.08 0.115" pos="0.01 0 0.115"/>
          <camera name="eyes" pos="0.1 0 0.13" xyaxes="0 -1 0 0 0 1" fovy="90"/>
        </body>
        <body name="left_upper_arm" pos="0 0.215 0.34">
          <joint name="left_shoulder_swing" class="arm" axis="0 -1 0" range="-55 170"/>
          <joint name="left_shoulder_raise" class="arm" axis="1 0 0" range="-10 150"/>
          <joint name="left_shoulder_twist" class="arm" axis="0 0 1" range="-70 80"/>
          <geom name="left_upper_arm" class="upper_arm"/>
          <body name="left_forearm" pos="0 0 -0.31">
            <joint name="left_elbow" class="arm" axis="0 -1 0" range="-2 145"/>
            <geom name="left_forearm" class="forearm"/>
            <geom name="left_hand" class="hand"/>
          </body>
        </body>
        <body name="right_upper_arm" pos="0 -0.215 0.34">
          <joint name="right_shoulder_swing" class="arm" axis="0 -1 0" range="-55 170"/>
          <joint name="right_shoulder_raise" class="arm" axis="-1 0 0" range="-10 150"/>
          <joint name="right_shoulder_twist" class="arm" axis="0 0 -1" range="-70 80"/>
          <geom name="right_upper_arm" class="upper_arm"/>
          <body name="right_forearm" pos="0 0 -0.31">
            <joint name="right_elbow" class="arm" axis="0 -1 0" range="-2 145"/>
            <geom name="right_forearm" class="forearm"/>
            <geom name="right_hand" class="hand"/>
          </body>
        </body>
      </body>
      <body name="left_thigh" pos="0 0.095 -0.05">
        <joint name="left_hip_swing" class="hip" axis="0 -1 0" range="-25 120"/>
        <joint name="left_hip_spread" class="hip" axis="1 0 0" range="-25 45"/>
        <joint name="left_hip_twist" class="hip" axis="0 0 1" range="-40 45"/>
        <geom name="left_thigh" class="thigh"/>
        <body name="left_shank" pos="0 0 -0.42">
          <joint name="left_knee" class="knee"/>
          <geom name="left_shank" class="shank"/>
          <body name="left_foot" pos="0 0 -0.43">
            <joint name="left_ankle_flex" class="ankle" axis="0 -1 0" range="-45 25"/>
            <joint name="left_ankle_roll" class="ankle" axis="1 0 0" range="-25 20"/>
            <geom name="left_foot" class="foot"/>
            <site name="left_sole" class="foot"/>
          </body>
        </body>
      </body>
      <body name="right_thigh" pos="0 -0.095 -0.05">
        <joint name="right_hip_swing" class="hip" axis="0 -1 0" range="-25 120"/>
        <joint name="right_hip_spread" class="hip" axis="-1 0 0" range="-25 45"/>
        <joint name="right_hip_twist" class="hip" axis="0 0 -1" range="-40 45"/>
        <geom name="right_thigh" class="thigh"/>
        <body name="right_shank" pos="0 0 -0.42">
          <joint name="right_knee" class="knee"/>
          <geom name="right_shank" class="shank"/>
          <body name="right_foot" pos="0 0 -0.43">
            <joint name="right_ankle_flex" class="ankle" axis="0 -1 0" range="-45 25"/>
            <joint name="right_ankle_roll" class="ankle" axis="-1 0 0" range="-25 20"/>
            <geom name="right_foot" class="foot"/>
            <site name="right_sole" class="foot"/>
          </body>
        </body>
      </body>
    </body>
  </worldbody>

  <tendon>
    <fixed name="left_calf" range="-1.2 0.45">
      <joint joint="left_ankle_flex" coef="1"/>
      <joint joint="left_knee" coef="-0.2"/>
    </fixed>
    <fixed name="right_calf" range="-1.2 0.45">
      <joint joint="right_ankle_flex" coef="1"/>
      <joint joint="right_knee" coef="-0.2"/>
    </fixed>
  </tendon>

  <actuator>
    <motor name="spine_twist" class="spine" joint="spine_twist"/>
    <motor name="spine_bend" class="spine" joint="spine_bend"/>
    <motor name="spine_lean" class="spine" joint="spine_lean"/>
    <motor name="neck_turn" class="arm" joint="neck_turn"/>
    <motor name="neck_nod" class="arm" joint="neck_nod"/>
    <motor name="left_shoulder_swing" class="arm" joint="left_shoulder_swing"/>
    <motor name="left_shoulder_raise" class="arm" joint="left_shoulder_raise"/>
    <motor name="left_shoulder_twist" class="arm" joint="left_shoulder_twist"/>
    <motor name="left_elbow" class="arm" joint="left_elbow"/>
    <motor name="right_shoulder_swing" class="arm" joint="right_shoulder_swing"/>
    <motor name="right_shoulder_raise" class="arm" joint="right_shoulder_raise"/>
    <motor name="right_shoulder_twist" class="arm" joint="right_shoulder_twist"/>
    <motor name="right_elbow" class="arm" joint="right_elbow"/>
    <motor name="left_hip_swing" class="hip" joint="left_hip_swing"/>
    <motor name="left_hip_spread" class="hip" joint="left_hip_spread"/>
    <motor name="left_hip_twist" class="hip" joint="left_hip_twist"/>
    <motor name="left_knee" class="knee" joint="left_knee"/>
    <motor name="left_ankle_flex" class="ankle" joint="left_ankle_flex"/>
    <motor name="left_ankle_roll" class="ankle" joint="left_ankle_roll"/>
    <motor name="right_hip_swing" class="hip" joint="right_hip_swing"/>
    <motor name="right_hip_spread" class="hip" joint="right_hip_spread"/>
    <motor name="right_hip_twist" class="hip" joint="right_hip_twist"/>
    <motor name="right_knee" class="knee" joint="right_knee"/>
    <motor name="right_ankle_flex" class="ankle" joint="right_ankle_flex"/>
    <motor name="right_ankle_roll" class="ankle" joint="right_ankle_roll"/>
  </actuator>

  <sensor>
    <accelerometer name="acceleration" site="imu"/>
    <gyro name="turn_rate" site="imu"/>
    <touch name="left_load" site="left_sole"/>
    <touch name="right_load" site="right_sole"/>
    <subtreecom name="balance" body="pelvis"/>
  </sensor>

  <keyframe>
    <key name="crouch" qpos="0 0 0.795 1 0 0 0  0 0.3 0  0 -0.2  0.8 0.1 0 0.6  0.8 0.1 0 0.6
                             0.9 0 0 1.3 0.4 0  0.9 0 0 1.3 0.4 0"/>
  </keyframe>
</mujoco>
