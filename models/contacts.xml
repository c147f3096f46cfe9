<!-- Contact pairs with parameters of their own, and exclusions. The binary sorts both by body. -->
<mujoco model="contacts">
  <default>
    <geom size="0.1"/>
    <default class="ice">
      <pair friction="0.02 0.6"/>
    </default>
  </default>
  <worldbody>
    <geom name="rink" type="plane" size="2 2 0.1"/>
    <body name="skate" pos="0 0 0.1">
      <freejoint/>
      <geom name="blade" type="capsule" size="0.1 0.2" zaxis="1 0 0"/>
    </body>
    <body name="puck" pos="0.5 0 0.1">
      <freejoint/>
      <geom name="puck"/>
    </body>
    <body name="ghost" pos="0.5 0.1 0.1">
      <freejoint/>
      <geom/>
    </body>
  </worldbody>
  <contact>
    <pair name="shot" geom1="puck" geom2="blade" condim="6" solref="-5000 -10" margin="0.002"/>
    <pair name="glide" class="ice" geom1="blade" geom2="rink" solreffriction="0.01 1"/>
    <exclude body1="ghost" body2="puck"/>
    <exclude body1="ghost" body2="skate"/>
  </contact>
</mujoco>
