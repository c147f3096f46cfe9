<!-- A concave mesh under each of the four ways to spread its mass. -->
<mujoco model="mesh inertia">
  <compiler meshdir="assets"/>
  <default>
    <mesh scale="1 1.5 2"/>
    <geom type="mesh"/>
  </default>
  <asset>
    <mesh name="legacy" file="bracket.stl"/>
    <mesh name="exact" file="bracket.stl" inertia="exact"/>
    <mesh name="convex" file="bracket.stl" inertia="convex"/>
    <mesh name="shell" file="bracket.stl" inertia="shell"/>
  </asset>
  <worldbody>
    <body name="legacy">
      <joint type="ball"/>
      <geom mesh="legacy"/>
    </body>
    <body name="exact" pos="1 0 0">
      <joint type="ball"/>
      <geom mesh="exact"/>
    </body>
    <body name="convex" pos="2 0 0">
      <joint type="ball"/>
      <geom mesh="convex"/>
    </body>
    <body name="shell" pos="3 0 0">
      <joint type="ball"/>
      <geom mesh="shell" density="8"/>
    </body>
  </worldbody>
</mujoco>
