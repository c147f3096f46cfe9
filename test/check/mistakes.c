// Models that load but are wrong: each gets one warning, and its nearest sound twin none.
#include "support/allocator.h"
#include "support/files.h"
#include "support/mjcf.h"
#include "support/test.h"

#define SCENE(before, bodies, after) \
  "<mujoco>" before "<worldbody>" bodies "</worldbody>" after "</mujoco>"
#define BODY(inside) "<body name='b'>" inside "</body>"
#define MODEL(before, inside, after) SCENE(before, BODY(inside), after)
#define BALL "<geom size='.1'/>"
#define HINGE BALL "<joint name='j'/>"
#define FLOOR "<geom name='floor' type='plane' size='1 1 1'/>"
#define FALLING(height, inside) "<body name='b' pos='0 0 " height "'><freejoint/>" inside "</body>"
#define BASE(after) SCENE("", "<body name='base'>" BALL BODY(HINGE) "</body>", after)
#define KEY(values) "<keyframe><key name='k' " values "/></keyframe>"
#define ACTUATORS(list) "<actuator>" list "</actuator>"
#define VISUAL(more) "<geom size='.1' contype='0' conaffinity='0' " more "/>"
#define MESH "<asset><mesh name='m' vertex='0 0 0 1 0 0 0 1 0 0 0 1'/></asset>"
#define OPTION(integrator) "<option integrator='" integrator "'/>"
#define DAMPED_SERVO ACTUATORS("<position joint='j' kp='10' kv='50'/>")
#define STIFF BALL "<joint name='j' stiffness='20000'/>"
#define SERVO_DEFAULT "<default><position kp='4'/></default>"
#define LINK(name, mass)                               \
  "<link name='" name "'><inertial><mass value='" mass \
  "'/><inertia ixx='1' iyy='1' izz='1' ixy='0' ixz='0' iyz='0'/></inertial></link>"
#define JOINT(type, parent, child)                                                         \
  "<joint name='" child "' type='" type "'><parent link='" parent "'/><child link='" child \
  "'/></joint>"
#define LIMB(name) LINK(name, "3") JOINT("continuous", "trunk", name)
#define ROBOT(more) "<robot name='r'>" LINK("trunk", "4") LIMB("left") more "</robot>"

typedef struct mistake {
  const char *code;
  const char *text;
  const char *xml;
} mistake;

