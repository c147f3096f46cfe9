<!-- Keyframes: a full one, a partial one, and a blank one that the size section asks for. -->
<mujoco model="keyframes">
  <size nkey="3"/>
  <worldbody>
    <body name="target" mocap="true" pos="0.5 0 1" euler="0 0 90">
      <site/>
    </body>
    <body pos="0 0 1">
      <joint name="shoulder" type="ball"/>
      <geom type="capsule" size="0.04" fromto="0 0 0 0.3 0 0"/>
      <body pos="0.3 0 0">
        <joint name="elbow" axis="0 1 0" ref="10"/>
        <geom type="capsule" size="0.03" fromto="0 0 0 0.25 0 0"/>
      </body>
    </body>
  </worldbody>
  <actuator>
    <position joint="elbow" kp="20" timeconst="0.1"/>
  </actuator>
  <keyframe>
    <key name="throw" time="1.5" qpos="1 0 -1 0 -1.2" qvel="0 4 0 6" act="-1" ctrl="0.5" mpos="2 0 1" mquat="1 0 0 1"/>
    <key name="braced" ctrl="-0.3"/>
  </keyframe>
</mujoco>
