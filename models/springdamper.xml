<!-- Springs given by time constant and damping ratio; a save holds the stiffness that follows. -->
<mujoco model="springdamper">
  <default>
    <joint springdamper="0.2 0.5"/>
    <geom type="capsule" size="0.03" fromto="0 0 0 0.4 0 0"/>
  </default>
  <worldbody>
    <body name="root" pos="0 0 1">
      <joint type="ball"/>
      <geom/>
      <body name="tip" pos="0.4 0 0">
        <joint axis="0 1 0" springref="20"/>
        <geom/>
      </body>
    </body>
  </worldbody>
</mujoco>
