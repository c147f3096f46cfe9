<!-- A rope wound twice round a drum, and another that weaves between two pulleys. -->
<mujoco model="winch">
  <option integrator="discrete" solmix="series" fricmix="min"/>
  <worldbody>
    <camera pos="0 -3 1" xyaxes="1 0 0 0 0 1" distortion="0.1 -0.02"/>
    <site name="left" pos="-1 0.1 2"/>
    <site name="right" pos="1 0 2"/>
    <site name="above" pos="-0.3 0 2.4"/>
    <site name="below" pos="0.3 0 1.6"/>
    <geom name="upper" type="cylinder" size="0.15 0.2" pos="-0.3 0 2" euler="90 0 0" castshadow="false"/>
    <geom name="lower" type="cylinder" size="0.1 0.2" pos="0.3 0 2" euler="90 0 0"/>
    <body name="drum" pos="0 0 1">
      <joint name="drum" axis="0 1 0" springref="40" stiffness="1" springyield="20"/>
      <geom name="drum" type="cylinder" size="0.1 0.1" euler="90 0 0"/>
      <site name="knot" pos="0.1 0 0"/>
    </body>
    <body name="load" pos="0.1 0 0.3">
      <joint type="slide"/>
      <geom size="0.05"/>
      <site name="hook"/>
    </body>
  </worldbody>
  <tendon>
    <spatial name="rope">
      <site site="knot"/>
      <geom geom="drum" turns="2"/>
      <site site="hook"/>
    </spatial>
    <spatial name="belt">
      <site site="left"/>
      <geom geom="upper" sidesite="above"/>
      <geom geom="lower" sidesite="below"/>
      <site site="right"/>
    </spatial>
  </tendon>
  <actuator>
    <position joint="drum" kp="4" dampratio="1"/>
  </actuator>
  <sensor>
    <contact geom1="drum" data="linvel"/>
  </sensor>
  <custom>
    <text name="note"><![CDATA[load < 5 kg]]></text>
  </custom>
  <keyframe>
    <key name="bent" plastic="0.1"/>
  </keyframe>
</mujoco>