static const mistake mistakes[] = {
    {"penetration", "at qpos0, the sphere of body 'b' penetrates geom 'floor' by 30 mm",
     SCENE("", FLOOR FALLING(".07", BALL), "")},
    {"penetration", "move body 'b' by 0 0 0.13",
     SCENE("", FLOOR FALLING(".07", BALL "<body pos='1 0 -.1'>" HINGE "</body>"), "")},
    {"penetration", "at key 'k'", SCENE("", FLOOR FALLING("1", BALL), KEY("qpos='0 0 0 1 0 0 0'"))},
    {"penetration", "jams the joint; add <contact><exclude body1=\"base\" body2=\"b\"/>",
     BASE(KEY("qpos='1'"))},
    {"penetration", "remove the <pair>",
     MODEL("", "<joint/><geom name='x' size='1'/><body><joint/><geom name='y' size='1'/></body>",
           "<contact><pair geom1='x' geom2='y'/></contact>")},
    {"short-key", "joint 'j' gets 1, joint 'ball' gets 2 3 _ _; none is left for joint 2",
     MODEL("",
           HINGE "<body>" BALL "<joint name='ball' type='ball'/><body pos='1 0 0'>" BALL
                 "<joint/></body></body>",
           KEY("qpos='1 2 3'"))},
    {"short-key", "the 'ctrl' of key 'k' has 1 of the model's 2 values",
     MODEL("", HINGE, ACTUATORS("<motor joint='j'/><motor joint='j'/>") KEY("ctrl='1'"))},
    {"short-key", "the 'act' of key 'k' has 1 of the model's 2 values",
     MODEL("", HINGE, ACTUATORS("<cylinder joint='j'/><cylinder joint='j'/>") KEY("act='1'"))},
    {"short-key", "the 'mpos' of key 'k' has 3 of the model's 6 values",
     SCENE("", "<body mocap='true'/><body mocap='true'/>", KEY("mpos='1 2 3'"))},
    {"key-quaternion", "gives joint 0 the quaternion 0 0 0 0",
     SCENE("", FALLING("0", BALL), KEY("qpos='0 0 1 0 0 0 0'"))},
    {"key-quaternion", "gives body 1", SCENE("", "<body mocap='true'/>", KEY("mquat='0 0 0 0'"))},
    {"extra-mass", "weighs 5.18879 kg, not the 1 kg stated, because this visual",
     MODEL("", "<joint/><geom size='.1' mass='1'/>" VISUAL(""), "")},
    {"extra-mass", "this collision geom", MODEL("", HINGE VISUAL("mass='1'"), "")},
    {"density", "not grams", MODEL("", "<joint/><geom size='.05' mass='500'/>", "")},
    {"density", "not grams", MODEL("", "<joint/><geom size='.1' density='1e6'/>", "")},
    {"density", "not grams", MODEL("", "<joint/>" VISUAL("mass='4000'"), "")},
    {"density", "not grams",
     MODEL("", "<joint/><geom type='box' size='.01 .01 .01' mass='20'/>", "")},
    {"density", "not millimetres", MODEL("", "<joint/><geom size='50' mass='.5'/>", "")},
    {"density", "not millimetres", MODEL("", "<joint/><geom type='capsule' size='5 30'/>", "")},
    {"welded-root", "4 of the robot's 10 kg", ROBOT(LIMB("right"))},
    {"negative-value", "'damping'", MODEL("", BALL "<joint damping='-1'/>", "")},
    {"negative-value", "'stiffness'",
     MODEL("<default><joint stiffness='-1'/></default>", HINGE "<joint axis='1 0 0'/>", "")},
    {"negative-value", "'friction'", MODEL("", "<geom size='1' friction='1 -1'/>", "")},
    {"negative-value", "gain", MODEL("", HINGE, ACTUATORS("<position joint='j' kp='-1'/>"))},
    {"color-range", "1 0.502 0", MODEL("", "<site rgba='255 128 0 1'/>", "")},
    {"color-range", "diffuse=\"1 1 0.502\"", MODEL("", "<light diffuse='255 255 128'/>", "")},
    {"same-axis", "as joint 'j'", MODEL("", HINGE "<joint axis='0 0 -1' pos='0 0 1'/>", "")},
    {"rival-servos", "second position servo on joint 'j'",
     MODEL("", HINGE, ACTUATORS("<position joint='j'/><position joint='j'/>"))},
    {"rival-servos", "actuator 2 is a second",
     MODEL("", HINGE,
           ACTUATORS("<position joint='j'/><position joint='j' group='1'/><position joint='j'/>"))},
    {"mesh-type", "sphere fitted to mesh 'm'", MODEL(MESH, "<geom mesh='m'/>", "")},
    {"stiff-solref", "raises it", MODEL("", "<geom size='1' solref='.003'/>", "")},
    {"stiff-solref", "'refsafe' off",
     MODEL("<option><flag refsafe='disable'/></option>", BALL "<joint solreflimit='.001'/>", "")},
    {"unstable", "stiffness of 20000 on an inertia of 0.0168 needs a timestep below 0.00183",
     MODEL(OPTION("implicitfast"), STIFF, "")},
    {"unstable", "implicitfast", MODEL("", HINGE, DAMPED_SERVO)},
    {"unstable", "a damping of 30", MODEL(OPTION("RK4"), BALL "<joint damping='30'/>", "")},
    {"unstable", "tendon 't'",
     MODEL(
         "", HINGE,
         "<tendon><fixed name='t' stiffness='6000'><joint joint='j' coef='2'/></fixed></tendon>")},
    {"foreign-default", "this <velocity> takes its 'kv' of 4",
     MODEL(SERVO_DEFAULT, HINGE, ACTUATORS("<velocity joint='j'/>"))},
    {"foreign-default", "written for <position>",
     MODEL("<default><position kp='4'/><default class='c'><velocity/></default></default>", HINGE,
           ACTUATORS("<velocity class='c' joint='j'/>"))},
};

