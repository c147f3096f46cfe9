<!-- Every way in which an actuator can be attached. -->
<mujoco model="transmissions">
  <worldbody>
    <site name="cylinder" pos="0 0 0.5"/>
    <site name="pad" pos="1 0 0"/>
    <body pos="0 0 1">
      <joint name="shaft" axis="0 1 0"/>
      <geom type="cylinder" size="0.12 0.02" zaxis="0 1 0"/>
      <site name="pin" pos="0.1 0 0"/>
    </body>
    <body name="drone" pos="1 0 1">
      <freejoint name="flight"/>
      <geom type="box" size="0.1 0.1 0.02"/>
      <site name="rotor" pos="0 0 0.03"/>
    </body>
  </worldbody>
  <tendon>
    <spatial name="tether">
      <site site="pad"/>
      <site site="rotor"/>
    </spatial>
  </tendon>
  <actuator>
    <general joint="shaft" gear="5" armature="0.001" damping="0.01"/>
    <general jointinparent="flight" gear="0 0 0 0 0 1"/>
    <general cranksite="pin" slidersite="cylinder" cranklength="0.4"/>
    <general tendon="tether" gear="-1"/>
    <general site="rotor" gear="0 0 1 0 0 0.1"/>
    <position site="rotor" refsite="pad" gear="1 0 0 0 0 0" kp="10"/>
    <orientation site="rotor" refsite="pad" kp="0.5"/>
    <general body="drone" ctrlrange="0 1"/>
  </actuator>
</mujoco>
