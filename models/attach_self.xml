<!-- A body of the model attached to it again, with its actuator. -->
<mujoco model="attach_self">
  <worldbody>
    <body name="pendulum" pos="0 0 1">
      <joint name="swing" axis="0 1 0"/>
      <geom type="capsule" fromto="0 0 0 0.3 0 0" size="0.02"/>
    </body>
    <frame pos="0 0.5 0" euler="0 0 90">
      <attach body="pendulum" prefix="twin_"/>
    </frame>
  </worldbody>
  <actuator>
    <motor name="push" joint="swing"/>
  </actuator>
</mujoco>
