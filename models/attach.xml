<!-- One file attached as a body, a frame and a whole, each time with its own settings and keyframe. -->
<mujoco model="attach">
  <option timestep="0.001"/>
  <asset>
    <model name="finger" file="parts/finger.xml"/>
  </asset>
  <worldbody>
    <body name="palm" pos="0 0 0.3">
      <joint name="wrist" axis="1 0 0"/>
      <geom type="box" size="0.04 0.04 0.01"/>
      <frame pos="0.05 0.02 0">
        <attach model="finger" body="base" prefix="index/"/>
      </frame>
      <frame pos="0 -0.05 0" euler="0 0 -90">
        <attach model="finger" prefix="thumb/"/>
      </frame>
      <frame pos="0 -0.02 0">
        <attach model="finger" frame="joint" prefix="stub/"/>
      </frame>
    </body>
  </worldbody>
  <keyframe>
    <key name="tilted" qpos="0.5"/>
  </keyframe>
</mujoco>
