// What is remembered of the initial pose, and the statistics.
#include "derive/expect.h"
#include "derive/poses.h"

// The second body is a half turn about z from the first.
#define PAIR(rest)                                                                           \
  "<mujoco><worldbody><body name='a' pos='1 0 0'><freejoint/>" INERTIAL                      \
  "</body>"                                                                                  \
  "<body name='b' pos='0 2 0' quat='0 0 0 1'><joint/>" BALL_AT_X                             \
  "<geom size='1'/>"                                                                         \
  "<camera pos='1 0 3' target='a'/><light pos='0 1 0' dir='1 0 0'/></body></worldbody>" rest \
  "</mujoco>"

TEST(equalities_hold_in_the_initial_pose) {
  const mdl_model *m =
      test_model(PAIR("<equality><connect body1='a' body2='b' anchor='0 0 1'/>"
                      "<weld body1='a' body2='b' anchor='1 0 0'/>"
                      "<weld body1='a' body2='b' relpose='1 2 3 0 2 0 0'/></equality>"));
  EXPECT_REALS(m->eq_data, 0, 0, 1, -1, 2, 1);
  EXPECT_REALS(m->eq_data + 11, 1, 0, 0, -2, 2, 0, 0, 0, 0, 1);
  EXPECT_REALS(m->eq_data + 25, 1, 2, 3, 0, 1, 0, 0);
  ck_assert_int_eq(m->nemax, 17);
}

TEST(cameras_and_lights_keep_their_offsets) {
  const mdl_model *m = test_model(PAIR(""));
  EXPECT_REALS(m->cam_pos0, -1, 0, 3);
  EXPECT_REALS(m->cam_poscom0, -2, 2, 3);
  EXPECT_REALS(m->cam_mat0, -1, 0, 0, 0, -1, 0, 0, 0, 1);
  EXPECT_REALS(m->light_poscom0, 1, -1, 0);
  EXPECT_REALS(m->light_dir0, -1, 0, 0);
}

TEST(keyframe_quaternions_get_unit_length) {
  const mdl_model *m = test_model(
      PAIR("<keyframe><key qpos='1 2 3 0 3 0 4 9'/><key qpos='0 0 0 0 0 0 0 0'/></keyframe>"));
  EXPECT_REALS(m->key_qpos, 1, 2, 3, 0, 0.6, 0, 0.8, 9, 0, 0, 0, 1, 0, 0, 0, 0);
}

TEST(statistics_measure_bodies_and_geoms) {
  const mdl_model *m = test_model(PAIR(""));
  EXPECT_REALS(m->stat.center, 0, 1.5, 0);
  EXPECT_REALS(&m->stat.extent, 3);
  EXPECT_REALS(&m->stat.meansize, (2 + 1e-5) / 2);
  EXPECT_REALS(&m->stat.meanmass, 2);
  EXPECT_REALS(m->dof_length, 1, 1, 1, 1e-5, 1e-5, 1e-5, 2);
}

TEST(empty_model_has_default_statistics) {
  const mdl_model *m = test_model("<mujoco/>");
  const double got[] = {m->stat.extent, m->stat.meansize, m->stat.meanmass, m->stat.meaninertia};
  EXPECT_REALS(got, 2, 0.2, 1, 1);
  EXPECT_REALS(&test_model(WORLD("<geom type='plane' size='5 20 1'/>"))->stat.extent, 4);
}

TEST(poses_follow_every_kind_of_joint) {
  const mdl_model *m = test_model(
      WORLD("<body><freejoint/>" INERTIAL "<body pos='1 0 0'><joint type='slide' ref='1'/>"
            "<joint pos='1 0 0'/>" INERTIAL "<body><joint type='ball'/>" INERTIAL
            "<geom size='1' pos='0 1 0'/><site pos='0 0 1'/></body></body></body>"));
  const double qpos[] = {0, 0, 5, 0, 0, 0, 2, 3, acos(-1), 0, 1, 0, 0};
  test_env *env = test_env_new(NULL);
  const mdl_world_pose *bodies = mdl_body_poses(&env->arena, m, qpos);
  const mdl_world_pose geom = mdl_geom_pose(m, bodies, 0);
  const mdl_world_pose site = mdl_site_pose(m, bodies, 0);
  EXPECT_REALS(bodies[2].pos, -3, 0, 7);
  EXPECT_REALS(geom.pos, -3, -1, 7);
  EXPECT_REALS(site.pos, -3, 0, 6);
  EXPECT_REALS(site.mat, 1, 0, 0, 0, -1, 0, 0, 0, -1);
  test_env_free(env);
}
