// Padding short keyframes, and carrying keyframes through copies.
#include "model/names.h"
#include "support/files.h"
#include "support/mjcf.h"
#include "support/values.h"

#define SLIDE(name, ref) "<joint name='" name "' type='slide' ref='" ref "'/>"
#define SLIDER(name, ref) "<body>" SLIDE(name, ref) "<geom size='1'/></body>"
#define PARENT(bodies, rest)                                                                    \
  "<mujoco><asset><model name='c' file='c.xml'/></asset><worldbody>" bodies "</worldbody>" rest \
  "</mujoco>"
#define ATTACH(prefix) "<attach model='c' prefix='" prefix "'/>"

static void write_child(void) {
  test_scratch_text("c.xml", "<mujoco><worldbody>" SLIDER("a", "1")
                    "</worldbody><actuator><motor joint='a'/></actuator>"
                    "<keyframe><key name='k' time='2' qpos='5' ctrl='6'/></keyframe></mujoco>");
}

TEST(a_joint_that_its_class_makes_free_is_padded_with_its_pose) {
  const mdl_model *m = test_model(
      "<mujoco><default><joint type='free'/></default><worldbody>"
      "<body pos='1 2 3' quat='0 0 1 0'><joint/><geom size='1'/></body>"
      "<body pos='4 5 6'><joint/><geom size='1'/></body></worldbody>"
      "<keyframe><key qpos='9'/></keyframe></mujoco>");
  const double expected[] = {9, 2, 3, 0, 0, 1, 0, 4, 5, 6, 1, 0, 0, 0};
  ck_assert_mem_eq(m->key_qpos, expected, sizeof expected);
}

TEST(the_slides_of_a_flexcomp_are_padded_with_the_ref_of_their_class) {
  const mdl_model *m = test_model(
      "<mujoco><default><joint ref='2'/></default><worldbody>"
      "<flexcomp name='f' dim='1' count='2 1 1'/></worldbody>"
      "<keyframe><key qpos='9'/></keyframe></mujoco>");
  const double expected[] = {9, 2, 2, 2, 2, 2};
  ck_assert_mem_eq(m->key_qpos, expected, sizeof expected);
}

TEST(a_saved_class_is_no_wider_than_its_joints_if_there_are_keys) {
  const char *saved = test_saved(
      "<mujoco><size nkey='1'/><default><joint type='ball'/></default><worldbody>"
      "<body><joint name='a'/><geom size='1'/></body>"
      "<body><joint name='b' type='hinge'/><geom size='1'/></body></worldbody></mujoco>");
  ck_assert_ptr_nonnull(strstr(saved, "<joint name=\"a\" type=\"ball\"/>"));
  ck_assert_ptr_nonnull(strstr(saved, "<joint name=\"b\"/>"));
}

TEST(short_vectors_are_padded_with_values_as_written) {
  const char *xml =
      "<mujoco><worldbody>" SLIDER("a", "1")
      "<body><joint ref='30'/><geom size='1'/></body>"
      "<body pos='1 2 3'><freejoint/><geom size='1'/></body>"
      "<body mocap='true'/><body mocap='true' pos='4 5 6' euler='90 0 0'/></worldbody>"
      "<keyframe><key qpos='7' qvel='8' mpos='1 1 1' mquat='0 1 0 0'/></keyframe></mujoco>";
  const mdl_model *m = test_model(xml);
  ASSERT_BITS(m->key_qpos, 7, 30, 0, 0, 0, 1, 0, 0, 0);
  ASSERT_BITS(m->key_qvel, 8, 0, 0, 0, 0, 0, 0, 0);
  ASSERT_BITS(m->key_mpos, 1, 1, 1, 4, 5, 6);
  ASSERT_BITS(m->key_mquat, 0, 1, 0, 0, 1, 0, 0, 0);
  ASSERT_DIAG(test_warnings(xml), "surprise", "'qpos' is short", 1);
}

TEST(attached_keys_follow_their_joints_and_come_last) {
  write_child();
  const mdl_model *m =
      test_model(PARENT(ATTACH("x") SLIDER("b", "3") ATTACH("y"),
                        "<size nkey='2'/><keyframe><key name='own' qpos='9'/></keyframe>"));
  ck_assert_int_eq(m->nkey, 4);
  ck_assert_str_eq(mdl_entity_name(m, MDL_ENTITY_KEY, 3), "yk");
  ASSERT_BITS(m->key_time, 0, 0, 2, 2);
  ASSERT_BITS(m->key_qpos, 9, 3, 1, 1, 3, 1, 5, 3, 1, 1, 3, 5);
  ASSERT_BITS(m->key_ctrl, 0, 0, 0, 0, 6, 0, 0, 6);
}

TEST(attached_keys_are_filled_from_the_aligned_rest_state) {
  write_child();
  const mdl_model *m = test_model(
      PARENT("<body><freejoint align='true'/><geom size='1' pos='2 0 0'/></body>" ATTACH("x"), ""));
  ASSERT_BITS(m->key_qpos, 2, 0, 0, 1, 0, 0, 0, 5);
}

TEST(only_the_first_replica_has_an_attached_key) {
  write_child();
  const char *xml = PARENT("<replicate count='2'>" ATTACH("x") "</replicate>", "");
  const mdl_model *m = test_model(xml);
  ck_assert_int_eq(m->nkey, 1);
  ASSERT_BITS(m->key_qpos, 5, 1);
  ASSERT_BITS(m->key_ctrl, 0, 0);
  ASSERT_DIAG(test_warnings(xml), "surprise", "zeroes 'ctrl'", 1);
}

#define REPLICATED(qpos) \
  "<mujoco><worldbody><replicate count='2'>" SLIDER("a", "1") "</replicate></worldbody>" \
  "<keyframe><key name='k' qpos='" qpos "'/></keyframe></mujoco>"

TEST(a_replicate_copies_every_key) {
  const mdl_model *m = test_model(REPLICATED("5"));
  ck_assert_int_eq(m->nkey, 3);
  ck_assert_str_eq(mdl_entity_name(m, MDL_ENTITY_KEY, 2), "k");
  ASSERT_BITS(m->key_qpos, 5, 1, 1, 5, 1, 1);
}

TEST(a_copied_key_must_fit) {
  ASSERT_DIAG(test_errors(REPLICATED("5 6")), "wrong-count", "has 1 when it is copied", 1);
  test_scratch_text(
      "c.xml", "<mujoco><worldbody>" SLIDER("a", "0")
                   SLIDER("b", "0") "</worldbody><keyframe><key qpos='5'/></keyframe></mujoco>");
  ASSERT_DIAG(test_errors(PARENT(ATTACH("x"), "")), "wrong-count", "needs all 2", 1);
}

TEST(of_keys_without_a_name_the_last_keeps_its_values) {
  test_scratch_text(
      "c.xml",
      "<mujoco><worldbody>" SLIDER(
          "a", "1") "</worldbody><keyframe><key qpos='5'/><key qpos='6'/></keyframe></mujoco>");
  ASSERT_BITS(test_model(PARENT(ATTACH(""), ""))->key_qpos, 1, 6);
}

TEST(too_many_replicated_keys_are_refused_at_once) {
  const char *xml = "<mujoco><worldbody><replicate count='30000'>" SLIDER(
      "a", "0") "</replicate></worldbody><keyframe><key qpos='1'/></keyframe></mujoco>";
  ASSERT_DIAG(test_errors(xml), "limit", "450000000 expanded elements", 1);
}
