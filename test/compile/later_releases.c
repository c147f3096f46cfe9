// What MuJoCo 3.13 to 4.1 compile otherwise than 3.12. The values are those releases' own.
#include <string.h>

#include "mjcf_enums.h"
#include "support/command.h"
#include "support/mjcf.h"
#include "support/values.h"

#define ARM                                                                             \
  "<worldbody><body><joint name='ball' type='ball'/><geom type='box' size='.1 .2 .3'/>" \
  "</body><body><joint name='j' range='-90 90'/><geom size='1'/></body></worldbody>"
#define ACTUATORS(defaults, actuators) \
  "<mujoco><default>" defaults "</default>" ARM "<actuator>" actuators "</actuator></mujoco>"

TEST(a_shortcut_inherits_gains_only_from_its_own_kind) {
  const char *xml = ACTUATORS(
      "<position kp='9' kv='2' timeconst='3'/><default class='m'><motor gear='5'/></default>",
      "<velocity joint='j'/><position joint='j' class='m'/><cylinder joint='j'/>");
  ck_assert_double_eq(test_model(xml)->actuator_gainprm[0], 9);
  test_release("4.1");
  const mdl_model *m = test_model(xml);
  ASSERT_VALUES(m->actuator_gainprm, 1);
  ASSERT_VALUES(m->actuator_biasprm + 10, 0, -9, -2);
  ASSERT_VALUES(m->actuator_dynprm + 10, 3);
  ASSERT_VALUES(m->actuator_gear + 6, 5);
  ASSERT_VALUES(m->actuator_dyntype, MDL_DYN_NONE, MDL_DYN_FILTEREXACT, MDL_DYN_FILTER);
  ASSERT_VALUES(m->actuator_ctrlspec, MDL_INPUT_VEL, MDL_INPUT_POS, MDL_INPUT_PRESSURE);
}

TEST(a_general_that_changes_the_gain_drops_the_inherited_input) {
  test_release("4.1");
  const mdl_model *m = test_model(
      ACTUATORS("<position/>",
                "<general joint='j'/><general joint='j' gaintype='affine'/>"
                "<general joint='j' gaintype='affine' input='pos'/><pid joint='j' nsample='3'/>"));
  ASSERT_BITS(m->actuator_ctrlspec, MDL_INPUT_POS, 0, MDL_INPUT_POS);
  ASSERT_VALUES(m->actuator_biasprm + 30, 0, -1, 0);
  ck_assert_int_eq(m->nhistory, 11);
  ASSERT_DIAG(test_errors(ACTUATORS("", "<general joint='j' input='pos vel'/>")), "conflict",
              "one of 'pos', 'vel' and 'pressure'", 1);
}

TEST(a_written_range_beats_an_inherited_inheritrange) {
  const char *xml =
      ACTUATORS("<position inheritrange='1'/>", "<position joint='j' ctrlrange='0 1'/>");
  ASSERT_DIAG(test_errors(xml), "conflict", "inheritrange", 1);
  test_release("4.1");
  ASSERT_VALUES(test_model(xml)->actuator_ctrlrange, 0, 1);
}

TEST(dampratio_takes_the_harmonic_mean_of_the_inertias_felt) {
  test_release("4.1");
  const mdl_model *m =
      test_model(ACTUATORS("", "<orientation joint='ball' kp='4' dampratio='1'/>"));
  ASSERT_WITHIN(1e-8, 0, m->actuator_biasprm, 0, -4, -4.51392404);
}

TEST(springs_that_yield_have_plastic_state) {
  test_release("4.1");
  const mdl_model *m = test_model(
      "<mujoco><worldbody><body><joint name='h' springyield='10'/><joint/><geom size='1'/></body>"
      "<body><joint type='ball' springyield='30'/><geom size='1'/></body></worldbody><tendon>"
      "<fixed springyield='.5' springlength='3 4'><joint joint='h' coef='1'/></fixed></tendon>"
      "<keyframe><key plastic='2'/></keyframe></mujoco>");
  ASSERT_BITS(m->jnt_plasticadr, 0, -1, 1);
  ASSERT_BITS(m->tendon_plasticadr, 5);
  ASSERT_WITHIN(1e-9, 0, m->jnt_springyield, 0.174532925, 0, 0.523598776);
  ck_assert_int_eq(m->nplastic, 7);
  ASSERT_VALUES(m->key_plastic, 2, 1, 0, 0, 0, 3, 4);
}

