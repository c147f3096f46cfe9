// Which classes tidying infers, and how it names them.
#include <stdio.h>

#include "support/command.h"
#include "support/files.h"
#include "support/mjcf.h"
#include "tidy/support.h"

#define SHAPES                                                                        \
  "<geom type='box' size='1 1 1' contype='0' conaffinity='0' group='2' density='0'/>" \
  "<geom type='box' size='1 1 1' group='3' friction='.6' condim='4'/>"
#define LINK(name) "<body name='" name "'><joint damping='2' armature='.1'/>" SHAPES

TEST(geoms_are_parted_by_role_and_main_stays_clean_for_a_scene) {
  const char *text = test_tidied("<mujoco model='Big Arm'><worldbody>" LINK("a") LINK("b") LINK("c")
                                     LINK("d") "</body></body></body></body></worldbody></mujoco>",
                                 "");
  ASSERT_CONTAINS(text, "<default>\n    <default class=\"big_arm\">\n      <joint damping=\"2\"");
  ASSERT_CONTAINS(text, "<body name=\"a\" childclass=\"big_arm\">");
  ck_assert_uint_eq(test_occurrences(text, "<geom class=\"visual\"/>"), 4);
  ck_assert_uint_eq(test_occurrences(text, "<geom class=\"collision\"/>"), 4);
}

#define LEG(side)                                                    \
  "<body><joint name='" side                                         \
  "_hip_joint'/><geom size='1'/><body><geom size='2'/>"              \
  "<joint name='" side                                               \
  "_knee_joint' pos='0 0 1' axis='0 1 0' range='0 150' damping='3' " \
  "stiffness='4' armature='.2' frictionloss='.1'/></body></body>"
#define SERVO(side) \
  "<position joint='" side "_knee_joint' kp='90' kv='3' ctrlrange='0 2' forcerange='-9 9'/>"

TEST(twins_give_their_class_its_name_and_their_actuators_share_it) {
  const char *text =
      test_tidied("<mujoco><worldbody><body>" LEG("left")
                      LEG("right") "</body></worldbody><actuator>" SERVO("left")
                          SERVO("right") "<motor joint='left_hip_joint'/></actuator></mujoco>",
                  "");
  ASSERT_CONTAINS(text, "<joint name=\"left_knee_joint\" class=\"knee\" pos=\"0 0 1\"/>");
  ASSERT_CONTAINS(text, "<position class=\"knee\" joint=\"right_knee_joint\"/>");
  ck_assert_uint_eq(test_occurrences(text, "<default class"), 1);
}

TEST(no_class_is_made_where_it_does_not_pay) {
  ASSERT_LACKS(
      test_tidied(WORLD("<body><geom size='1' group='1'/><geom size='2' group='1'/></body>"), ""),
      "<default");
}

#define POSED "<geom type='mesh' mesh='m' pos='1 2 3' euler='0 0 30' rgba='1 0 0 1' condim='1'/>"

TEST(poses_and_shapes_stay_on_their_elements) {
  const char *text = test_tidied(
      "<mujoco><asset><mesh name='m' vertex='0 0 0 1 0 0 0 1 0 0 0 1'/></asset>"
      "<worldbody>" POSED POSED POSED POSED "</worldbody></mujoco>",
      "");
  ck_assert_uint_eq(test_occurrences(text, "<geom pos=\"1 2 3\" euler=\"0 0 30\" mesh=\"m\"/>"), 4);
}

static const char authored[] =
    "<mujoco><default><default class='pad'><geom size='1'/></default><default "
    "class='spare'/></default>"
    "<worldbody><body><geom class='pad' condim='6'/><geom class='pad' condim='6'/>"
    "<geom class='pad' condim='6'/></body></worldbody></mujoco>";

TEST(an_authors_class_stays_and_takes_what_its_elements_share) {
  const char *text = test_tidied(authored, "");
  ASSERT_CONTAINS(text, "<default class=\"pad\">\n      <geom size=\"1\" condim=\"6\"/>");
  ASSERT_CONTAINS(text, "<default class=\"spare\"/>");
  ASSERT_CONTAINS(text, "<body childclass=\"pad\">\n      <geom/>");
}

TEST(no_classes_leaves_them_alone) {
  ck_assert_uint_eq(
      test_occurrences(test_tidied(authored, "--no-classes"), "class=\"pad\" condim=\"6\""), 3);
}

