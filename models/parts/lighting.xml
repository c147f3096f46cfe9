<mujocoinclude>
  <visual>
    <headlight ambient="0.3 0.3 0.3"/>
  </visual>
  <worldbody>
    <light pos="0 0 3"/>
  </worldbody>
</mujocoinclude>
