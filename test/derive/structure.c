// Trees, shortcuts, sparsity, counts and sleep policies.
#include "derive/expect.h"
#include "mjcf_enums.h"

// A fork of three hinges on a fixed stand, a simple slider, and a mocap body.
#define FORK                                                                  \
  "<body><body><joint/>" INERTIAL "<body>" INERTIAL "<body><joint/>" INERTIAL \
  "</body></body>"                                                            \
  "<body><joint/>" INERTIAL                                                   \
  "</body></body></body>"                                                     \
  "<body><joint type='slide'/><joint type='slide' axis='1 0 0'/>" INERTIAL    \
  "</body>"                                                                   \
  "<body mocap='true'><body/></body>"

TEST(trees_start_at_the_first_joint) {
  const mdl_model *m = test_model(WORLD(FORK));
  ck_assert_int_eq(m->ntree, 2);
  EXPECT_INTS(m->body_rootid, 0, 1, 1, 1, 1, 1, 6, 7, 7);
  EXPECT_INTS(m->body_weldid, 0, 0, 2, 2, 4, 5, 6, 7, 7);
  EXPECT_INTS(m->body_treeid, -1, -1, 0, 0, 0, 0, 1, -1, -1);
  EXPECT_INTS(m->body_dofadr, -1, -1, 0, -1, 1, 2, 3, -1, -1);
  EXPECT_INTS(m->dof_parentid, -1, 0, 0, -1, 3);
  EXPECT_INTS(m->tree_bodyadr, 2, 6);
  EXPECT_INTS(m->tree_bodynum, 4, 1);
  EXPECT_INTS(m->tree_dofadr, 0, 3);
  EXPECT_INTS(m->tree_dofnum, 3, 2);
  EXPECT_REALS(m->body_subtreemass, 10, 8, 8, 4, 2, 2, 2, 0, 0);
}

TEST(dof_patterns_leave_out_a_simple_body_s_couplings) {
  const mdl_model *m = test_model(WORLD(FORK));
  EXPECT_INTS(m->dof_simplenum, 0, 0, 0, 2, 1);
  EXPECT_INTS(m->dof_Madr, 0, 1, 3, 5, 6);
  const int sizes[] = {(int)m->nM, (int)m->nC, (int)m->nD, (int)m->nB};
  EXPECT_INTS(sizes, 8, 7, 11, 19);
  EXPECT_INTS(m->M_colind, 0, 0, 1, 0, 2, 3, 4);
  EXPECT_INTS(m->D_colind, 0, 1, 2, 0, 1, 0, 2, 3, 4, 3, 4);
  EXPECT_INTS(m->D_diag, 0, 1, 1, 0, 1);
  EXPECT_INTS(m->mapM2M, 0, 2, 1, 4, 3, 5, 6);
  EXPECT_INTS(m->mapM2D, 0, 1, 3, 1, 2, 3, 4, 5, -1, -1, 6);
  EXPECT_INTS(m->mapD2M, 0, 3, 4, 5, 6, 7, 10);
  EXPECT_INTS(m->B_rownnz, 5, 3, 3, 2, 2, 2, 2, 0, 0);
  EXPECT_INTS(m->B_colind, 0, 1, 2, 3, 4, 0, 1, 2, 0, 1, 2, 0, 1, 0, 1, 0, 2, 3, 4);
}

static const struct {
  const char *xml;
  int simple;
} simple_cases[] = {
    {WORLD("<body><freejoint/>" INERTIAL "</body>"), 1},
    {WORLD("<body><joint type='slide'/>" INERTIAL "</body>"), 2},
    {WORLD("<body><joint type='slide'/><joint/>" INERTIAL "</body>"), 1},
    {WORLD("<body><joint/><joint type='slide'/>" INERTIAL "</body>"), 0},
    {WORLD("<body><joint axis='1 1 0'/>" INERTIAL "</body>"), 0},
    {WORLD("<body><joint pos='1 0 0'/>" INERTIAL "</body>"), 0},
    {WORLD("<body><joint/>" BALL_AT_X "</body>"), 0},
    {WORLD("<body><joint/>" INERTIAL "<body/></body>"), 0},
    {WORLD("<body simple='false'><joint/>" INERTIAL "</body>"), 0},
    {"<mujoco><worldbody><site name='a' pos='1 0 0'/><body><joint/><site name='b'/>" INERTIAL
     "</body></worldbody><tendon><spatial armature='1'><site site='a'/><site site='b'/></spatial>"
     "</tendon></mujoco>",
     0},
};

