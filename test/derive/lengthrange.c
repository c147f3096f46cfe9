// Length ranges from every source, and each way in which finding one fails.
#include <stdio.h>
#include <string.h>

#include "derive/expect.h"
#include "support/allocator.h"

#define SLIDERS(settings, actuators)                               \
  "<mujoco><compiler><lengthrange " settings                       \
  "/></compiler><worldbody>"                                       \
  "<body><joint name='short' type='slide' range='-1 2'/>" INERTIAL \
  "</body>"                                                        \
  "<body><joint name='long' type='slide' range='-3 4'/>" INERTIAL  \
  "</body>"                                                        \
  "<body><joint name='endless' type='slide'/>" INERTIAL            \
  "</body></worldbody><actuator>\n" actuators "</actuator></mujoco>"

#define KINDS \
  "<muscle joint='short'/><general joint='short' gaintype='user'/><motor joint='short'/>"

// At rest against a limit, the default solref and solimp give way by this much to an acceleration
// of 20, as measured with MuJoCo.
static const double give = 0.000565;

TEST(mode_selects_actuators) {
  const double low = -1 - give;
  const double high = 2 + give;
  EXPECT_REALS(test_model(SLIDERS("mode='none'", KINDS))->actuator_lengthrange, 0, 0, 0, 0, 0, 0);
  const double *ranges = test_model(SLIDERS("", KINDS))->actuator_lengthrange;
  EXPECT_WITHIN(1e-5, ranges, low, high, 0, 0, 0, 0);
  ranges = test_model(SLIDERS("mode='muscleuser'", KINDS))->actuator_lengthrange;
  EXPECT_WITHIN(1e-5, ranges, low, high, low, high, 0, 0);
  ranges = test_model(SLIDERS("mode='all'", KINDS))->actuator_lengthrange;
  EXPECT_WITHIN(1e-5, ranges, low, high, low, high, low, high);
}

TEST(authored_range_stays_unless_told_otherwise) {
  const mdl_model *m = test_model(SLIDERS("", "<muscle joint='short' lengthrange='5 6'/>"));
  EXPECT_REALS(m->actuator_lengthrange, 5, 6);
  m = test_model(SLIDERS("useexisting='false'", "<muscle joint='short' lengthrange='5 6'/>"));
  EXPECT_WITHIN(1e-5, m->actuator_lengthrange, -1 - give, 2 + give);
}

TEST(limits_are_copied_as_mujoco_copies_them) {
  const char *xml = SLIDERS("uselimit='true'",
                            "<muscle joint='short'/>\n<muscle joint='long'/>\n"
                            "<muscle joint='short'/>");
  EXPECT_WITHIN(1e-5, test_model(xml)->actuator_lengthrange, -1, 2, -3 - give, 4 + give, -3, 4);
  const mdl_diags *diags = test_warnings(xml);
  ASSERT_DIAG_COUNT(diags, 1);
  ASSERT_DIAG(diags, "surprise", "another's target", 4);
}

// A tendon pulls an arm about for half a second, too short to settle, so that its range shows the
// whole motion. A load and a slider lie beside it.
#define ARM_FORMAT                                                                                 \
  "<mujoco><compiler angle='radian'><lengthrange mode='all' inttotal='0.5' interval='0.005' "      \
  "tolrange='1'/></compiler><worldbody><site name='post' pos='0 3 1'/>"                            \
  "<body name='arm'><joint name='a' range='-1 1'/>" BALL_AT_X                                      \
  "<body name='hand' pos='2 0 0'><joint name='b' type='ball' range='0 0.5'/>" BALL_AT_X            \
  "<site name='tip' pos='1 0.2 0'/></body></body><body name='load' pos='3 1 0'><freejoint/>"       \
  "<inertial pos='0 0 0' mass='1' diaginertia='1 2 2.5'/><site name='hook' pos='0 0 0.5'/></body>" \
  "<body pos='0 -2 0'><joint name='c' type='slide'/>" BALL_AT_X                                    \
  "</body></worldbody>"                                                                            \
  "<tendon><spatial name='pull'><site site='post'/><site site='tip'/></spatial></tendon>"          \
  "<actuator><motor tendon='pull'/></actuator>%s</mujoco>"

// Measured with MuJoCo.
static const struct {
  const char *addition;
  double least;
  double most;
} motions[] = {
    {"", 1.60068479, 5.81057673},
    {"<equality><connect body1='hand' body2='load' anchor='1 0 0.3'/></equality>", 1.37299576,
     5.92334948},
    {"<equality><weld body1='hand' body2='load' torquescale='0.5' solref='0.2 1'/></equality>",
     1.31620455, 5.93385080},
    {"<equality><weld site1='tip' site2='hook' solref='-100 -20'/></equality>", 1.28853110,
     5.92958916},
    {"<equality><joint joint1='c' joint2='a' polycoef='0 1 2 0 0' solimp='0.5 0.9 0.1 0.3 "
     "3'/></equality>",
     1.25956536, 5.89644170},
    {"<tendon><fixed name='t'><joint joint='c' coef='2'/></fixed></tendon><equality><tendon "
     "tendon1='t' tendon2='pull'/></equality>",
     1.49298438, 5.85130972},
    {"<tendon><spatial range='0 1'><site site='tip'/><site site='hook'/></spatial></tendon>",
     1.39450505, 5.92786643},
    {"<tendon><spatial armature='2'><site site='tip'/><site site='hook'/></spatial></tendon>",
     1.29369975, 5.82149053},
    {"<option integrator='implicit'/>", 1.59168963, 5.82584113},
    {"<option integrator='implicitfast'/><equality><connect body1='hand' body2='load' anchor='1 0 "
     "0.3'/></equality>",
     1.37294435, 5.92333625},
    {"<option><flag diagexact='enable'/></option><equality><connect body1='hand' body2='load' "
     "anchor='1 0 0.3'/></equality>",
     1.37387713, 5.92327744},
};

