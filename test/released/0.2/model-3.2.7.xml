<mujoco model="crane">
  <!-- Each binary beside this file is what that release of MuJoCo compiled from it. -->
  <compiler angle="radian"/>
  <option integrator="implicitfast">
    <flag filterparent="disable" energy="enable"/>
  </option>
  <asset>
    <texture name="tiles" type="2d" builtin="checker" width="2" height="2"/>
    <texture name="stripes" type="2d" builtin="checker" rgb1="1 0 0" width="4" height="2"/>
    <material name="tiles" texture="tiles"/>
    <mesh name="hook" scale="1 1 2" vertex="0 0 0 0.3 0 0 0 0.2 0 0 0 0.1 0.25 0.15 0.08"/>
    <hfield name="dunes" nrow="2" ncol="3" size="1 1 0.2 0.1" elevation="0 1 2 3 2 1"/>
  </asset>
  <worldbody>
    <geom name="floor" type="plane" size="0 0 1" material="tiles"/>
    <geom type="hfield" pos="3 0 0" hfield="dunes"/>
    <site name="mast" pos="0 0 2"/>
    <light name="sun" pos="0 0 3" directional="true"/>
    <body name="target" pos="1 1 1" mocap="true"/>
    <body name="boom" pos="0 0 1">
      <joint name="luff" axis="0 1 0" range="-1.0471975511965976 0.17453292519943295" damping="2"/>
      <geom name="boom" type="capsule" size="0.05 0.5" pos="0.5 0 0" quat="0.7071067811865476 0 -0.7071067811865475 0" margin="0.02" gap="0.01"/>
      <site name="tip" pos="1 0 0"/>
      <camera name="cab" pos="0.1 0 0.2" mode="targetbody" target="hook"/>
      <body name="hook" pos="1 0 -0.3">
        <joint name="swivel" type="ball"/>
        <geom name="hook" type="mesh" mesh="hook"/>
      </body>
    </body>
  </worldbody>
  <deformable>
    <skin name="banner" vertex="0 0 1 1 0 1 1 0 0.7" texcoord="0 0 1 0 1 1" face="0 1 2">
      <bone body="boom" bindpos="0 0 1" bindquat="1 0 0 0" vertid="0 1" vertweight="1 1"/>
      <bone body="hook" bindpos="1 0 0.7" bindquat="1 0 0 0" vertid="2" vertweight="1"/>
    </skin>
  </deformable>
  <contact>
    <pair geom1="floor" geom2="boom"/>
    <exclude body1="boom" body2="hook"/>
  </contact>
  <tendon>
    <spatial name="stay" stiffness="100">
      <site site="mast"/>
      <site site="tip"/>
    </spatial>
  </tendon>
  <equality>
    <connect body1="hook" body2="target" anchor="0 0 0" active="false"/>
    <joint joint1="luff" polycoef="0.1 0" active="false"/>
  </equality>
  <actuator>
    <general name="winch" tendon="stay" ctrlrange="1 2" biastype="affine" gainprm="50" biasprm="0 -50"/>
    <general name="custom" joint="luff" gear="3" dyntype="user" gaintype="user" biastype="user"/>
  </actuator>
  <sensor>
    <rangefinder site="tip"/>
    <ballquat joint="swivel"/>
    <distance geom1="hook" geom2="floor" cutoff="2"/>
    <clock/>
  </sensor>
  <custom>
    <numeric name="load" data="1 2"/>
    <text name="maker" data="nobody"/>
    <tuple name="parts">
      <element objtype="body" objname="hook"/>
    </tuple>
  </custom>
  <keyframe>
    <key name="raised" qpos="-0.5 1 0 0 0" ctrl="1.5 0"/>
  </keyframe>
</mujoco>
