// Models that MuJoCo 3.3.1 and 4.1 build differently.
#ifndef MDL_TEST_MOVE_SAMPLES_H
#define MDL_TEST_MOVE_SAMPLES_H

// Two links, so that the shoulder's operational inertia is not its diagonal term.
#define ARM(sections)                                        \
  "<mujoco>\n<worldbody><body name='upper'>\n"               \
  "<joint name='shoulder'/><geom size='.1' pos='.3 0 0'/>\n" \
  "<body name='lower' pos='.5 0 0'>\n"                       \
  "<joint name='elbow'/><geom size='.1' pos='.3 0 0'/>\n"    \
  "</body></body></worldbody>\n" sections "\n</mujoco>\n"

#define SERVO "<actuator><position name='p' joint='shoulder' kp='9' dampratio='1'/></actuator>"

// With the camera, 3.3.1 fuses nothing. Without it, 3.3.3 misplaces the mass of the turned body.
#define FUSED(extra)                                                          \
  "<mujoco><compiler fusestatic='true'/><worldbody>" extra                    \
  "<body name='base'><joint/><geom size='.1'/>"                               \
  "<body name='part' pos='1 0 0' euler='0 0 90'><site name='s' pos='0 0 1'/>" \
  "<geom type='box' size='.1 .2 .3' pos='.5 0 0'/></body></body></worldbody></mujoco>"

#define SHEET(elasticity)                                                             \
  "<mujoco><worldbody><flexcomp name='f' dim='2' count='3 3 1' spacing='.1 .1 .1'>\n" \
  "<elasticity young='1000' thickness='.01' " elasticity "/></flexcomp></worldbody></mujoco>"

#endif
