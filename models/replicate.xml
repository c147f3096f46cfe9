<!-- Nested replicates; tendons, actuators and sensors are copied with what they name. -->
<mujoco model="replicate">
  <worldbody>
    <site name="hook" pos="0 0 2"/>
    <replicate count="6" euler="0 0 60" sep="-">
      <replicate count="2" offset="0.2 0 0" sep="-">
        <body name="bob" pos="0.4 0 1">
          <joint name="lift" type="slide" damping="1"/>
          <geom size="0.05"/>
          <site name="eye"/>
        </body>
      </replicate>
    </replicate>
  </worldbody>
  <tendon>
    <spatial name="string" stiffness="50">
      <site site="hook"/>
      <site site="eye"/>
    </spatial>
  </tendon>
  <actuator>
    <motor name="pull" tendon="string"/>
  </actuator>
  <sensor>
    <jointpos name="height" joint="lift"/>
  </sensor>
</mujoco>
