// The advice on fusing, composing, length ranges and other releases.
#include "advice/follow.h"

#define FUSED(sections, bodies) WITH("<compiler fusestatic='true'/>" sections, bodies)
#define POINT(inertia) "<inertial pos='0 0 0' mass='1' diaginertia='" inertia "'/>"
#define MUSCLE(settings, joint)                                                                    \
  WITH("<compiler><lengthrange " settings "/></compiler><actuator><muscle joint='j'/></actuator>", \
       "<body><joint name='j' type='slide' " joint "/>" BALL "</body>")
#define PID(plugin, key)                                                                 \
  WITH(                                                                                  \
      "<extension><plugin plugin='mujoco.pid'/></extension><actuator><plugin joint='j' " \
      "plugin='" plugin "'><config key='" key "' value='1'/></plugin></actuator>",       \
      ARM)

static const test_advice cases[] = {
    // Bodies
    {WORLD("<body><joint axis='0 0 [0|1]'/>" BALL "</body>"), "as in axis=\"0 0 1\""},
    {WORLD("<body>[|</body>]<body><freejoint/>" BALL "</body>[</body>|]"),
     "move its body into <worldbody>"},
    {WORLD("<body><inertial pos='0 0 0' mass='1' fullinertia='[1e-15 1e-15 1e-15|1 1 1] 0 0 "
           "0'/></body>"),
     "give it more inertia"},
    {WORLD("<body><joint/>" POINT("[0 0 0|1 1 1]") "</body>"), "three moments of at least"},
    {WITH("<size [nstack='2000000000' njmax='2000000000' nconmax='2000000000'|memory='1G']/>", ARM),
     "with 'memory' in <size>"},
    {FUSED("<sensor><force site='s'/></sensor>",
           "<body><joint/>" BALL "<body [|name='tip']><site name='s'/></body></body>"),
     "give the body a name"},
    {WITH("<compiler discardvisual='[true|false]'/><custom><tuple name='t'><element "
          "objtype='material' objname='m'/></tuple></custom><asset><material name='m'/></asset>",
          ""),
     "discardvisual=\"false\""},
    {FUSED("<sensor><framepos objtype='site' objname='s'/></sensor>",
           "[|<body><site name='s'/></body>]<body><joint/>" BALL
           "<site/></body>[<body><site name='s'/></body>|]"),
     "before their siblings"},

    // Actuators and plugins
    {MUSCLE("", "[|range='0 1']"), "limit the joints that it moves"},
    {MUSCLE("inttotal='[0|10]'", "range='0 1'"), "correct 'inttotal'"},
    {WITH("<compiler><lengthrange uselimit='[true|false]'/></compiler><actuator><muscle "
          "joint='a'/><muscle joint='b'/><muscle joint='a'/></actuator>",
          "<body><joint name='a' type='slide' range='0 1'/><joint name='b' type='slide' axis='1 0 "
          "0' range='0 2'/>" BALL "</body>"),
     "turn uselimit off"},
    {WITH("<actuator><intvelocity joint='j' ctrlrange='0 1' [inheritrange='1'|actrange='0 "
          "1']/></actuator>",
          "<body><joint name='j' range='0 90'/>" BALL "</body>"),
     "'actrange' in place of 'inheritrange'"},
    {PID("mujoco.[pdi|pid]", "kp"), "did you mean 'mujoco.pid'"},
    {PID("mujoco.pid", "[imx|imax]"), "did you mean 'imax'"},
    {WITH("<actuator><motor [joint|site]='s'/></actuator>",
          "<body><joint/><site name='s'/>" BALL "</body>"),
     "'s' is the name of a site"},

    // Composition
    {WITH(PART, "<body><attach model='[prat|part]' prefix='a'/></body>"), "did you mean 'part'"},
    {WITH("<default><default class='hand'/></default>", "<geom size='1' class='[hnad|hand]'/>"),
     "did you mean 'hand'"},
    {WITH("<keyframe><key qpos='0[| 1 0 0 1 0 0 0]'/></keyframe>",
          ARM "<body pos='3 0 0'><freejoint/>" BALL "</body>"),
     "write out all the values"},

    // Other releases
    {FLAGS("--mujoco [3.3.1|3.12]") WORLD("<body sleep='never'><joint/>" BALL "</body>"),
     "try --mujoco 3.12"},
    {FLAGS("[|--mujoco 4.1]") WORLD("<body><joint springyield='1' stiffness='2'/>" BALL "</body>"),
     "try --mujoco 4.1"},
    {FLAGS("--mujoco 3.6")
         DRIVEN("<[cylinder bias|general biastype='affine' biasprm]='1 2 3' joint='j'/>"),
     "as <general>, with 'biasprm'"},
    {FLAGS("--mujoco 3.3.1") WORLD("<body><geom size='1' mass='0'/><geom size='1' "
                                   "mass='0'/>[|<inertial pos='0 0 0' mass='0'/>]</body>"),
     "add <inertial pos=\"0 0 0\" mass=\"0\"/>"},
    {FLAGS("--mujoco 3.6")
         WITH("<compiler fusestatic='[true|false]'/>",
              "<body><joint/>" BALL
              "<body pos='1 0 0' euler='0 0 90'><geom size='1' pos='1 0 0'/></body></body>"),
     "to keep it in place"},

    // URDF
    {PAIR("continuous", "<axis xyz='0 0 [0|1]'/>"), "as in <axis xyz=\"0 0 1\"/>"},
    {PAIR("planar", "<axis xyz='0 0 [0|1]'/>"), "as in <axis xyz=\"0 0 1\"/>"},
    {ROBOT("[|<link name='world'/>]<link name='a'/>" SOLID("b") SOLID("c")
               JOINT("j", "continuous", "a", "b", "") JOINT("k", "floating", "[b|world]", "c", "")),
     "add <link name=\"world\"/> and make that its <parent>"},
    {PAIR("prismatic", "[|<limit lower='0' upper='1'/>]"), "a <limit> with 'lower' and 'upper'"},
    {ROBOT(SOLID("a") SOLID("[world|globe]") JOINT("j", "continuous", "a", "[world|globe]", "")),
     "give the link another name"},
    {ROBOT(SOLID("trunk") SOLID("b") JOINT("j", "continuous", "[trnuk|trunk]", "b", "")),
     "did you mean 'trunk'"},
};

LOOP_TEST(following_the_advice_removes_the_fault, MDL_COUNT_OF(cases)) { test_follow(&cases[_i]); }
