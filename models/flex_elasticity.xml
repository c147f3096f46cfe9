<!-- An elastic solid with layers, and sheets that resist stretching and bending. -->
<mujoco model="flex_elasticity">
  <option integrator="implicitfast" solver="CG"/>
  <worldbody>
    <geom type="plane" size="2 2 0.1"/>
    <flexcomp name="jelly" dim="3" count="4 4 4" spacing="0.05 0.05 0.05" pos="0 0 0.2">
      <contact selfcollide="none" activelayers="2"/>
      <elasticity young="10000" poisson="0.25" damping="0.002"/>
    </flexcomp>
    <flexcomp name="bowl" type="ellipsoid" dim="2" count="3 3 3" spacing="0.1 0.1 0.1" pos="0.5 0 0.2">
      <contact passive="true"/>
      <elasticity young="100000" poisson="0.25" thickness="0.01" elastic2d="both"/>
    </flexcomp>
    <flexcomp name="paper" count="4 3 1" spacing="0.1 0.1 0.1" pos="1 0 0.2">
      <edge equality="true"/>
      <elasticity young="100000" thickness="0.005" elastic2d="bend"/>
      <pin range="0 2"/>
    </flexcomp>
  </worldbody>
</mujoco>
