<!-- Height fields from a PNG file, a binary file and inline values, and one left flat for the
     program to fill. -->
<mujoco model="height fields">
  <compiler meshdir="assets"/>
  <asset>
    <hfield file="hill.png" size="1 1 0.5 0.125"/>
    <hfield name="knoll" file="hill.png" size="1 1 0.25 0.125"/>
    <hfield file="saddle.bin" size="1 1 0.25 0.125"/>
    <hfield name="ramp" nrow="2" ncol="3" size="1 1 0.25 0.125" elevation="-2 0 2  6 4 2"/>
    <hfield name="blank" nrow="4" ncol="4" size="1 1 0.25 0.125"/>
  </asset>
  <worldbody>
    <light pos="0 0 4"/>
    <geom type="hfield" hfield="hill"/>
    <geom type="hfield" hfield="knoll" pos="0 -2 0"/>
    <geom type="hfield" hfield="saddle" pos="2 0 0"/>
    <geom type="hfield" hfield="ramp" pos="-2 0 0"/>
    <geom type="hfield" hfield="blank" pos="0 2 0"/>
    <body pos="0.125 0 1">
      <freejoint/>
      <geom size="0.125"/>
    </body>
  </worldbody>
</mujoco>
