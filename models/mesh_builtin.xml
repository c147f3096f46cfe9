<!-- Every builtin shape, and a hull with a limited number of vertices. -->
<mujoco model="builtin meshes">
  <default>
    <mesh scale="0.125 0.1875 0.25"/>
    <geom type="mesh"/>
  </default>
  <asset>
    <mesh name="sphere" builtin="sphere" params="2" maxhullvert="24"/>
    <mesh name="hemisphere" builtin="hemisphere" params="3"/>
    <mesh name="cone" builtin="cone" params="7 0.5"/>
    <mesh name="supersphere" builtin="supersphere" params="8 0.5 1.5"/>
    <mesh name="supertorus" builtin="supertorus" params="9 0.25 1 0.5" inertia="exact"/>
    <mesh name="wedge" builtin="wedge" params="5 4 40 30 0.5"/>
    <mesh name="plate" builtin="plate" params="3 4"/>
  </asset>
  <worldbody>
    <geom mesh="plate" contype="0" conaffinity="0"/>
    <body pos="0 0 1">
      <freejoint/>
      <geom mesh="sphere"/>
      <geom mesh="hemisphere" pos="0.5 0 0"/>
      <geom mesh="cone" pos="1 0 0"/>
      <geom mesh="supersphere" pos="0 0.5 0"/>
      <geom mesh="supertorus" pos="0.5 0.5 0"/>
      <geom mesh="wedge" pos="1 0.5 0"/>
    </body>
  </worldbody>
</mujoco>
