<!-- Flexes that follow a lattice: trilinear and quadratic, solid and shell, elastic and unstrained. -->
<mujoco model="flex_interpolated">
  <worldbody>
    <geom type="plane" size="2 2 0.1"/>
    <flexcomp name="sponge" dim="3" count="3 3 3" spacing="0.1 0.1 0.1" pos="0 0 0.2" dof="quadratic">
      <contact selfcollide="none"/>
      <elasticity young="1000" poisson="0.25"/>
    </flexcomp>
    <flexcomp name="brick" type="box" dim="3" count="3 2 2" spacing="0.1 0.1 0.1" pos="0.5 0 0.2" dof="trilinear" cellcount="2 1 1">
      <contact selfcollide="none"/>
      <edge equality="strain"/>
    </flexcomp>
    <flexcomp name="carton" type="box" dim="2" count="3 3 3" spacing="0.1 0.1 0.1" pos="1 0 0.2" dof="trilinear" cellcount="2 2 2">
      <contact selfcollide="none"/>
      <elasticity young="10000" thickness="0.01" elastic2d="both"/>
    </flexcomp>
  </worldbody>
</mujoco>
