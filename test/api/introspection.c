// The schema and world poses, through the public API alone.
#include <libmodel.h>
#include <string.h>

#include "support/mjcf.h"

static const mdl_tag *child_named(const mdl_tag *tag, const char *name) {
  size_t i = 0;
  while (mdl_schema_child(tag, i) &&
         strcmp(mdl_schema_describe(mdl_schema_child(tag, i)).name, name) != 0) {
    i++;
  }
  ck_assert_ptr_nonnull(mdl_schema_child(tag, i));
  return mdl_schema_child(tag, i);
}

static size_t attribute_named(const mdl_tag *tag, const char *name) {
  size_t i = 0;
  while (mdl_schema_attribute(tag, i).name &&
         strcmp(mdl_schema_attribute(tag, i).name, name) != 0) {
    i++;
  }
  ck_assert_ptr_nonnull(mdl_schema_attribute(tag, i).name);
  return i;
}

TEST(the_schema_describes_a_geom) {
  const mdl_tag *geom = child_named(child_named(mdl_schema_root(), "worldbody"), "geom");
  ck_assert_str_eq(mdl_schema_describe(geom).kind, "geom");
  const size_t row = attribute_named(geom, "friction");
  const mdl_attribute_info friction = mdl_schema_attribute(geom, row);
  ck_assert(friction.type == MDL_VALUE_REAL && friction.min_count == 1 && friction.max_count == 3);
  char text[8];
  ck_assert_uint_eq(mdl_schema_default(geom, row, text, sizeof text), strlen("1 0.005 0.0001"));
  ck_assert_str_eq(text, "1 0.005");
  const mdl_tag *muscle = child_named(child_named(mdl_schema_root(), "actuator"), "muscle");
  mdl_schema_default(muscle, attribute_named(muscle, "lmax"), text, sizeof text);
  ck_assert_str_eq(text, "1.6");
  ck_assert_str_eq(mdl_schema_attribute(geom, attribute_named(geom, "mesh")).refers_to, "mesh");
  ck_assert_str_eq(mdl_schema_attribute(geom, attribute_named(geom, "class")).refers_to, "class");
  ck_assert_str_eq(mdl_schema_keyword(geom, attribute_named(geom, "type"), 6), "box");
  ck_assert_str_eq(mdl_schema_keyword(geom, attribute_named(geom, "shellinertia"), 1), "true");
  ck_assert_ptr_null(mdl_schema_keyword(geom, row, 0));
}

TEST(a_walk_over_attributes_meets_files_and_ends) {
  const mdl_tag *mesh = child_named(child_named(mdl_schema_root(), "asset"), "mesh");
  ck_assert_int_eq(mdl_schema_attribute(mesh, attribute_named(mesh, "file")).type, MDL_VALUE_FILE);
  ck_assert_ptr_null(mdl_schema_attribute(mesh, 1000).name);
}

TEST(a_shortcut_is_not_readable) {
  const mdl_tag *servo = child_named(child_named(mdl_schema_root(), "actuator"), "position");
  ck_assert(!mdl_schema_attribute(servo, attribute_named(servo, "kp")).readable);
  ck_assert(mdl_schema_attribute(servo, attribute_named(servo, "gear")).readable);
}

TEST(poses_follow_a_keyframe) {
  const mdl_model *model = test_model(
      "<mujoco><worldbody><body pos='1 0 0'><joint/><geom size='1' pos='2 0 0'/></body>"
      "<body mocap='true'><site pos='0 0 1'/></body></worldbody>"
      "<keyframe><key qpos='1.5707963267948966' mpos='4 5 6'/></keyframe></mujoco>");
  mdl_pose poses[3];
  ck_assert(mdl_model_poses(model, "geom", MDL_REFERENCE_POSE, poses, NULL, NULL));
  ck_assert_double_eq(poses[0].position[0], 3);
  ck_assert(mdl_model_poses(model, "geom", 0, poses, NULL, NULL));
  ck_assert_double_eq_tol(poses[0].position[1], 2, 1e-14);
  ck_assert(mdl_model_poses(model, "site", 0, poses, NULL, NULL));
  ck_assert_double_eq(poses[0].position[2], 7);
  ck_assert(mdl_model_poses(model, "body", 0, poses, NULL, NULL));
  ck_assert_double_eq_tol(poses[1].quaternion[3], 0.70710678118654752, 1e-14);
  ck_assert(!mdl_model_poses(model, "body", 1, poses, NULL, NULL));
  ck_assert(!mdl_model_poses(model, "joint", 0, poses, NULL, NULL));
}