#define DRUM(turns, anchor, axis)                                             \
  "<mujoco><worldbody><site name='e' pos='3 .5 0'/><body><joint axis='" axis  \
  "'/>"                                                                       \
  "<geom name='d' type='cylinder' size='1 1'/><site name='a' pos='" anchor    \
  "'/></body>"                                                                \
  "</worldbody><tendon><spatial><site site='a'/><geom geom='d' turns='" turns \
  "'/>"                                                                       \
  "<site site='e'/></spatial></tendon></mujoco>"

static const struct {
  const char *xml;
  double angle;
  double length;
} drums[] = {
    {DRUM("0", "1 0 0", "0 0 1"), -0.165148677, 2.06155281},
    {DRUM("2.3", "1 0 0", "0 0 1"), 12.4012219, 14.0377374},
    {DRUM("-1", "1 0 0", "0 0 1"), -6.44833398, 8.08484948},
    {DRUM("1", "0 .5 .4", "0 0 1"), 7.68883296, 9.83348729},
    {DRUM("1", "1 0 0", "0 0 -1"), 6.44833398, 8.08484948},
};

LOOP_TEST(a_drum_holds_the_nearest_whole_number_of_turns, MDL_COUNT_OF(drums)) {
  test_release("4.1");
  const mdl_model *m = test_model(drums[_i].xml);
  ASSERT_WITHIN(1e-7, 0, m->wrap_prm, 0, drums[_i].angle);
  ASSERT_WITHIN(1e-7, 0, m->tendon_length0, drums[_i].length);
}

TEST(a_drum_turns_about_its_axis) {
  test_release("4.1");
  ASSERT_DIAG(test_errors(DRUM("1", "1 0 0", "0 1 0")), "bad-reference", "parallel", 1);
}

TEST(a_tendon_has_no_columns_for_what_moves_all_of_it) {
  const char *xml =
      "<mujoco><worldbody><body><joint/><geom size='1'/><site name='a'/><body pos='1 0 0'><joint/>"
      "<geom size='1'/><site name='b' pos='0 1 0'/></body></body></worldbody>"
      "<tendon><spatial><site site='a'/><site site='b'/></spatial></tendon></mujoco>";
  ck_assert_int_eq(test_model(xml)->nJten, 2);
  test_release("4.1");
  ck_assert_int_eq(test_model(xml)->nJten, 1);
  ASSERT_BITS(test_model(xml)->ten_J_colind, 1);
}

TEST(a_fixed_tendon_lists_a_joint_once) {
  test_release("4.1");
  ASSERT_DIAG(test_errors("<mujoco>" ARM "<tendon><fixed><joint joint='j' coef='1'/>"
                          "<joint joint='j' coef='1'/></fixed></tendon></mujoco>"),
              "bad-reference", "more than once", 1);
}

TEST(a_site_may_be_a_mesh) {
  const char *xml =
      "<mujoco><asset><mesh name='m' vertex='0 0 0 1 0 0 0 2 0 0 0 3'/></asset>"
      "<worldbody><site type='mesh' mesh='m' pos='1 0 0'/></worldbody></mujoco>";
  test_release("3.13");
  ASSERT_WITHIN(1e-7, 0, test_model(xml)->site_pos, 1.25, 0.5, 0.75);
  ASSERT_WITHIN(1e-8, 0, test_model(xml)->mesh_quat, 0.972907038, 0.15229212);
  test_release("4.1");
  const mdl_model *m = test_model(xml);
  ASSERT_VALUES(m->site_pos, 1, 0, 0);
  ASSERT_WITHIN(1e-7, 0, m->site_size, 0.516107344, 1.2306686, 2.30476529);
  ASSERT_WITHIN(1e-8, 0, m->mesh_quat, 0.972907094, 0.152291766);
  ck_assert_int_eq(m->mesh_graphadr[0], 0);
}

