<!-- Tendons: a finger whose joints a fixed tendon couples, and a weight on a slack spring. -->
<mujoco model="tendons">
  <default>
    <tendon width="0.002" rgba="0.9 0.8 0.5 1" damping="0.02"/>
    <joint axis="0 1 0" range="0 90"/>
    <geom type="capsule" size="0.01" fromto="0 0 0 0.05 0 0"/>
  </default>
  <worldbody>
    <site name="hook" pos="0 0.2 0.5"/>
    <body pos="0 0 0.3">
      <joint name="knuckle"/>
      <geom/>
      <body pos="0.05 0 0">
        <joint name="tip"/>
        <geom/>
      </body>
    </body>
    <body pos="0 0.2 0.3">
      <freejoint/>
      <geom/>
      <site name="eye"/>
    </body>
  </worldbody>
  <tendon>
    <fixed name="curl" range="0 2" armature="0.001" actuatorfrclimited="true" actuatorfrcrange="-1 2">
      <joint joint="knuckle" coef="1"/>
      <joint joint="tip" coef="0.5"/>
    </fixed>
    <spatial name="bungee" stiffness="20 0 500" springlength="0 0.25" frictionloss="0.01">
      <site site="hook"/>
      <site site="eye"/>
    </spatial>
  </tendon>
</mujoco>
