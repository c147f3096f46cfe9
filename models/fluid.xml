<!-- Bodies that sink through water, under the ellipsoid model of fluid forces. -->
<mujoco model="fluid">
  <option density="1000" viscosity="0.001" wind="0.1 0 0" integrator="implicitfast"/>
  <default>
    <geom fluidshape="ellipsoid" density="2000"/>
  </default>
  <worldbody>
    <body name="card" pos="-0.3 0 1" euler="0 25 0">
      <freejoint/>
      <geom type="box" size="0.04 0.06 0.002"/>
    </body>
    <body name="pebble" pos="0 0 1">
      <freejoint/>
      <geom type="ellipsoid" size="0.05 0.03 0.02" fluidcoef="0.4 0.2 1.2"/>
    </body>
    <body name="dart" pos="0.3 0 1" euler="40 0 0">
      <freejoint/>
      <geom type="capsule" size="0.01 0.1"/>
      <geom type="cylinder" size="0.03 0.002" pos="0 0 0.1"/>
    </body>
  </worldbody>
</mujoco>
