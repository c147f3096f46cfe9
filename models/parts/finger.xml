<!-- A finger with its own units, classes, tendon, actuator, sensor and keyframe, to be attached. -->
<mujoco model="finger">
  <compiler angle="radian" meshdir="../assets" boundmass="0.05" boundinertia="1e-5"/>
  <option timestep="0.001"/>
  <default>
    <joint axis="0 1 0" range="0 1.4" damping="0.02"/>
    <geom type="capsule" size="0.01" material="skin"/>
  </default>
  <asset>
    <material name="skin" rgba="0.9 0.7 0.6 1"/>
    <mesh name="nail" file="block.stl" scale="0.01 0.01 0.01"/>
  </asset>
  <worldbody>
    <body name="base">
      <joint name="knuckle"/>
      <geom fromto="0 0 0 0.05 0 0"/>
      <frame name="joint" pos="0.05 0 0">
        <body name="tip" euler="0 0.2 0">
          <joint name="bend"/>
          <geom fromto="0 0 0 0.03 0 0"/>
          <geom type="mesh" mesh="nail" pos="0.03 0 0.01"/>
          <site name="pad" pos="0.03 0 0" size="0.012"/>
        </body>
      </frame>
    </body>
  </worldbody>
  <tendon>
    <fixed name="flexor">
      <joint joint="knuckle" coef="1"/>
      <joint joint="bend" coef="0.5"/>
    </fixed>
  </tendon>
  <actuator>
    <position name="curl" tendon="flexor" kp="2"/>
  </actuator>
  <sensor>
    <touch name="touch" site="pad"/>
  </sensor>
  <keyframe>
    <key name="curled" qpos="1 1" ctrl="1.5"/>
  </keyframe>
</mujoco>
