<!-- Sections and bodies from other files, one of which includes a third beside itself. -->
<mujoco model="includes">
  <include file="parts/room.xml"/>
  <worldbody>
    <body name="pendulum" pos="0 0 1.5">
      <include file="parts/bob.xml"/>
    </body>
  </worldbody>
</mujoco>
