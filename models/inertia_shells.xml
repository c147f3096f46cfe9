<!-- Each primitive with its mass on its surface. Density is then mass per area. -->
<mujoco model="shells">
  <default>
    <geom shellinertia="true" density="8"/>
  </default>
  <worldbody>
    <geom type="plane" size="2 2 0.1"/>
    <body name="sphere" pos="-0.8 0 0.3">
      <freejoint/>
      <geom type="sphere" size="0.1"/>
    </body>
    <body name="capsule" pos="-0.4 0 0.3">
      <freejoint/>
      <geom type="capsule" size="0.06 0.1"/>
    </body>
    <body name="cylinder" pos="0 0 0.3">
      <freejoint/>
      <geom type="cylinder" size="0.1 0.05"/>
    </body>
    <body name="ellipsoid" pos="0.4 0 0.3">
      <freejoint/>
      <geom type="ellipsoid" size="0.06 0.09 0.12"/>
    </body>
    <body name="box" pos="0.8 0 0.3">
      <freejoint/>
      <geom type="box" size="0.05 0.08 0.11"/>
    </body>
  </worldbody>
</mujoco>
