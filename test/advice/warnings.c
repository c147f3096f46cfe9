// The advice of `check` on models that load but are wrong.
#include "advice/follow.h"

#define MOVED(inside) WORLD("<body><joint/>" inside "</body>")
#define FLOOR "<geom type='plane' size='1 1 1'/>"
#define SMALL "<geom size='.1'/>"
#define LIGHT_ARM(joint) "<body><joint name='j' " joint "/>" SMALL "</body>"
#define KEY(values) "<keyframe><key " values "/></keyframe>"
#define TWO_LIMBS(more)                                                              \
  ROBOT(more SOLID("a") SOLID("b") SOLID("c") JOINT("j", "continuous", "a", "b", "") \
            JOINT("k", "continuous", "a", "c", ""))

static const test_advice cases[] = {
    {WORLD(FLOOR "<body pos='0 0 [.25|1]'><freejoint/>" BALL "</body>"), "by 0 0 0.75 along"},
    {WORLD(BALL "<body pos='[.3 .4|1.2 1.6] 0'><freejoint/>" BALL "</body>"), "by 0.9 1.2 0 along"},
    {WITH("[|<contact><exclude body1='world' body2='b'/></contact>]", BALL ARM),
     "add <contact><exclude body1=\"world\" body2=\"b\"/></contact>"},
    {WITH("[|<contact><exclude body1='a' body2='b'/></contact>]",
          "<body [|name='a']>" BALL ARM "</body>"),
     "name the bodies and add"},
    {WITH("[<contact><pair geom1='x' geom2='y'/></contact>|]",
          "<body><joint/><geom name='x' size='1'/><body><joint/><geom name='y' "
          "size='1'/></body></body>"),
     "remove the <pair>"},
    {WITH("<actuator><position joint='j' [ctrlrange='-90 90'|inheritrange='1']/></actuator>",
          LIGHT_ARM("range='-90 90'")),
     "inheritrange=\"1\" in its place"},
    {WORLD("<body><joint range='[-1.57 1.57|-89.95 89.95]'/>" BALL "</body>"), "write 89.9544 for"},
    {WITH("<compiler angle='[radian|degree]'/>", LIGHT_ARM("range='-90 90'")),
     "<compiler angle=\"degree\"/>"},
    {MOVED("<joint armature='1' [|axis='1 0 0']/>" BALL), "its own 'axis'"},
    {WITH(KEY("qpos='1[| 2]'"), "<body><joint/><joint axis='1 0 0'/>" BALL "</body>"),
     "none is left for joint 1"},
    {WITH(KEY("qpos='[0|1] 0 0 0'"), "<body><joint type='ball'/>" BALL "</body>"),
     "no rotation is 1 0 0 0"},
    {MOVED("<geom size='.05' mass='[500|.5]'/>"), "kilograms, not grams"},
    {MOVED("<geom size='[50|.05]' mass='.5'/>"), "metres, not millimetres"},
    {MOVED("<geom size='1' mass='1'/><geom size='1' contype='0' conaffinity='0' [|mass='0']/>"),
     "give it mass=\"0\""},
    {TWO_LIMBS("[|<link name='world'/>" JOINT("w", "floating", "world", "a", "") "]"),
     "of type \"floating\" to free it"},
    {TWO_LIMBS("[|<link name='world'/>" JOINT("w", "fixed", "world", "a", "") "]"),
     "\"fixed\" to keep it"},
    {MJCF("<include file='radians.xml'/><compiler angle='[degree|radian]'/>"), "make them agree"},
    {WITH("<compiler angle='degree'/>[<include file='radians.xml'/><compiler angle='degree'/>|"
          "<asset><model name='part' file='radians.xml'/></asset>]",
          "[|<body><attach model='part' prefix='a'/></body>]"),
     "bring one in with <attach>"},
    {WITH("<default><position kp='4'/></default><actuator><velocity joint='j' "
          "[|kv='1']/></actuator>",
          ARM),
     "write 'kv' here"},
    {WITH(
         "[|<option integrator='implicitfast'/>]<actuator><velocity joint='j' kv='50'/></actuator>",
         LIGHT_ARM("")),
     "integrator=\"implicitfast\""},
    {WITH("<actuator><velocity joint='j' kv='50'/></actuator>", LIGHT_ARM("[|armature='1']")),
     "or add 'armature'"},
    {WORLD(LIGHT_ARM("stiffness='[20000|2000]'")), "lower the stiffness"},
    {WITH("[|<option timestep='.001'/>]<actuator><position joint='j' kp='20000'/></actuator>",
          LIGHT_ARM("")),
     "lower the gain, shorten the timestep"},
    {WORLD("<site rgba='[255 128 0 1|1 0.502 0 1]'/>"), "write rgba=\"1 0.502 0 1\""},
    {WORLD("<site rgba='[255 0 0 255|1 0 0 1]'/>"), "write rgba=\"1 0 0 1\""},
    {WORLD("<site rgba='[1 .5 0 255|1 0.5 0 1]'/>"), "write rgba=\"1 0.5 0 1\""},
    {WORLD("<geom size='1' solref='[.003|0.004]'/>"), "write 0.004,"},
    {WITH("[|<option timestep='0.0015'/>]", "<geom size='1' solref='.003'/>"),
     "set the timestep to 0.0015"},
    {WITH("<asset><mesh name='m' " CORNER "/></asset>", "<geom mesh='m' [|type='sphere']/>"),
     "type=\"sphere\" if that is meant"},
};

LOOP_TEST(following_the_advice_removes_the_fault, MDL_COUNT_OF(cases)) { test_follow(&cases[_i]); }
