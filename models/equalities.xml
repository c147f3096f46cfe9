<!-- Equality constraints between bodies, sites, joints and tendons. -->
<mujoco model="equalities">
  <default>
    <equality solref="0.01 1"/>
    <geom type="box" size="0.05 0.05 0.05"/>
  </default>
  <worldbody>
    <site name="nail" pos="1 0 1.1"/>
    <body name="lamp" pos="0 0 1">
      <freejoint/>
      <geom/>
    </body>
    <body name="shade" pos="0 0 0.8" euler="0 0 30">
      <freejoint/>
      <geom/>
      <site name="rim" pos="0.1 0 0"/>
    </body>
    <body pos="1 0 1">
      <freejoint/>
      <geom/>
      <site name="loop" pos="0 0 0.1"/>
    </body>
    <body pos="2 0 1">
      <joint name="pinion"/>
      <geom/>
    </body>
    <body pos="2 0.2 1">
      <joint name="rack" type="slide" axis="1 0 0"/>
      <geom/>
    </body>
  </worldbody>
  <tendon>
    <fixed name="travel">
      <joint joint="rack" coef="1"/>
    </fixed>
  </tendon>
  <equality>
    <connect body1="lamp" anchor="0 0 0.3"/>
    <connect site1="loop" site2="nail"/>
    <weld body1="shade" body2="lamp" torquescale="0.1"/>
    <weld name="stowed" body1="lamp" relpose="0 0 -2 1 0 0 0" anchor="0 0 0.1" active="false"/>
    <weld name="docked" site1="rim" site2="nail" active="false"/>
    <joint joint1="rack" joint2="pinion" polycoef="0 0.05"/>
    <tendon name="brake" tendon1="travel" active="false"/>
  </equality>
</mujoco>
