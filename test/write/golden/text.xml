<?xml version="1.0"?>
<!-- The leading comment stays.
     So does its second line. -->
<mujoco model='"quoted" &amp; &lt;odd&gt;'>
  <!-- Others go. -->
  <worldbody>
    <site name="line&#10;break"/>
    <site name="größe 機"/>
  </worldbody>
  <custom>
    <text name="spaced" data="  two	words
"/>
  </custom>
</mujoco>