LOOP_TEST(simple_bodies, MDL_COUNT_OF(simple_cases)) {
  ck_assert_int_eq(test_model(simple_cases[_i].xml)->body_simple[1], simple_cases[_i].simple);
}

TEST(frames_are_shared_within_a_millionth) {
  const mdl_model *m = test_model(WORLD(
      "<body><inertial pos='1 0 0' quat='0 1 0 0' mass='1' diaginertia='1 1 1'/>"
      "<site quat='0 0 1 0'/><site pos='5e-7 0 0' quat='-1 0 0 0'/>"
      "<site pos='1 0 0' quat='0 -1 0 0'/><site pos='2e-6 0 0'/><site quat='0 1 0 0'/></body>"));
  EXPECT_INTS(m->site_sameframe, 0, 1, 2, 3, 4);
}

TEST(arena_is_estimated_in_whole_megabytes) {
  ck_assert_int_eq(test_model("<mujoco/>")->narena, 13 << 20);
  ck_assert_int_eq(test_model("<mujoco><size nstack='10' njmax='10'/></mujoco>")->narena, 1 << 20);
  ck_assert_int_eq(test_model("<mujoco><size memory='3K'/></mujoco>")->narena, 3072);
  ASSERT_DIAG(test_errors("<mujoco><size njmax='2000000000'/></mujoco>"), "bad-value",
              "impossible amount", 0);
}

#define THREE_TREES(first_policy, rest)                                        \
  "<mujoco><worldbody>\n<body " first_policy "><joint name='a'/>" INERTIAL     \
  "</body>\n"                                                                  \
  "<body><joint name='b'/>" INERTIAL "</body><body><joint name='c'/>" INERTIAL \
  "</body></worldbody>\n" rest "</mujoco>"
#define TIE(attributes, more)                                                                 \
  "<tendon><fixed " attributes "><joint joint='b' coef='1'/><joint joint='a' coef='1'/>" more \
  "</fixed></tendon>"

TEST(actuators_and_tendons_keep_trees_awake) {
  enum { AWAKE = MDL_SLEEP_AUTO_NEVER, FREE = MDL_SLEEP_AUTO_ALLOWED };
  const mdl_model *m = test_model(
      THREE_TREES("sleep='init'", "<actuator><motor joint='a'/><motor joint='c'/></actuator>"));
  EXPECT_INTS(m->tree_sleep_policy, MDL_SLEEP_INIT, FREE, AWAKE);
  m = test_model(THREE_TREES("", TIE("", "")));
  EXPECT_INTS(m->tree_sleep_policy, FREE, FREE, FREE);
  EXPECT_INTS(m->tendon_treeid, 1, 0);
  EXPECT_INTS(m->ten_J_colind, 0, 1);
  m = test_model(THREE_TREES("", TIE("damping='1'", "")));
  EXPECT_INTS(m->tree_sleep_policy, AWAKE, AWAKE, FREE);
  m = test_model(THREE_TREES("", TIE("", "<joint joint='c' coef='1'/>")));
  EXPECT_INTS(m->tree_sleep_policy, AWAKE, AWAKE, AWAKE);
  EXPECT_INTS(m->tendon_treenum, 3);
}

TEST(a_tendon_can_contradict_a_sleep_policy) {
  const mdl_diags *diags = test_errors(THREE_TREES("sleep='allowed'", TIE("stiffness='1'", "")));
  ASSERT_DIAG(diags, "conflict", "stiffness or damping", 2);
  diags = test_errors(THREE_TREES("sleep='init'", TIE("", "<joint joint='c' coef='1'/>")));
  ASSERT_DIAG(diags, "conflict", "several others", 2);
}

TEST(only_the_root_of_a_tree_takes_a_sleep_policy) {
  const mdl_diags *diags = test_errors(
      WORLD("<body sleep='never'/>\n<body><joint/>" INERTIAL "\n<body sleep='never'/></body>"));
  ASSERT_DIAG(diags, "bad-tree", "cannot move", 1);
  ASSERT_DIAG(diags, "bad-tree", "first moving body", 3);
}
