<!-- Composite cables: an elastic coil from a curve, and a skinned belt through listed points. -->
<mujoco model="cables">
  <extension>
    <plugin plugin="mujoco.elasticity.cable"/>
  </extension>
  <worldbody>
    <composite prefix="coil" type="cable" curve="cos(s) sin(s) s" count="17" size="0.3 0.1 4" offset="0 0 1" initial="none">
      <plugin plugin="mujoco.elasticity.cable">
        <config key="twist" value="1e6"/>
        <config key="bend" value="1e6"/>
      </plugin>
      <joint kind="main" damping="0.05"/>
      <geom type="capsule" size="0.005"/>
    </composite>
    <composite prefix="belt" type="cable" vertex="0 1 1  0.1 1 1  0.2 1.05 1  0.3 1.15 1  0.35 1.25 1.05">
      <joint kind="main" damping="0.01" range="0 45"/>
      <geom type="box" size="0.05 0.02 0.002"/>
      <skin subgrid="1" texcoord="true" rgba="0.3 0.2 0.1 1"/>
    </composite>
  </worldbody>
</mujoco>
