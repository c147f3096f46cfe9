// How MuJoCo 3.13 to 4.1 compose models and read files.
#include <limits.h>
#include <math.h>
#include <stdio.h>

#include "support/files.h"
#include "support/mjcf.h"
#include "support/values.h"

#define MODEL(bodies, rest) "<mujoco><worldbody>" bodies "</worldbody>" rest "</mujoco>"
#define SLIDER(attributes) \
  "<body name='b'><joint name='j' type='slide' " attributes "/><geom size='1'/></body>"
#define CHILD "<asset><model name='c' file='c.xml'/></asset>"
#define ATTACH(prefix) "<attach model='c' prefix='" prefix "'/>"

TEST(a_frame_moves_an_inertial_from_3_14) {
  const char *xml = WORLD(
      "<body><frame pos='1 0 0' euler='0 0 90'>"
      "<inertial pos='1 0 0' mass='1' fullinertia='3 2 1.5 0 0 0'/></frame></body>");
  test_release("3.13");
  ASSERT_VALUES(test_model(xml)->body_ipos + 3, 1, 0, 0);
  test_release("3.14");
  ASSERT_VALUES(test_model(xml)->body_ipos + 3, 1, 1, 0);
  ASSERT_VALUES(test_model(xml)->body_iquat + 4, sqrt(0.5), 0, 0, sqrt(0.5));
}

TEST(a_quat_overrides_the_euler_of_a_class) {
  test_release("4.1");
  const mdl_model *m =
      test_model(MODEL("<site quat='0 0 1 0'/>", "<default><site euler='90 0 0'/></default>"));
  ASSERT_BITS(m->site_quat, 0, 0, 1, 0);
}

TEST(a_key_describes_all_replicas_and_is_completed_at_rest) {
  test_release("4.1");
  const mdl_model *m =
      test_model(MODEL("<replicate count='2'>" SLIDER(
                           "") "</replicate><body><joint ref='180'/><geom size='1'/></body>",
                       "<keyframe><key qpos='1 2'/></keyframe>"));
  ck_assert_int_eq(m->nkey, 1);
  ASSERT_VALUES(m->key_qpos, 1, 2, acos(-1));
}

TEST(an_attached_key_may_be_short_and_keeps_controls_and_plastic_state) {
  test_release("4.1");
  test_scratch_text(
      "c.xml", MODEL(SLIDER("stiffness='1' springyield='1'") "<body><joint type='slide' "
                                                             "ref='3'/><geom size='1'/></body>",
                     "<actuator><motor joint='j'/></actuator>"
                     "<keyframe><key name='k' qpos='5' ctrl='6' plastic='7'/></keyframe>"));
  const mdl_model *m =
      test_model(MODEL(ATTACH("x") ATTACH("y") "<replicate count='2'><site/></replicate>", CHILD));
  ASSERT_VALUES(m->key_qpos, 5, 3, 0, 3, 0, 3, 5, 3);
  ASSERT_VALUES(m->key_ctrl, 6, 0, 0, 6);
  ASSERT_VALUES(m->key_plastic, 7, 0, 0, 7);
}

TEST(springs_that_an_attached_key_says_nothing_of_are_undeformed) {
  test_release("4.1");
  test_scratch_text("c.xml", MODEL(SLIDER("springyield='1'"),
                                   "<keyframe><key name='k' plastic='7'/></keyframe>"));
  const mdl_model *m = test_model(
      MODEL(SLIDER("springyield='1' springref='.25'") "<body><joint type='ball' springyield='1'/>"
                                                      "<geom size='1'/></body>" ATTACH("x"),
            CHILD "<tendon><fixed springyield='1'><joint joint='j' coef='2'/></fixed></tendon>"));
  ASSERT_VALUES(m->key_plastic, 0.25, 1, 0, 0, 0, 7, 0.5, 0.5);
}

TEST(an_attached_skin_file_needs_its_bones) {
  test_release("4.1");
  test_scratch_text("c.xml", MODEL("<body name='upper'/>", "<asset><skin file='" SOURCE_ROOT
                                                           "/models/assets/strip.skn'/></asset>"));
  ASSERT_DIAG(test_errors(MODEL(ATTACH("x"), CHILD)), "unknown-name", "'xlower'", 1);
}

TEST(skins_and_their_materials_get_the_prefix) {
  test_release("4.1");
  test_scratch_text(
      "c.xml",
      MODEL("<body name='b'/>",
            "<asset><material name='m'/><skin name='s' material='m' vertex='0 0 0 1 0 0 0 1 0' "
            "face='0 1 2'><bone body='b' bindpos='0 0 0' bindquat='1 0 0 0' vertid='0 1 2' "
            "vertweight='1 1 1'/></skin></asset>"));
  const mdl_model *m = test_model(MODEL(ATTACH("x") ATTACH("y"), CHILD));
  ck_assert_str_eq(m->names + m->name_skinadr[1], "ys");
  ck_assert_int_eq(m->skin_matid[1], 1);
}

TEST(an_equality_with_the_world_is_replicated_from_4_0) {
  const char *xml = MODEL("<replicate count='2'><body name='b'/></replicate>",
                          "<equality><weld body1='b' body2='world'/></equality>");
  test_release("3.17");
  ck_assert_int_eq(test_model(xml)->neq, 0);
  test_release("4.1");
  ck_assert_int_eq(test_model(xml)->neq, 2);
}

