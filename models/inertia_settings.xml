<!-- The compiler settings that decide where mass comes from, and that repair it. -->
<mujoco model="inertia settings">
  <compiler inertiagrouprange="0 2" boundmass="0.01" boundinertia="1e-5" balanceinertia="true" settotalmass="12"/>
  <worldbody>
    <geom type="plane" size="2 2 0.1"/>
    <body name="from geoms" pos="-0.6 0 0.5">
      <freejoint/>
      <geom type="box" size="0.1 0.05 0.02" density="500"/>
      <geom type="capsule" size="0.02" fromto="0 0 0 0.1 0.05 0.2" mass="0.3"/>
      <geom name="weightless cover" size="0.15" group="3" rgba="1 1 1 0.3"/>
    </body>
    <body name="full tensor" pos="0 0 0.5">
      <freejoint/>
      <inertial pos="0 0 0.01" mass="2" fullinertia="0.03 0.04 0.05 0.002 -0.004 0.001"/>
      <geom type="box" size="0.1 0.1 0.1"/>
    </body>
    <body name="balanced" pos="0.6 0 0.5">
      <joint axis="0 1 0"/>
      <inertial pos="0.1 0 0" mass="1" diaginertia="0.001 0.001 0.01"/>
      <geom type="cylinder" size="0.1 0.01"/>
      <body name="bounded">
        <joint axis="1 0 0"/>
        <site size="0.02"/>
      </body>
    </body>
  </worldbody>
</mujoco>
