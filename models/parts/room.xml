<mujocoinclude>
  <include file="lighting.xml"/>
  <worldbody>
    <geom name="floor" type="plane" size="3 3 0.1"/>
  </worldbody>
</mujocoinclude>
