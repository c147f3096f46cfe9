<!-- What only serves drawing is left out of the binary, but still gives mass. -->
<mujoco model="discarded visuals">
  <compiler discardvisual="true"/>
  <default>
    <default class="visual">
      <geom contype="0" conaffinity="0" material="paint"/>
    </default>
  </default>
  <asset>
    <texture name="squares" type="2d" builtin="checker" width="8" height="8"/>
    <material name="paint" texture="squares"/>
    <mesh name="fin" vertex="0 0 0  0.1 0 0  0 0.02 0  0 0 0.15"/>
  </asset>
  <worldbody>
    <geom name="floor" type="plane" size="1 1 0.1" material="paint"/>
    <body name="buoy" pos="0 0 0.3">
      <freejoint/>
      <geom name="hull" size="0.1" density="200"/>
      <geom name="fin" class="visual" type="mesh" mesh="fin" pos="0 0 0.1"/>
      <geom name="probe" class="visual" size="0.01" pos="0 0 -0.12"/>
    </body>
  </worldbody>
  <sensor>
    <distance geom1="probe" geom2="floor" cutoff="1"/>
  </sensor>
</mujoco>
