<package format="3">
  <name>walker_description</name>
  <description>A small quadruped, as an example for modelc import.</description>
  <license>Apache-2.0</license>
</package>
