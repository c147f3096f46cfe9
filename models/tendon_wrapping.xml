<!-- A rope that wraps a cylinder and a sphere, and splits into two branches at a pulley. -->
<mujoco model="wrapping and pulleys">
  <worldbody>
    <site name="winch" pos="-0.5 0 0.5"/>
    <geom name="drum" type="cylinder" size="0.08 0.1" pos="-0.1 0 1" euler="90 0 0"/>
    <site name="above drum" pos="-0.1 0 1.2"/>
    <site name="fork" pos="0.2 0 0.8"/>
    <geom name="guide" size="0.04" pos="0.28 0 0.6"/>
    <body pos="0.2 0 0.3">
      <freejoint/>
      <geom type="box" size="0.2 0.05 0.03"/>
      <site name="left" pos="-0.18 0 0.03"/>
      <site name="right" pos="0.18 0 0.03"/>
    </body>
  </worldbody>
  <tendon>
    <spatial name="rope" range="0 1.7">
      <site site="winch"/>
      <geom geom="drum" sidesite="above drum"/>
      <site site="fork"/>
      <pulley divisor="2"/>
      <site site="fork"/>
      <site site="left"/>
      <pulley divisor="2"/>
      <site site="fork"/>
      <geom geom="guide"/>
      <site site="right"/>
    </spatial>
  </tendon>
</mujoco>
