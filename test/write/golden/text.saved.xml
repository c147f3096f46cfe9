<mujoco model="&quot;quoted&quot; &amp; &lt;odd&gt;">
  <!-- The leading comment stays.
     So does its second line. -->
  <compiler angle="radian"/>
  <worldbody>
    <site name="line&#10;break"/>
    <site name="größe 機"/>
  </worldbody>
  <custom>
    <text name="spaced" data="  two&#9;words&#10;"/>
  </custom>
</mujoco>