TEST(a_texture_by_reference_is_not_read) {
  test_release("4.1");
  const mdl_model *m = test_model(
      "<mujoco><compiler passthrough='textures'/><asset><texture name='a' type='2d' "
      "file='absent.png' content_type='image/png'/></asset></mujoco>");
  ck_assert_int_eq(m->tex_adr[0], -1);
  ck_assert_int_eq(m->ntexdata, 0);
  ck_assert(m->paths[0] == '/' && strstr(m->paths, "/absent.png"));
  ck_assert_str_eq(m->paths + m->tex_contenttypeadr[0], "image/png");
  ASSERT_DIAG(test_errors("<mujoco><asset><texture name='a' builtin='flat' width='1' "
                          "embed='false'/></asset></mujoco>"),
              "conflict", "must be embedded", 1);
}

TEST(a_cross_is_centred) {
  test_release("4.1");
  const mdl_model *m = test_model(
      "<mujoco><asset><texture name='a' type='2d' builtin='flat' rgb1='0 0 0' mark='cross' "
      "markrgb='1 1 1' width='4' height='4'/></asset></mujoco>");
  ASSERT_BITS(m->tex_data, 0, 0, 0, 255, 255, 255, 255, 255, 255, 0, 0, 0, 255);
}

TEST(sensors_have_their_stages_and_settings) {
  test_release("4.1");
  const mdl_model *m = test_model(
      "<mujoco><worldbody><site name='s'/><geom name='g' size='1'/></worldbody><sensor><contact/>"
      "<contact data='linvel'/><contact reduce='maxforce'/>"
      "<insidesite site='s' objtype='geom' objname='g' enclosed='true'/></sensor></mujoco>");
  ASSERT_BITS(m->sensor_needstage, MDL_STAGE_POS, MDL_STAGE_VEL, MDL_STAGE_ACC);
  ck_assert_int_eq(m->sensor_intprm[9], 1);
  ck_assert_int_eq(m->sensor_datatype[3], MDL_DATATYPE_REAL);
}

TEST(a_weld_without_a_pose_is_marked) {
  test_release("4.1");
  const mdl_model *m = test_model(
      "<mujoco><worldbody><body name='b'/></worldbody><equality><weld body1='b'/>"
      "<weld body1='b' relpose='0 0 0 1 0 0 0'/></equality></mujoco>");
  ck_assert_double_eq(m->eq_data[11], 1);
  ck_assert_double_eq(m->eq_data[23], 0);
}

TEST(a_text_may_be_cdata) {
  const char *xml = "<mujoco><custom><text name='a'><![CDATA[ x<y ]]></text></custom></mujoco>";
  ASSERT_DIAG(test_errors(xml), "dropped", "CDATA needs MuJoCo 3.13 or later", 1);
  test_release("3.13");
  ck_assert_str_eq(test_model(xml)->text_data, " x<y ");
}

TEST(armature_of_an_actuator_on_a_tendon_couples_its_bodies) {
  const char *xml =
      "<mujoco><worldbody><body><joint name='j' type='slide'/><geom size='1'/></body></worldbody>"
      "<tendon><fixed name='t'><joint joint='j' coef='1'/></fixed></tendon>"
      "<actuator><motor tendon='t' armature='.3'/></actuator></mujoco>";
  ck_assert_int_eq(test_model(xml)->body_simple[1], 2);
  test_release("4.1");
  ck_assert_int_eq(test_model(xml)->body_simple[1], 0);
}

TEST(ipc_needs_the_discrete_integrator) {
  test_release("4.1");
  ASSERT_DIAG(test_errors("<mujoco><option><flag ipc='enable'/></option></mujoco>"), "conflict",
              "discrete", 1);
}

TEST(a_mesh_may_index_its_texture_coordinates) {
  test_release("4.1");
  const mdl_model *m = test_model(
      "<mujoco><asset><mesh name='m' vertex='0 0 0 1 0 0 0 1 0 0 0 1' texcoord='0 0 1 0 0 1' "
      "face='0 2 1 0 1 3 0 3 2 1 2 3' facetexcoord='2 1 0 0 1 2 0 1 2 0 1 2'/></asset></mujoco>");
  ASSERT_BITS(m->mesh_facetexcoord, 2, 1, 0);
}

