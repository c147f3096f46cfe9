<!-- MuJoCo's PID, cable and touch-grid plugins, as declared instances and configured in place. -->
<mujoco model="plugins">
  <extension>
    <plugin plugin="mujoco.elasticity.cable">
      <instance name="wire">
        <config key="twist" value="2e6"/>
        <config key="bend" value="1.0e6"/>
      </instance>
    </plugin>
    <plugin plugin="mujoco.pid"/>
    <plugin plugin="mujoco.sensor.touch_grid"/>
  </extension>
  <worldbody>
    <body pos="0 0 1">
      <geom type="capsule" size="0.01" fromto="0 0 0 0.1 0 0"/>
      <plugin instance="wire"/>
      <body pos="0.1 0 0">
        <joint type="ball" damping="0.01"/>
        <geom type="capsule" size="0.01" fromto="0 0 0 0.1 0 0"/>
        <plugin instance="wire"/>
      </body>
    </body>
    <body pos="0.15 0 0.8">
      <joint name="lift" type="slide"/>
      <geom size="0.03"/>
      <site name="fingertip" zaxis="0 0 -1"/>
    </body>
  </worldbody>
  <actuator>
    <plugin plugin="mujoco.pid" joint="lift" actdim="1">
      <config key="kp" value="40"/>
      <config key="ki" value="20"/>
      <config key="kd" value="4"/>
    </plugin>
  </actuator>
  <sensor>
    <plugin plugin="mujoco.sensor.touch_grid" objtype="site" objname="fingertip">
      <config key="size" value="5 3"/>
      <config key="fov" value="60 40"/>
      <config key="nchannel" value="3"/>
    </plugin>
  </sensor>
</mujoco>
