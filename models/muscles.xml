<!-- An elbow with three muscles: one length range is written, and simulation finds the other two. -->
<mujoco model="muscles">
  <default>
    <muscle ctrlrange="0 1" timeconst="0.015 0.05"/>
  </default>
  <worldbody>
    <site name="front" pos="0.04 0 1.25"/>
    <site name="back" pos="-0.04 0 1.25"/>
    <site name="behind" pos="-0.1 0 1"/>
    <geom name="elbow" type="cylinder" size="0.03 0.03" pos="0 0 1" zaxis="0 1 0" contype="0" conaffinity="0"/>
    <body pos="0 0 1">
      <joint name="bend" axis="0 -1 0" range="0 100" damping="0.1"/>
      <geom type="capsule" size="0.02" fromto="0 0 0 0 0 -0.3"/>
      <site name="radius" pos="0.04 0 -0.06"/>
      <site name="ulna" pos="-0.03 0 -0.06"/>
    </body>
  </worldbody>
  <tendon>
    <spatial name="biceps">
      <site site="front"/>
      <site site="radius"/>
    </spatial>
    <spatial name="triceps">
      <site site="back"/>
      <geom geom="elbow" sidesite="behind"/>
      <site site="ulna"/>
    </spatial>
  </tendon>
  <actuator>
    <muscle name="biceps" tendon="biceps" force="400" tausmooth="0.2"/>
    <muscle name="triceps" tendon="triceps" scale="300" lmin="0.6"/>
    <muscle name="brachialis" joint="bend" gear="-0.03" lengthrange="-0.06 0" force="200"/>
  </actuator>
</mujoco>