TEST(a_negative_term_gives_a_muscle_the_built_in_value) {
  const char *xml = ACTUATORS("<muscle fvmax='.7' force='5'/>",
                              "<muscle joint='j' fvmax='-1' force='-1' lengthrange='0 1'/>");
  test_release("3.14");
  ck_assert_double_eq(test_model(xml)->actuator_gainprm[8], 0.7);
  test_release("4.1");
  ASSERT_VALUES(test_model(xml)->actuator_gainprm + 2, -1, 200, 0.5, 1.6, 1.5, 1.3, 1.2);
}

TEST(a_site_has_the_material_of_its_mesh) {
  test_release("4.1");
  const mdl_model *m = test_model(
      "<mujoco><asset><material name='a'/><material name='b'/>"
      "<mesh name='m' vertex='0 0 0 1 0 0 0 1 0 0 0 1' material='b'/></asset><worldbody>"
      "<site type='mesh' mesh='m'/><site type='mesh' mesh='m' material='a'/></worldbody></mujoco>");
  ASSERT_VALUES(m->site_matid, 1, 0);
}

TEST(a_zero_plastic_quaternion_stays_zero) {
  test_release("4.1");
  const mdl_model *m = test_model(
      "<mujoco><worldbody><body><joint type='ball' stiffness='1' springyield='1'/><geom size='1'/>"
      "</body></worldbody><keyframe><key plastic='0 0 0 0'/><key "
      "plastic='.5'/></keyframe></mujoco>");
  ASSERT_VALUES(m->key_plastic, 0, 0, 0, 0, 1, 0, 0, 0);
}

TEST(a_scaled_actuator_with_a_crank_length_from_its_class_can_be_saved) {
  test_release("4.1");
  const char *saved = test_saved(
      "<mujoco><default><motor cranklength='2'/></default><worldbody><frame scale='2'><body>"
      "<joint name='j'/><geom size='1'/></body></frame></worldbody>"
      "<actuator><motor joint='j'/></actuator></mujoco>");
  ck_assert_int_eq(test_model(saved)->nu, 1);
}

TEST(what_4_1_refuses_is_refused) {
  static const char *const cases[][2] = {
      {"<mujoco><worldbody><frame scale='1 2'/></worldbody></mujoco>", "one value or 3"},
      {ACTUATORS("", "<dcmotor joint='j' motorconst='1' resistance='1' input='pressure'/>"),
       "no 'pressure'"},
      {"<mujoco><worldbody><geom name='g' size='.1'/><geom name='h' size='.1' pos='1 0 0'/>"
       "<site name='a' pos='-1 0 0'/><site name='b' pos='2 0 0'/><site name='s' pos='0 0 1'/>"
       "</worldbody><tendon><spatial><site site='a'/><geom geom='g' sidesite='s'/>"
       "<geom geom='h' sidesite='s'/><site site='b'/></spatial></tendon></mujoco>",
       "must be a cylinder"},
  };
  test_release("4.1");
  for (size_t i = 0; i < MDL_COUNT_OF(cases); i++) {
    ASSERT_CONTAINS(test_render(test_errors(cases[i][0])), cases[i][1]);
  }
}

static const char *const four_channels[] = {
    "<mujoco><asset><texture name='t' builtin='flat' width='2' nchannel='4'/></asset></mujoco>",
    "<mujoco><asset><texture name='t' nchannel='4' fileup='" SOURCE_ROOT
    "/models/assets/tiles.png'/></asset></mujoco>"};

LOOP_TEST(cubes_and_patterns_have_three_channels_from_3_17, 2) {
  test_release("3.14");
  ASSERT_VALUES(test_model(four_channels[_i])->tex_nchannel, 4);
  test_release("3.17");
  ASSERT_DIAG(test_errors(four_channels[_i]), "bad-value", "must have 3 channels, not 4", 1);
}

