<mujocoinclude>
  <joint name="swing" axis="0 1 0" springdamper="1 0.1"/>
  <geom type="capsule" size="0.01" fromto="0 0 0 0 0 -0.8"/>
  <geom size="0.08" pos="0 0 -0.8"/>
</mujocoinclude>
