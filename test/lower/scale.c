// Frames that scale their contents. The values are those of MuJoCo 4.1.0.
#include <string.h>

#include "support/command.h"
#include "support/mjcf.h"
#include "support/values.h"

#define SCALED(frame, contents, rest) \
  "<mujoco><worldbody><frame " frame ">" contents "</frame></worldbody>" rest "</mujoco>"
#define STRETCH "scale='1 2 3' scaling='geometry'"
#define ARM                                                                          \
  "<body name='a' pos='1 0 0'><joint name='h' range='0 90' stiffness='1'/>"          \
  "<joint name='s' type='slide' axis='0 1 0' range='0 1' stiffness='1 1' ref='.5'/>" \
  "<geom name='g' type='box' size='.5 .5 .5' margin='1'/><site name='p'/>"           \
  "<site name='q' pos='1 0 0'/></body>"
#define TETRAHEDRON "<asset><mesh name='m' vertex='0 0 0 1 0 0 0 2 0 0 0 3'/></asset>"

static const mdl_model *model(const char *xml) {
  test_release("4.1");
  return test_model(xml);
}

static const mdl_diags *errors(const char *xml) {
  test_release("4.1");
  return test_errors(xml);
}

TEST(similar_scaling_follows_the_units_of_each_value) {
  const mdl_model *m = model(SCALED("scale='2' pos='0 0 1'", ARM, ""));
  ASSERT_VALUES(m->body_pos + 3, 2, 0, 1);
  ASSERT_VALUES(m->body_mass + 1, 8000);
  ASSERT_VALUES(m->geom_margin, 2);
  ASSERT_VALUES(m->geom_friction, 1, 0.01, 0.0002);
  ASSERT_VALUES(m->jnt_range + 2, 0, 2);
  ASSERT_VALUES(m->jnt_stiffness, 32, 8);
  ASSERT_VALUES(m->jnt_stiffnesspoly + 2, 4);
}

TEST(geometry_scaling_leaves_forces_and_massscale_sets_masses) {
  const mdl_model *m = model(SCALED("scale='2' massscale='3' scaling='geometry'", ARM, ""));
  ASSERT_VALUES(m->body_mass + 1, 3000);
  ASSERT_VALUES(m->jnt_stiffness, 1, 1);
  ASSERT_VALUES(m->qpos0, 0, 1);
}

TEST(what_refers_to_the_contents_is_scaled) {
  const mdl_model *m = model(
      SCALED("scale='2'", ARM,
             "<tendon><spatial range='0 1'><site site='p'/><site site='q'/></spatial>"
             "<fixed><joint joint='h' coef='1'/><joint joint='s' coef='1'/></fixed></tendon>"
             "<equality><joint joint1='h' joint2='s' polycoef='1 1 1'/></equality>"
             "<actuator><position joint='s' kp='1' ctrlrange='0 1'/><motor joint='h'/></actuator>"
             "<sensor><torque site='p' cutoff='1'/><jointpos joint='s' cutoff='1'/></sensor>"
             "<keyframe><key qpos='1 3' ctrl='1 1'/><key qpos='1'/></keyframe>"));
  ASSERT_VALUES(m->tendon_range, 0, 2);
  ASSERT_VALUES(m->wrap_prm + 2, 2, 1);
  ASSERT_VALUES(m->eq_data, 1, 0.5, 0.25);
  ASSERT_VALUES(m->actuator_gainprm, 8);
  ASSERT_VALUES(m->actuator_gainprm + 10, 32);
  ASSERT_VALUES(m->actuator_ctrlrange, 0, 2);
  ASSERT_VALUES(m->sensor_cutoff, 32, 2);
  ASSERT_VALUES(m->key_qpos, 1, 6, 1, 1);
  ASSERT_VALUES(m->key_ctrl, 2, 1);
}

TEST(a_key_moves_a_free_body_away_from_the_origin_of_its_frame) {
  const mdl_model *m =
      model(SCALED("scale='2' pos='1 0 0'", "<body pos='0 0 1'><freejoint/><geom size='1'/></body>",
                   "<keyframe><key qpos='2 1' qvel='1 0 0 1 0 0'/></keyframe>"));
  ASSERT_VALUES(m->key_qpos, 3, 2, 2, 1, 0, 0, 0);
  ASSERT_VALUES(m->key_qvel, 2, 0, 0, 1, 0, 0);
}

TEST(each_further_scale_of_a_mesh_gets_a_copy) {
  const char *xml = SCALED("scale='2'",
                           "<geom type='mesh' mesh='m'/><frame scale='3'><geom type='mesh' "
                           "mesh='m'/></frame><geom type='mesh' mesh='m'/>",
                           TETRAHEDRON);
  const mdl_model *m = model(xml);
  ASSERT_VALUES(m->mesh_scale, 2, 2, 2, 6, 6, 6);
  ck_assert_int_eq(m->geom_dataid[1], 1);
  ck_assert_int_eq(m->geom_dataid[2], 0);
  ck_assert_ptr_nonnull(strstr(test_saved(xml), "name=\"m@1\""));
}