TEST(a_dc_motor_counts_its_own_states_from_4_0) {
  const char *xml =
      ACTUATORS("", "<general joint='j' dyntype='dcmotor' actearly='true' dynprm='1 0 1 1'/>");
  const char *biased = ACTUATORS("", "<general joint='j' biastype='dcmotor'/>");
  test_release("3.17");
  ck_assert_int_eq(test_model(xml)->na, 0);
  ck_assert_int_eq(test_model(biased)->na, 0);
  test_release("4.1");
  ck_assert_int_eq(test_model(xml)->na, 2);
  ASSERT_DIAG(test_errors(biased), "conflict", "an 'actdim' of 1, not 0", 1);
}

TEST(nominal_values_do_not_hide_a_negative_motor_constant) {
  test_release("4.1");
  ASSERT_DIAG(test_errors(ACTUATORS("", "<dcmotor joint='j' motorconst='1 -1' nominal='1 1 1'/>")),
              "bad-value", "cannot be negative", 1);
}

TEST(a_reference_site_stays_awake_from_3_13) {
  const char *xml =
      "<mujoco><worldbody><site name='a'/><body><joint/><geom size='1'/><site name='b'/></body>"
      "</worldbody><actuator><motor site='a' refsite='b'/></actuator></mujoco>";
  ASSERT_VALUES(test_model(xml)->tree_sleep_policy, MDL_SLEEP_AUTO_ALLOWED);
  test_release("3.13");
  ASSERT_VALUES(test_model(xml)->tree_sleep_policy, MDL_SLEEP_AUTO_NEVER);
}

TEST(a_chain_cannot_pass_a_geom_twice) {
  test_release("4.1");
  ASSERT_DIAG(
      test_errors("<mujoco><worldbody><site name='a' pos='-3 0 0'/><site name='s' pos='0 2 0'/>"
                  "<geom name='g' type='cylinder' size='1 1'/><geom name='h' type='cylinder' "
                  "size='1 1' pos='3 0 0'/></worldbody><tendon><spatial><site site='a'/>"
                  "<geom geom='g' sidesite='s'/><geom geom='h' sidesite='s'/>\n"
                  "<geom geom='g' sidesite='s'/><site site='s'/></spatial></tendon></mujoco>"),
      "bad-reference", "geom 'g' twice", 2);
}

TEST(ipc_takes_newtons_solver_from_4_0) {
  const char *xml = "<mujoco><option integrator='discrete'><flag ipc='enable'/></option></mujoco>";
  test_release("3.17");
  ASSERT_DIAG(test_errors(xml), "conflict", "the solver CG", 1);
  test_release("4.1");
  ck_assert_int_eq(test_model(xml)->opt.solver, MDL_SOLVER_NEWTON);
}

TEST(a_flexcomp_from_a_mesh_asset_has_no_grid_to_pin) {
  test_release("4.1");
  ASSERT_DIAG(test_errors("<mujoco><asset><mesh name='m' vertex='0 0 0 1 0 0 0 1 0 0 0 1'/></asset>"
                          "<worldbody><flexcomp name='f' mesh='m'><pin grid='0 0'/></flexcomp>"
                          "</worldbody></mujoco>"),
              "conflict", "grid coordinates need a grid", 1);
}

#define ENCLOSED(contents, objtype)                             \
  "<mujoco><worldbody><site name='s'/><body name='b'>" contents \
  "</body></worldbody><sensor>"                                 \
  "<insidesite objtype='" objtype "' objname='b' site='s' enclosed='true'/></sensor></mujoco>"

TEST(an_enclosed_xbody_has_the_geoms_of_its_subtree) {
  test_release("4.1");
  ck_assert_int_eq(test_model(ENCLOSED("<body><geom size='1'/></body>", "xbody"))->nsensor, 1);
  ASSERT_DIAG(test_errors(ENCLOSED("<body><geom size='1'/></body>", "body")), "bad-reference",
              "needs a shape", 1);
  ASSERT_DIAG(test_errors(ENCLOSED("<geom size='1'/><body><geom type='plane' size='1 1 1'/></body>",
                                   "xbody")),
              "bad-reference", "convex and bounded", 1);
}

