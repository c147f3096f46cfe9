<!-- Bodies whose poses the application sets: a tilting floor and a paddle. -->
<mujoco model="mocap">
  <worldbody>
    <body name="floor" mocap="true" euler="3 0 0">
      <geom type="plane" size="1 1 0.1"/>
    </body>
    <body name="paddle" mocap="true" pos="0 -0.4 0.1">
      <geom type="box" size="0.15 0.01 0.08"/>
      <body name="handle" pos="0 0 0.15">
        <geom type="capsule" size="0.015 0.07"/>
      </body>
    </body>
    <body name="ball" pos="0 0 0.3">
      <freejoint/>
      <geom size="0.05"/>
    </body>
  </worldbody>
</mujoco>
