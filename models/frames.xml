<!-- Nested frames around every kind of element; a save dissolves them and keeps each id. -->
<mujoco model="frames">
  <default>
    <default class="red">
      <geom rgba="1 0 0 1"/>
    </default>
  </default>
  <worldbody>
    <frame name="bench" pos="1 0 0.8" euler="0 0 45">
      <light pos="0 0 1" dir="0.2 0 -1"/>
      <body name="marker" pos="0.3 0 0"/>
      <body name="gimbal">
        <frame euler="90 0 0">
          <joint name="tilt"/>
        </frame>
        <joint name="spin"/>
        <frame pos="0 0 0.2" childclass="red">
          <geom type="box" size="0.1 0.05 0.02"/>
          <frame axisangle="1 1 0 60">
            <site name="lens" pos="0 0 0.05"/>
            <camera name="view"/>
          </frame>
        </frame>
      </body>
    </frame>
  </worldbody>
</mujoco>