LOOP_TEST(motion_matches_mujoco, MDL_COUNT_OF(motions)) {
  char xml[2048];
  ck_assert_int_lt(snprintf(xml, sizeof xml, ARM_FORMAT, motions[_i].addition), sizeof xml);
  EXPECT_WITHIN(1e-6, test_model(xml)->actuator_lengthrange, motions[_i].least, motions[_i].most);
}

// With velocities all but undamped, n steps at acceleration a cover a h^2 n (n + 1) / 2.
TEST(force_is_capped) {
  const mdl_model *m = test_model(
      SLIDERS("maxforce='4' timeconst='1e12' timestep='0.25' inttotal='1.25' interval='0.1'",
              "<muscle joint='endless'/>"));
  EXPECT_REALS(m->actuator_lengthrange, -1.25, 1.25);
}

static const mdl_diags *load_errors(const char *xml, test_env *env) {
  ck_assert_ptr_null(mdl_model_load_memory(xml, strlen(xml), "model.xml", NULL, env->diags));
  return env->diags;
}

TEST(every_failure_names_its_actuator) {
  test_env *env = test_env_new(NULL);
  const mdl_diags *diags = load_errors(
      SLIDERS("", "<muscle name='biceps' joint='endless'/>\n<muscle joint='short' gear='0'/>"),
      env);
  ASSERT_DIAG(diags, "no-convergence", "'biceps': its least length was still moving", 2);
  ASSERT_DIAG(diags, "no-convergence", "actuator 1: pushing it", 3);
  diags = load_errors(SLIDERS("accel='1e11'", "<muscle joint='short'/>"), env);
  ASSERT_DIAG(diags, "no-convergence", "blew up", 2);
  diags = load_errors(SLIDERS("inttotal='1e30'", "<muscle joint='short'/>"), env);
  ASSERT_DIAG(diags, "bad-value", "ten million steps", 2);
  test_env_free(env);
}

typedef struct tally {
  size_t calls;
  size_t done;
  bool orderly;
} tally;

static void count_progress(void *user, size_t done, size_t total) {
  tally *seen = user;
  seen->orderly = seen->orderly && total == 3 && done >= seen->done && (seen->calls || done == 0);
  seen->calls++;
  seen->done = done;
}

TEST(threads_change_nothing_and_progress_runs_to_the_end) {
  const char *xml = SLIDERS("mode='all'", KINDS);
  tally seen = {.orderly = true};
  const mdl_progress progress = {count_progress, &seen};
  mdl_options options = {.size = sizeof options, .threads = 1};
  mdl_model *alone = mdl_model_load_memory(xml, strlen(xml), "model.xml", &options, NULL);
  options.threads = 3;
  options.progress = &progress;
  mdl_model *shared = mdl_model_load_memory(xml, strlen(xml), "model.xml", &options, NULL);
  ck_assert(alone && shared);
  ck_assert_mem_eq(alone->actuator_lengthrange, shared->actuator_lengthrange, 6 * sizeof(double));
  ck_assert(seen.orderly);
  ck_assert_uint_eq(seen.done, 3);
  ck_assert_uint_gt(seen.calls, 4);
  mdl_model_free(alone);
  mdl_model_free(shared);
}

TEST(a_tendon_lends_its_limits) {
  const mdl_model *m = test_model(
      "<mujoco><compiler><lengthrange mode='all' uselimit='true'/></compiler><worldbody><body>"
      "<joint name='j'/><geom size='1'/></body></worldbody><tendon><fixed name='t' range='-2 3'>"
      "<joint joint='j' coef='1'/></fixed></tendon><actuator><motor "
      "tendon='t'/></actuator></mujoco>");
  ck_assert_double_eq(m->actuator_lengthrange[0], -2);
  ck_assert_double_eq(m->actuator_lengthrange[1], 3);
}

TEST(a_vertex_equality_is_not_simulated) {
  test_env *env = test_env_new(NULL);
  const mdl_diags *diags = load_errors(
      "<mujoco><worldbody><body name='b'><joint name='j' range='-9 9'/><geom size='.01'/>"
      "<flexcomp name='f' count='2 2 1'><edge equality='vert'/></flexcomp></body></worldbody>"
      "<actuator><muscle joint='j'/></actuator></mujoco>",
      env);
  ASSERT_DIAG(diags, "unsupported", "give the flex an edge equality", 1);
  test_env_free(env);
}

static bool load_muscle(const mdl_options *options, void *user) {
  (void)user;
  const char *xml = SLIDERS("inttotal='1' interval='0.1'", "<muscle joint='short'/>");
  mdl_model *model = mdl_model_load_memory(xml, strlen(xml), "model.xml", options, NULL);
  const bool loaded = model != NULL;
  mdl_model_free(model);
  return loaded;
}

TEST(survives_every_refused_allocation) { test_each_allocation(load_muscle, NULL); }
