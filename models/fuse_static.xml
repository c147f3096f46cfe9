<!-- Bodies without joints merge into their parents, unless something names them. -->
<mujoco model="fused bodies">
  <compiler fusestatic="true"/>
  <worldbody>
    <body name="pedestal" pos="0 0 0.25">
      <geom type="cylinder" size="0.1 0.25"/>
      <body name="arm" pos="0 0 0.3">
        <joint axis="0 0 1"/>
        <geom type="capsule" size="0.03" fromto="0 0 0 0.4 0 0"/>
        <body name="bracket" pos="0.4 0 0" euler="0 30 10">
          <geom type="box" size="0.04 0.05 0.01"/>
          <site name="mount" pos="0 0 0.01"/>
          <body name="finger" pos="0.05 0 0">
            <joint axis="0 1 0"/>
            <geom type="capsule" size="0.01" fromto="0 0 0 0.1 0 0"/>
            <body name="tip" pos="0.1 0 0">
              <geom size="0.015"/>
            </body>
          </body>
        </body>
      </body>
    </body>
    <camera pos="1 -1 1" mode="targetbody" target="pedestal"/>
  </worldbody>
</mujoco>