static const char *const sound[] = {
    SCENE("", FLOOR FALLING(".0995", BALL), ""),
    SCENE("", FLOOR FALLING(".09", "<geom size='.1' solimp='.015 1 .02'/>"), ""),
    BASE("<contact><exclude body1='base' body2='b'/></contact>"),
    MODEL("",
          HINGE "<replicate count='2' offset='1 0 0'><body pos='1 0 0'>" BALL "</body></replicate>",
          KEY("qpos='1'")),
    MODEL("", "<joint/><geom size='.1' mass='1'/>" VISUAL("density='0'"), ""),
    MODEL("", HINGE "<geom size='.1' mass='1'/>", ""),
    MODEL("", "<joint/><geom size='.005' mass='1'/>", ""),
    MODEL("", "<joint/><geom size='.02' mass='10'/>", ""),
    MODEL("", "<joint/>" VISUAL("density='1e6'"), ""),
    ROBOT(""),
    ROBOT(LIMB("right") "<link name='world'/>" JOINT("fixed", "world", "trunk")),
    MODEL("", BALL "<joint stiffness='1 -1'/><site rgba='2 0 0 1'/>", ""),
    MODEL("", HINGE "<joint pos='1 0 0'/><joint type='slide'/>", ""),
    MODEL("", HINGE "<joint range='-.1 .1' armature='.01'/>", ""),
    MODEL("", HINGE,
          ACTUATORS("<position joint='j'/><velocity joint='j'/><position joint='j' group='1'/>")),
    MODEL(MESH "<default><geom type='sphere'/></default>", "<geom mesh='m'/>", ""),
    MODEL("", "<geom size='1' solref='.004'/><geom size='1' solref='-100 -1'/>", ""),
    MODEL(OPTION("implicitfast"), HINGE, DAMPED_SERVO),
    MODEL(OPTION("RK4"), STIFF, ""),
    MODEL("", BALL "<joint stiffness='20000' damping='10'/>", ""),
    MODEL("", STIFF, "<equality><joint joint1='j'/></equality>"),
    MODEL(SERVO_DEFAULT, HINGE,
          ACTUATORS("<velocity joint='j' kv='4'/><intvelocity joint='j' actrange='0 1'/>")),
};

static mdl_diags *checked(const char *xml) {
  mdl_diags *diags = mdl_diags_new();
  mdl_diags_ignore(diags, "dropped");  // these two come from loading
  mdl_diags_ignore(diags, "surprise");
  ASSERT_OK(diags, mdl_check_memory(xml, strlen(xml), test_scratch_path("m.xml"), NULL, diags));
  return diags;
}

static void assert_warnings(const char *xml, size_t count) {
  mdl_diags *diags = checked(xml);
  ASSERT_DIAG_COUNT(diags, count);
  mdl_diags_free(diags);
}

static void assert_one_warning(const mistake *wanted) {
  mdl_diags *diags = checked(wanted->xml);
  ASSERT_DIAG(diags, wanted->code, wanted->text, 1);
  ASSERT_DIAG_COUNT(diags, 1);
  mdl_diags_free(diags);
}

LOOP_TEST(each_mistake_gets_its_warning_alone, MDL_COUNT_OF(mistakes)) {
  assert_one_warning(&mistakes[_i]);
}

LOOP_TEST(sound_models_are_quiet, MDL_COUNT_OF(sound)) { assert_warnings(sound[_i], 0); }

#define INCLUDE "<include file='arm.xml'/>"
#define TURNED(angle) "<site euler='0 0 " angle "'/>"

