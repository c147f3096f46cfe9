<!-- The actuator shortcuts, with gains from classes. All are saved as general actuators. -->
<mujoco model="actuator shortcuts">
  <default>
    <joint range="-90 90" damping="0.1"/>
    <geom size="0.1"/>
    <default class="servo">
      <position kp="40" dampratio="1" forcerange="-5 5"/>
    </default>
    <default class="gearmotor">
      <dcmotor nominal="12 0.8 300" inductance="0.002"/>
    </default>
  </default>
  <worldbody>
    <body name="arm" pos="0 0 1">
      <joint name="swing" axis="0 1 0"/>
      <joint name="reach" type="slide" axis="1 0 0" range="0 0.3"/>
      <geom/>
      <body name="hand" pos="0.3 0 0">
        <joint name="wrist" type="ball" range="0 60"/>
        <geom/>
      </body>
    </body>
  </worldbody>
  <actuator>
    <motor joint="swing" gear="2" ctrlrange="-1 1" nsample="4" delay="0.006" interp="linear"/>
    <position class="servo" joint="swing" inheritrange="1" timeconst="0.05"/>
    <velocity joint="swing" kv="0.5"/>
    <intvelocity joint="reach" kp="100" kv="5" actrange="0 0.3"/>
    <orientation joint="wrist" kp="2" kv="0.1" input="quat" forcerange="0 3"/>
    <pid joint="reach" kp="50" ki="10" imax="2" input="pos vel ff" velrange="-1 1"/>
    <damper joint="swing" kv="2" ctrlrange="0 1"/>
    <cylinder joint="reach" diameter="0.02" timeconst="0.1" bias="-1 0 0"/>
    <adhesion body="hand" gain="10" ctrlrange="0 1"/>
    <dcmotor class="gearmotor" joint="swing" saturation="0.5" thermal="4 30 0 0.004 25 20"/>
  </actuator>
</mujoco>