TEST(a_scale_that_differs_by_axis_follows_turned_bodies) {
  const mdl_model *m =
      model(SCALED(STRETCH,
                   "<body euler='90 0 0'><inertial pos='1 1 1' mass='1' diaginertia='2 2 2'/>"
                   "<geom type='box' size='1 1 1'/></body>",
                   ""));
  ASSERT_VALUES(m->geom_size, 1, 3, 2);
  ASSERT_VALUES(m->body_ipos + 3, 1, 3, 2);
  ASSERT_WITHIN(1e-9, 0, m->body_inertia + 3, 78, 60, 30);
}

TEST(a_full_tensor_stretches_as_a_diagonal_one_does) {
  const mdl_model *m = model(SCALED(
      STRETCH, "<body><inertial pos='0 0 0' mass='1' fullinertia='2 2 2 0 0 0'/></body>", ""));
  ASSERT_WITHIN(1e-9, 0, m->body_inertia + 3, 78, 60, 30);
}

TEST(skins_and_flexes_follow_their_bodies) {
  const mdl_model *m = model(SCALED(
      "scale='2'", "<body name='b'><flexcomp name='f' dim='1' count='2 1 1' radius='.001'/></body>",
      "<deformable><skin vertex='0 0 0 1 0 0 0 1 0' face='0 1 2'><bone body='b' bindpos='1 0 0' "
      "bindquat='1 0 0 0' vertid='0 1 2' vertweight='1 1 1'/></skin></deformable>"));
  ASSERT_VALUES(m->flex_radius, 0.002);
  ASSERT_VALUES(m->flexedge_length0, 0.04);
  ck_assert(m->skin_vert[3] == 2 && m->skin_bonebindpos[0] == 2);
}

TEST(version_4_0_scales_more_of_dc_motors_and_sensors) {
  const char *xml = SCALED(
      "scale='2' scaling='geometry'", ARM "<body name='b'><geom size='1'/></body>",
      "<actuator><dcmotor joint='s' motorconst='1' resistance='1' cogging='1 2 3'/></actuator>"
      "<sensor><normal body1='a' body2='b' cutoff='1'/></sensor>");
  ASSERT_VALUES(model(xml)->actuator_biasprm, 1, 1, 3);
  ASSERT_VALUES(model(xml)->sensor_cutoff, 2);
  test_release("3.17");
  ASSERT_VALUES(test_model(xml)->actuator_biasprm, 1, 2, 3);
  ASSERT_VALUES(test_model(xml)->sensor_cutoff, 1);
}

TEST(what_cannot_be_scaled_is_refused) {
  ASSERT_DIAG(errors(SCALED("scale='1 2 3'", "", "")), "conflict", "differs by axis", 1);
  ASSERT_DIAG(errors(SCALED("scale='1e200'", "", "")), "bad-value", "multiply lengths", 1);
  ASSERT_DIAG(errors(SCALED(STRETCH, "<geom size='1'/>", "")), "conflict", "sphere", 1);
  ASSERT_DIAG(errors(SCALED(STRETCH, "<geom type='box' size='1 1 1' euler='30 0 0'/>", "")),
              "conflict", "turned against", 1);
  ASSERT_DIAG(errors(SCALED(STRETCH, "<geom type='mesh' mesh='m' euler='30 0 0'/>", TETRAHEDRON)),
              "unsupported", "shear", 1);
  ASSERT_DIAG(
      errors(SCALED("scale='2'", ARM, "<actuator><general joint='h' gaintype='user'/></actuator>")),
      "conflict", "not mechanical", 1);
}

TEST(a_box_section_still_gives_the_radius_of_a_scaled_rod) {
  const mdl_model *m =
      model(SCALED("scale='2'",
                   "<body name='b'><flexcomp name='f' dim='1' count='5 1 1' spacing='.1 .1 .1'>"
                   "<elasticity young='1000' section='box' sectionsize='.01 .02'/>"
                   "</flexcomp></body>",
                   ""));
  ASSERT_VALUES(m->flex_radius, 0.02);
}

TEST(values_that_only_a_class_can_give_are_scaled_and_saved) {
  const char *xml = SCALED("scale='2'", ARM,
                           "<default><general cranklength='3'/></default>"
                           "<tendon><fixed><joint joint='h' coef='1'/></fixed></tendon>"
                           "<actuator><motor joint='h'/><motor joint='s'/></actuator>");
  ASSERT_VALUES(model(xml)->tendon_width, 0.006);
  ASSERT_VALUES(model(xml)->actuator_cranklength, 6, 6);
  const char *saved = test_saved(xml);
  ASSERT_CONTAINS(saved, "<fixed class=\"main/width=0.006\">");
  ASSERT_LACKS(saved, "cranklength=6_");
  ASSERT_VALUES(model(saved)->tendon_width, 0.006);
  ASSERT_VALUES(model(saved)->actuator_cranklength, 6, 6);
}

TEST(a_body_that_scaling_leaves_without_mass_has_no_inertial_frame) {
  const mdl_model *m = model(
      SCALED("pos='1 0 0' massscale='1e-300'", "<body pos='0 0 2'><geom size='1'/></body>", ""));
  ASSERT_VALUES(m->body_ipos + 3, 0, 0, 2);
}

TEST(a_box_section_does_not_hold_the_radius_of_a_sheet) {
  const mdl_model *m =
      model(SCALED("scale='2'", "<body name='b'/>",
                   "<deformable><flex body='b' vertex='0 0 0 1 0 0 0 1 0' element='0 1 2'>"
                   "<elasticity section='box'/></flex></deformable>"));
  ASSERT_VALUES(m->flex_radius, 0.01);
}