TEST(a_setting_reaches_into_another_file) {
  test_scratch_text("arm.xml", MODEL("<compiler angle='radian'/>", TURNED(".5"), ""));
  assert_one_warning(&(mistake){"foreign-setting", "arm.xml', which asks for another",
                                SCENE(INCLUDE "<compiler angle='degree'/>", "", "")});
  assert_one_warning(
      &(mistake){"foreign-setting", "the unit of angles in", SCENE(INCLUDE, TURNED("10"), "")});
  assert_warnings(SCENE(INCLUDE, TURNED("1.57"), ""), 0);
  assert_warnings(SCENE("<compiler angle='degree'/>" INCLUDE, "", ""), 0);
  assert_warnings(SCENE(INCLUDE "<compiler angle='radian' eulerseq='zyx'/>", "", ""), 0);
  test_scratch_text("arm.xml", MODEL("<compiler settotalmass='9'/>", BALL, ""));
  assert_one_warning(&(mistake){"foreign-setting", "the masses",
                                SCENE(INCLUDE, "<body pos='1 0 0'>" HINGE "</body>", "")});
}

static bool check_file(const mdl_options *options, void *path) {
  return mdl_check(path, options, NULL);
}

TEST(the_rules_survive_each_refused_allocation) {
  test_scratch_text("arm.xml",
                    MODEL("<compiler angle='radian'/>", HINGE "<joint type='slide'/>", ""));
  const char *path =
      test_scratch_text("m.xml", SCENE(INCLUDE, FLOOR TURNED("10"), KEY("qpos='1'")));
  test_each_allocation(check_file, (void *)path);
}

#define BRIGHT "<site rgba='255 0 0 1'/>"
#define IGNORE(codes) "<!-- modelc: ignore " codes " -->"

static const struct {
  size_t left;
  const char *xml;
} comments[] = {
    {0, MODEL("", "\n" IGNORE("color-range") "\n" BRIGHT, "")},
    {0, MODEL("", "<!--modelc: ignore density,color-range-->" BRIGHT, "")},
    {0, MODEL("", "\n" IGNORE("color-range: it glows") "\r\n<!-- red -->\r\n" BRIGHT, "")},
    {0, MODEL("", BRIGHT " " IGNORE("color-range") "\n", "")},
    {1, MODEL("", "<site/> " IGNORE("color-range") "\n" BRIGHT, "")},
    {1, MODEL("", IGNORE("color-range") BRIGHT BRIGHT, "")},
    {1, MODEL("", IGNORE("color-ranges, density: not color-range") BRIGHT, "")},
    {1, SCENE("", IGNORE("color-range") BODY(BRIGHT), "")},
    {0, SCENE("", IGNORE("penetration") FLOOR FALLING("0", BALL), "")},
    {0, SCENE("", FLOOR IGNORE("penetration") FALLING("0", BALL), "")},
};

LOOP_TEST(a_comment_silences_one_element, MDL_COUNT_OF(comments)) {
  assert_warnings(comments[_i].xml, comments[_i].left);
}

TEST(no_comment_silences_an_error) {
  ASSERT_DIAG(test_errors(WORLD(IGNORE("unknown-name") "<site material='x'/>")), "unknown-name",
              "'x'", 1);
}

TEST(a_place_ends_where_its_value_does) {
  mdl_diags *diags = checked(MODEL("", "\n<joint name='j'/>" BALL "<joint axis='0 0\n  1'/>", ""));
  const mdl_diag *diag = mdl_diags_get(diags, 0);
  ck_assert_uint_eq(diag->place.line, 2);
  ck_assert_uint_eq(mdl_diag_end(diag).line, 3);
  ck_assert_uint_eq(mdl_diag_end(diag).column, 4);
  ck_assert_uint_eq(mdl_note_end(diag->notes).line, 2);
  ck_assert_uint_eq(mdl_note_end(diag->notes).column, 7);
  mdl_diags_free(diags);
}
