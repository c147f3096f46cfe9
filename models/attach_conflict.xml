<!-- conflict="merge" takes the shorter time step of an attached model. -->
<mujoco model="attach_conflict">
  <compiler conflict="merge"/>
  <option timestep="0.004"/>
  <asset>
    <model file="parts/finger.xml"/>
  </asset>
  <worldbody>
    <attach model="finger" prefix=""/>
  </worldbody>
</mujoco>
