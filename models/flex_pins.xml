<!-- Flexcomps pinned in each way, with the dof modes full, 2d and radial, and a rigid one. -->
<mujoco model="flex_pins">
  <option solver="CG"/>
  <default>
    <default class="damped">
      <joint damping="0.1"/>
    </default>
  </default>
  <asset>
    <material name="flag" rgba="0.25 0.5 0.75 1"/>
  </asset>
  <worldbody>
    <body name="pole" pos="0 0 1" childclass="damped">
      <joint/>
      <geom type="capsule" size="0.01 0.2"/>
      <flexcomp name="flag" count="4 3 1" spacing="0.1 0.1 0.1" pos="0.17 0 0" euler="90 0 0" material="flag">
        <edge equality="true"/>
        <pin gridrange="0 0 0 2"/>
      </flexcomp>
    </body>
    <flexcomp name="net" count="3 3 1" spacing="0.1 0.1 0.1" pos="1 0 1" dof="2d">
      <edge equality="vert"/>
      <pin id="0" range="7 8" grid="0 2"/>
    </flexcomp>
    <body name="ball" pos="2 0 1">
      <freejoint/>
      <geom size="0.02"/>
      <flexcomp name="skin" type="ellipsoid" dim="3" count="3 3 3" spacing="0.1 0.1 0.1" dof="radial">
        <edge equality="true"/>
      </flexcomp>
    </body>
    <flexcomp name="ramp" type="direct" rigid="true" point="0 0 0  1 0 0  0 1 0.5  1 1 0.5" element="0 1 2  1 3 2"/>
  </worldbody>
</mujoco>