TEST(a_flex_on_the_world_is_copied_from_4_0) {
  test_scratch_text("c.xml",
                    WORLD("<flexcomp name='f' dim='1' count='3 1 1' spacing='1 1 1'><pin id='0'/>"
                          "</flexcomp><flexcomp name='r' dim='1' count='2 1 1' rigid='true'/>"));
  test_release("3.17");
  ck_assert_int_eq(test_model(MODEL(ATTACH("x"), CHILD))->nflex, 0);
  test_release("4.1");
  ASSERT_VALUES(test_model(MODEL(ATTACH("x"), CHILD))->flex_vertbodyid, 0, 1, 2, 0, 0);
  const mdl_model *m = test_model(
      MODEL("<replicate count='2'><body name='b' pos='1 0 0'><freejoint/><geom size='1'/></body>"
            "</replicate>",
            "<deformable><flex name='f' dim='1' body='world b' element='0 1'/></deformable>"));
  ASSERT_VALUES(m->flex_vertbodyid, 0, 1, 0, 2);
}

TEST(an_attached_control_finds_its_actuator_from_3_14) {
  test_scratch_text("c.xml", MODEL(SLIDER(""),
                                   "<actuator><pid joint='j' kp='1'/><motor joint='j'/>"
                                   "</actuator><keyframe><key name='k' ctrl='7 8'/></keyframe>"));
  test_release("3.13");
  ASSERT_VALUES(test_model(MODEL(ATTACH("x"), CHILD))->key_ctrl, 7, 8, 0);
  test_release("3.14");
  ASSERT_VALUES(test_model(MODEL(ATTACH("x"), CHILD))->key_ctrl, 7, 0, 8);
}

TEST(a_dc_motor_without_state_takes_no_part_of_an_attached_key) {
  test_scratch_text("c.xml", MODEL(SLIDER(""),
                                   "<actuator><dcmotor joint='j' motorconst='1' resistance='1'/>"
                                   "<intvelocity joint='j' actrange='0 "
                                   "9'/></actuator><keyframe><key name='k' act='7'/></keyframe>"));
  test_release("4.1");
  ASSERT_VALUES(test_model(MODEL(ATTACH("x"), CHILD))->key_act, 7);
}

TEST(an_absolute_path_includes_a_file_again_until_4_0) {
  char xml[PATH_MAX];
  test_scratch_text("site.xml", "<mujoco><site/></mujoco>");
  (void)snprintf(xml, sizeof xml, WORLD("<include file='site.xml'/><include file='%s'/>"),
                 test_scratch_path("site.xml"));
  ck_assert_int_eq(test_model(xml)->nsite, 2);
  test_release("4.1");
  ASSERT_DIAG(test_errors(xml), "cycle", "included twice", 1);
}

TEST(an_attached_model_keeps_its_fitaabb_from_4_1) {
#define FITTED "<asset><mesh name='m' vertex='1 1 1 -1 -1 1 -1 1 -1 1 -1 -1'/></asset>"
  test_scratch_text("c.xml", MODEL("<geom mesh='m'/>", "<compiler fitaabb='true'/>" FITTED));
  test_release("3.17");
  ASSERT_VALUES(test_model(MODEL(ATTACH("x"), CHILD))->geom_size, sqrt(0.6));
  test_release("4.1");
  ASSERT_VALUES(test_model(MODEL(ATTACH("x"), CHILD))->geom_size, 1);
}

TEST(an_attached_sensor_can_name_a_key_from_3_16) {
  test_scratch_text("c.xml", MODEL("<body/>",
                                   "<keyframe><key name='k'/></keyframe><sensor>"
                                   "<user objtype='key' objname='k' dim='1'/></sensor>"));
  test_release("3.14");
  ck_assert_int_eq(test_model(MODEL(ATTACH("x") ATTACH("y"), CHILD))->nsensor, 0);
  test_release("4.1");
  ASSERT_VALUES(test_model(MODEL(ATTACH("x") ATTACH("y"), CHILD))->sensor_objid, 0, 1);
}

TEST(a_mirrored_msh_mesh_is_inside_out_until_4_0) {
  const struct {
    int32_t counts[4];
    float vertices[12];
    int32_t faces[12];
  } file = {
      {4, 0, 0, 4}, {0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3}, {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3}};
  test_scratch_write("m.msh", &file, sizeof file);
  const char *xml = MODEL("", "<asset><mesh file='m.msh' scale='-1 1 1'/></asset>");
  test_release("3.17");
  ck_assert_int_eq(test_model(xml)->mesh_face[1], 2);
  test_release("4.1");
  ck_assert_int_eq(test_model(xml)->mesh_face[1], 1);
}

TEST(later_releases_refuse_more) {
  test_release("4.1");
  ASSERT_DIAG(
      test_errors(WORLD("<body><geom size='1'/><replicate count='2'><joint/></replicate></body>")),
      "bad-tree", "copies of this joint", 1);
  ASSERT_DIAG(
      test_errors(MODEL("", "<asset><hfield name='h' nrow='1' ncol='3' size='1 1 1 1'/></asset>")),
      "bad-value", "at least 2 rows", 1);
  test_scratch_text("part.xml", "<mujoco><option/></mujoco>");
  test_scratch_text("one.xml", "<mujoco><include file='part.xml'/></mujoco>");
  ASSERT_DIAG(test_errors(MODEL("", "<include file='one.xml'/><include file='part.xml'/>")),
              "cycle", "included twice", 1);
}

TEST(deprecated_settings_get_a_warning) {
  test_release("4.1");
  ASSERT_DIAG(test_warnings(MODEL(SLIDER(""), "<compiler settotalmass='1'/>")), "other-release",
              "settotalmass", 1);
  ASSERT_DIAG(test_warnings(MODEL("", "<statistic meaninertia='1'/>")), "other-release",
              "meaninertia", 1);
}