TEST(a_dc_motor_inherits_its_saturation_past_another_shortcut) {
  test_release("4.1");
  const mdl_model *m =
      test_model(ACTUATORS("<dcmotor motorconst='2' resistance='1' saturation='.5'/>"
                           "<default class='c'><position forcerange='1 2'/></default>",
                           "<dcmotor class='c' joint='j'/>"));
  ASSERT_VALUES(m->actuator_forcerange, -0.5, 0.5);
}

#define LAGGING(lag) \
  ACTUATORS("<general dyntype='filterexact' dynprm='" lag "'/>", "<position joint='j'/>")

TEST(an_inherited_lag_counts_as_a_time_constant) {
  test_release("4.1");
  ASSERT_VALUES(test_model(LAGGING("2"))->actuator_dyntype, MDL_DYN_FILTEREXACT);
  ASSERT_VALUES(test_model(LAGGING("0"))->actuator_dyntype, MDL_DYN_NONE);
  ASSERT_DIAG(test_errors(LAGGING("-1")), "bad-value", "cannot be negative", 1);
}

TEST(uselimit_gives_each_actuator_its_own_range_from_4_1) {
  const char *xml =
      "<mujoco><compiler angle='radian'><lengthrange mode='all' uselimit='true'/></compiler>"
      "<worldbody><body><joint name='j' range='1 2'/><geom size='1'/></body>"
      "<body><joint name='k' range='3 4'/><geom size='1'/></body></worldbody>"
      "<actuator><motor joint='j'/><motor joint='k'/><motor joint='j'/></actuator></mujoco>";
  test_release("3.17");
  ASSERT_VALUES(test_model(xml)->actuator_lengthrange + 4, 3, 4);
  test_release("4.1");
  ASSERT_VALUES(test_model(xml)->actuator_lengthrange, 1, 2, 3, 4, 1, 2);
}

TEST(a_net_force_has_no_velocity) {
  test_release("4.1");
  ASSERT_DIAG(
      test_errors("<mujoco><sensor><contact data='linvel' reduce='netforce'/></sensor></mujoco>"),
      "conflict", "a net force has no", 1);
}

TEST(a_fraction_does_not_mark_the_patch_of_a_shell) {
  test_release("4.1");
  ASSERT_DIAG(
      test_errors(
          "<mujoco><worldbody><flexcomp name='f' type='box' dim='3' dof='trilinear' "
          "count='2 2 2' spacing='1 1 1'><elasticity thickness='.1' "
          "elastic2d='stretch'/></flexcomp>"
          "</worldbody><equality><flexstrain flex='f' cell='0 -.5 -1'/></equality></mujoco>"),
      "bad-value", "followed by -1 -1", 1);
}

TEST(two_slides_along_one_axis_are_not_simple_from_4_1) {
  const char *xml = WORLD(
      "<body><geom size='1'/><joint type='slide' armature='1'/>"
      "<joint type='slide' armature='1' axis='0 0 -1'/></body>");
  test_release("3.17");
  ASSERT_VALUES(test_model(xml)->body_simple, 1, 2);
  test_release("4.1");
  ASSERT_VALUES(test_model(xml)->body_simple, 1, 0);
}

#define CHAIN(side, zaxis)                                                                      \
  "<mujoco><worldbody><site name='a' pos='-3 0 0'/><site name='b' pos='5 0 0'/>"                \
  "<site name='s' pos='" side                                                                   \
  "'/><geom name='g' type='cylinder' size='.5 1'/>"                                             \
  "<geom name='h' type='cylinder' size='.5 1' pos='2 0 0' zaxis='" zaxis                        \
  "'/></worldbody>"                                                                             \
  "<tendon><spatial><site site='a'/><geom geom='g' sidesite='s'/><geom geom='h' sidesite='s'/>" \
  "<site site='b'/></spatial></tendon></mujoco>"

TEST(a_chain_has_parallel_cylinders_and_side_sites_outside_them) {
  test_release("4.1");
  ck_assert_int_eq(test_model(CHAIN("0 .5 0", "5e-5 0 -1"))->nwrap, 4);
  ASSERT_DIAG(test_errors(CHAIN("0 2 0", "2e-4 0 1")), "bad-value", "parallel axes", 1);
  ASSERT_DIAG(test_errors(CHAIN("2 .499 7", "0 0 1")), "bad-value", "outside them", 1);
}
