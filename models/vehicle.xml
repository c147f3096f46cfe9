<!-- A small car: sprung wheels, Ackermann steering, and a differential made of a fixed tendon. -->
<mujoco model="vehicle">
  <option timestep="0.002" integrator="implicitfast" density="1.2"/>

  <default>
    <default class="strut">
      <joint type="slide" axis="0 0 1" range="-0.08 0.08" springref="-0.05" stiffness="9000" damping="700"/>
      <geom size="0.05" mass="4" contype="0" conaffinity="0"/>
      <default class="kingpin">
        <joint type="hinge" range="-38 38" springref="0" stiffness="0" damping="15" armature="0.2"/>
      </default>
    </default>
    <default class="wheel">
      <joint axis="0 1 0" damping="0.05" frictionloss="0.3"/>
      <geom type="ellipsoid" size="0.24 0.24 0.08" zaxis="0 1 0" mass="7" friction="1.2" rgba="0.1 0.1 0.1 1"/>
    </default>
  </default>

  <worldbody>
    <light directional="true" dir="0.3 0.2 -1"/>
    <geom name="road" type="plane" size="0 0 1" rgba="0.4 0.4 0.42 1"/>
    <geom name="bump" type="cylinder" size="0.25" fromto="6 -2 -0.19 6 2 -0.19" rgba="0.9 0.8 0.1 1"/>
    <body name="chassis" pos="0 0 0.36">
      <freejoint name="pose"/>
      <geom name="tub" type="box" size="0.95 0.38 0.08" mass="120" rgba="0.75 0.15 0.1 1"/>
      <geom name="driver" type="capsule" size="0.18" fromto="-0.1 0 0.2 -0.25 0 0.55" mass="70"/>
      <site name="nose" pos="0.96 0 0" zaxis="1 0 0"/>
      <site name="middle"/>
      <camera name="chase" pos="-4 0 1.6" xyaxes="0 -1 0 0.3 0 1"/>
      <body name="front_left_hub" pos="0.7 0.52 -0.12" childclass="strut">
        <joint name="front_left_strut"/>
        <joint name="left_kingpin" class="kingpin"/>
        <geom/>
        <body name="front_left_wheel" childclass="wheel">
          <joint name="front_left_axle"/>
          <geom/>
        </body>
      </body>
      <body name="front_right_hub" pos="0.7 -0.52 -0.12" childclass="strut">
        <joint name="front_right_strut"/>
        <joint name="right_kingpin" class="kingpin"/>
        <geom/>
        <body name="front_right_wheel" childclass="wheel">
          <joint name="front_right_axle"/>
          <geom/>
        </body>
      </body>
      <body name="rear_left_hub" pos="-0.7 0.52 -0.12" childclass="strut">
        <joint name="rear_left_strut"/>
        <geom/>
        <body name="rear_left_wheel" childclass="wheel">
          <joint name="rear_left_axle"/>
          <geom/>
        </body>
      </body>
      <body name="rear_right_hub" pos="-0.7 -0.52 -0.12" childclass="strut">
        <joint name="rear_right_strut"/>
        <geom/>
        <body name="rear_right_wheel" childclass="wheel">
          <joint name="rear_right_axle"/>
          <geom/>
        </body>
      </body>
    </body>
  </worldbody>

  <tendon>
    <fixed name="differential">
      <joint joint="rear_left_axle" coef="0.5"/>
      <joint joint="rear_right_axle" coef="0.5"/>
    </fixed>
    <fixed name="anti_roll" stiffness="4000">
      <joint joint="front_left_strut" coef="1"/>
      <joint joint="front_right_strut" coef="-1"/>
    </fixed>
  </tendon>

  <equality>
    <joint name="ackermann" joint1="right_kingpin" joint2="left_kingpin" polycoef="0 1 -0.74 0.55"/>
  </equality>

  <actuator>
    <position name="steer" joint="left_kingpin" kp="800" ctrlrange="-0.42 0.6" timeconst="0.1"/>
    <motor name="drive" tendon="differential" gear="160" ctrlrange="-0.5 1"/>
    <damper name="brake" tendon="differential" kv="60" ctrlrange="0 1"/>
  </actuator>

  <sensor>
    <velocimeter name="speed" site="middle"/>
    <rangefinder name="ahead" site="nose" cutoff="30"/>
    <tendonvel name="shaft" tendon="differential"/>
  </sensor>
</mujoco>
