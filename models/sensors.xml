<!-- Every built-in sensor, some with noise, a cutoff, a delay or a sampling interval. -->
<mujoco model="sensors">
  <asset>
    <mesh name="pad" builtin="plate" params="3 4" scale="0.04 0.04 0.01"/>
  </asset>
  <worldbody>
    <geom name="floor" type="plane" size="2 2 0.1"/>
    <site name="zone" type="box" size="0.5 0.5 0.5" pos="0 0 0.5"/>
    <camera name="above" pos="0 0 2" resolution="4 3"/>
    <body name="leg" pos="0 0 0.6">
      <joint name="lift" type="slide" range="-0.5 0.5"/>
      <geom type="capsule" size="0.03 0.15"/>
      <site name="imu"/>
      <body name="foot" pos="0 0 -0.25">
        <joint name="ankle" type="ball"/>
        <geom name="sole" type="box" size="0.04 0.04 0.01"/>
        <site name="toe" size="0.06" zaxis="0 0 -1"/>
      </body>
    </body>
  </worldbody>
  <tendon>
    <fixed name="cable" range="-0.4 0.4">
      <joint joint="lift" coef="1"/>
    </fixed>
  </tendon>
  <actuator>
    <motor name="hoist" tendon="cable"/>
  </actuator>
  <sensor>
    <touch site="toe" cutoff="100"/>
    <accelerometer site="imu" noise="0.02" nsample="5" delay="0.008" interp="linear"/>
    <velocimeter site="imu"/>
    <gyro site="imu" nsample="2" interval="0.01 -0.004"/>
    <force site="toe"/>
    <torque site="toe"/>
    <magnetometer site="imu"/>
    <rangefinder site="toe"/>
    <rangefinder camera="above" data="dist normal depth"/>
    <camprojection site="toe" camera="above"/>
    <jointpos joint="lift"/>
    <jointvel joint="lift"/>
    <jointactuatorfrc joint="lift"/>
    <jointlimitpos joint="lift"/>
    <jointlimitvel joint="lift"/>
    <jointlimitfrc joint="lift"/>
    <ballquat joint="ankle"/>
    <ballangvel joint="ankle"/>
    <tendonpos tendon="cable"/>
    <tendonvel tendon="cable"/>
    <tendonactuatorfrc tendon="cable"/>
    <tendonlimitpos tendon="cable"/>
    <tendonlimitvel tendon="cable"/>
    <tendonlimitfrc tendon="cable"/>
    <actuatorpos actuator="hoist"/>
    <actuatorvel actuator="hoist"/>
    <actuatorfrc actuator="hoist"/>
    <framepos objtype="site" objname="toe" reftype="xbody" refname="leg"/>
    <framequat objtype="body" objname="foot"/>
    <framexaxis objtype="geom" objname="sole"/>
    <frameyaxis objtype="geom" objname="sole"/>
    <framezaxis objtype="camera" objname="above"/>
    <framelinvel objtype="site" objname="toe"/>
    <frameangvel objtype="site" objname="toe"/>
    <framelinacc objtype="site" objname="toe"/>
    <frameangacc objtype="site" objname="toe"/>
    <subtreecom body="leg"/>
    <subtreelinvel body="leg"/>
    <subtreeangmom body="leg"/>
    <insidesite objtype="xbody" objname="foot" site="zone"/>
    <distance geom1="floor" body2="foot" cutoff="1"/>
    <normal geom1="floor" geom2="sole" cutoff="1"/>
    <fromto geom1="floor" body2="leg" cutoff="1"/>
    <contact subtree1="leg" geom2="floor" num="2" data="found force pos" reduce="maxforce"/>
    <tactile mesh="pad" geom="sole"/>
    <e_potential/>
    <e_kinetic/>
    <clock/>
    <user name="slip" dim="2" needstage="vel" objtype="geom" objname="sole" user="0.3"/>
  </sensor>
</mujoco>
