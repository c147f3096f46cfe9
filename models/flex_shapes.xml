<!-- Each flexcomp type that follows a formula, held in shape by its edges. -->
<mujoco model="flex_shapes">
  <worldbody>
    <geom type="plane" size="2 2 0.1"/>
    <flexcomp name="rope" type="grid" dim="1" count="5 1 1" spacing="0.05 0.05 0.05" pos="-1 0 0.5">
      <edge stiffness="50" damping="0.5"/>
    </flexcomp>
    <flexcomp name="ring" type="circle" dim="1" count="7 1 1" spacing="0.05 0.05 0.05" pos="-0.5 0 0.5">
      <edge equality="true"/>
    </flexcomp>
    <flexcomp name="square" type="square" count="3 3 1" spacing="0.1 0.1 0.1" pos="0 0 0.5">
      <edge equality="true"/>
    </flexcomp>
    <flexcomp name="disc" type="disc" count="5 5 1" spacing="0.2 0.2 0.2" pos="0.5 0 0.5">
      <edge equality="true"/>
    </flexcomp>
    <flexcomp name="basket" type="box" dim="2" count="3 3 2" spacing="0.1 0.1 0.1" pos="-1 1 0.5">
      <edge equality="true"/>
    </flexcomp>
    <flexcomp name="drum" type="cylinder" dim="3" count="3 3 2" spacing="0.1 0.1 0.1" pos="-0.5 1 0.5">
      <edge equality="true"/>
    </flexcomp>
    <flexcomp name="egg" type="ellipsoid" dim="3" count="3 3 3" spacing="0.1 0.1 0.15" pos="0 1 0.5" euler="30 0 0">
      <edge equality="true" solref="0.01 1"/>
    </flexcomp>
  </worldbody>
</mujoco>