#define DAMPED "<body><joint damping='7' armature='1'/><geom size='1'/></body>"

TEST(no_default_reaches_the_joints_of_a_flexcomp) {
  const char *text =
      test_tidied(WORLD("<geom size='1'/>" DAMPED DAMPED DAMPED DAMPED DAMPED
                        "<flexcomp name='f' count='2 2 1'><edge equality='true'/></flexcomp>"),
                  "");
  ASSERT_CONTAINS(text, "<flexcomp");
  ASSERT_LACKS(text, "<default>\n    <joint");
}

#define CHECKER(name) "<texture name='" name "' type='2d' builtin='checker' width='4' height='4'/>"

TEST(only_releases_that_have_them_get_classes_of_textures) {
  static const char textures[] =
      "<mujoco><asset>" CHECKER("a") CHECKER("b") CHECKER("c") CHECKER("d") "</asset></mujoco>";
  ASSERT_LACKS(test_tidied(textures, ""), "<default");
  ASSERT_CONTAINS(test_tidied(textures, "--mujoco 4.1.0"), "<default");
}

static uint32_t next_choice(uint32_t *state, uint32_t count) {
  *state = *state * 1664525U + 1013904223U;
  return (*state >> 16) % count;
}

static void put_some(FILE *out, uint32_t *state, const char *const *attributes, size_t count) {
  for (size_t i = 0; i < count; i += 2) {
    const uint32_t choice = next_choice(state, 8);
    (void)fputs(choice < 5 ? attributes[i] : choice < 7 ? attributes[i + 1] : "", out);
  }
  (void)fputs("/>", out);
}

// Short vectors, limits, optional values and shortcuts all inherit in their own ways.
LOOP_TEST(random_models_keep_their_bytes_and_get_shorter, 12) {
  static const char *const geoms[] = {" type='capsule' size='.1 .2'",
                                      " type='box' size='.1 .2 .3'",
                                      " friction='.5 .1'",
                                      " friction='.7'",
                                      " mass='2'",
                                      " density='10'",
                                      " contype='0' conaffinity='0'",
                                      " condim='1'",
                                      " user='1 2'",
                                      " user='3'"};
  static const char *const joints[] = {" range='-10 20'",
                                       " range='0 1' limited='false'",
                                       " damping='1'",
                                       " damping='2'",
                                       " axis='0 1 0'",
                                       " type='slide'",
                                       " solimplimit='.1 .2 .3'",
                                       " solimplimit='.1'"};
  static const char *const servos[] = {" kp='5'",        " kp='6'",          " kv='1'",
                                       " dampratio='1'", " ctrlrange='0 1'", " gear='2'"};
  enum { BODIES = 24 };
  uint32_t state = (uint32_t)_i;
  FILE *out = fopen(test_scratch_path("random.xml"), "w");
  ck_assert_ptr_nonnull(out);
  (void)fprintf(out, "<mujoco><default><geom size='1'/></default><worldbody>%s",
                _i % 2 ? "<geom/>" : "");
  uint32_t depth = 0;
  for (int i = 0; i < BODIES; i++) {
    (void)fprintf(out,
                  "<body><inertial pos='0 0 0' mass='1' diaginertia='1 1 1'/><joint name='j%d'", i);
    put_some(out, &state, joints, MDL_COUNT_OF(joints));
    (void)fputs("<geom", out);
    put_some(out, &state, geoms, MDL_COUNT_OF(geoms));
    for (depth++; depth && (i + 1 == BODIES || next_choice(&state, 5) < 2); depth--) {
      (void)fputs("</body>", out);
    }
  }
  (void)fputs("</worldbody><actuator>", out);
  for (int i = 0; i < BODIES; i++) {
    const bool is_servo = next_choice(&state, 4);
    (void)fprintf(out, "<%s joint='j%d'", is_servo ? "position" : "motor", i);
    put_some(out, &state, servos, is_servo ? MDL_COUNT_OF(servos) : 0);
  }
  (void)fputs("</actuator></mujoco>", out);
  ck_assert_int_eq(fclose(out), 0);
  const char *source = test_read_file(test_scratch_path("random.xml"), NULL);
  const char *text = test_tidied(source, _i % 3 ? "" : "--mujoco 4.1.0");
  ck_assert_uint_lt(test_occurrences(text, "=\""), test_occurrences(source, "='"));
}
