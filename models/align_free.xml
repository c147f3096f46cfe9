<!-- A lone free body takes its inertial frame as its own; what it holds stays in place. -->
<mujoco model="aligned free bodies">
  <compiler alignfree="true"/>
  <worldbody>
    <geom type="plane" size="2 2 0.1"/>
    <body name="aligned hammer" pos="0 -0.3 0.4" euler="20 0 0">
      <freejoint/>
      <geom type="capsule" size="0.015" fromto="0 0 0 0.3 0 0"/>
      <geom type="box" size="0.025 0.06 0.03" pos="0.3 0.01 0" density="7800"/>
      <site name="grip" pos="0.05 0 0"/>
      <camera name="along the handle" pos="-0.1 0 0.05" xyaxes="0 -1 0 0 0 1"/>
      <light pos="0.3 0 0.3"/>
    </body>
    <body name="hammer as written" pos="0 0.3 0.4" euler="20 0 0">
      <freejoint align="false"/>
      <geom type="capsule" size="0.015" fromto="0 0 0 0.3 0 0"/>
      <geom type="box" size="0.025 0.06 0.03" pos="0.3 0.01 0" density="7800"/>
    </body>
  </worldbody>
</mujoco>
