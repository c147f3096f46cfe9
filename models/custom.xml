<!-- Data for the application: numbers, text, and a tuple of elements. -->
<mujoco model="custom data">
  <worldbody>
    <site name="goal" pos="1 0 0"/>
    <body name="ball" pos="0 0 0.1">
      <freejoint/>
      <geom size="0.1"/>
    </body>
  </worldbody>
  <custom>
    <numeric name="horizon" data="2.5"/>
    <numeric name="weights" size="4" data="1 0.1"/>
    <text name="task" data="roll the ball to &quot;goal&quot; &amp; stop"/>
    <tuple name="tracked">
      <element objtype="xbody" objname="ball" prm="1"/>
      <element objtype="site" objname="goal" prm="-1"/>
      <element objtype="numeric" objname="weights"/>
    </tuple>
  </custom>
</mujoco>
