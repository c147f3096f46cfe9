// MuJoCo's five SDF shapes, against their geometry.
#include <math.h>

#include "base/linalg.h"
#include "plugin/registry.h"
#include "support/mjcf.h"

#define SHAPE(name, config)                                                                      \
  "<mujoco><extension><plugin plugin='mujoco.sdf." name "'><instance name='i'>" config           \
  "</instance></plugin></extension><asset><mesh name='m' inertia='exact'><plugin instance='i'/>" \
  "</mesh></asset><worldbody><body><geom type='mesh' mesh='m' contype='0' conaffinity='0'/>"     \
  "</body></worldbody></mujoco>"

// With the default attributes.
static const struct {
  const char *name;
  double point[3];
  double distance;
} samples[] = {
    {"torus", {0, 0, 0}, 0.2},
    {"torus", {0, 0.35, 0}, -0.15},
    {"bowl", {0, 0, -1}, -0.02},
    {"bowl", {0, 0, 0.4}, 0.896515},            // to the rim, whose radius is sqrt(0.84)
    {"bolt", {0.6, 0, -0.4}, 0.1},              // beside a flat of the head
    {"bolt", {0, 0.6, -0.4}, 0.019615},         // beside a corner
    {"bolt", {0.26 + 0.5 / 12, 0, -0.75}, 0},   // on the crest of the thread
    {"bolt", {0, 0.26, -0.75 + 0.75 / 12}, 0},  // in its root, a quarter turn further
    {"nut", {0.26 + 0.5 / 12, 0, -0.25}, 0},
    {"nut", {0.45, 0, -0.25}, -0.05},
    {"gear", {0, 0, 0}, 0.8736},  // the bore
    {"gear", {1, 0, 0.3}, 0.2},
    {"gear", {2, 0, 0}, 0.488},  // past the tips
};

LOOP_TEST(distances_follow_the_geometry, MDL_COUNT_OF(samples)) {
  static const char *const unset[] = {"", "", "", "", ""};
  test_env *env = test_env_new(NULL);
  const mdl_plugin *plugin = mdl_plugin_find(
      mdl_builtin_plugins, mdl_arena_join(&env->arena, "mujoco.sdf.", samples[_i].name, ""));
  mdl_plugin_facts facts = {0};
  ck_assert_ptr_null(plugin->configure(NULL, unset, &facts));
  ck_assert_double_eq_tol(plugin->distance(NULL, facts.parameters, samples[_i].point),
                          samples[_i].distance, 1e-6);
  test_env_free(env);
}

TEST(a_gear_has_teeth_as_wide_as_their_gaps_on_its_pitch_circle) {
  enum { STEPS = 3400 };
  const mdl_plugin *gear = mdl_plugin_find(mdl_builtin_plugins, "mujoco.sdf.gear");
  mdl_plugin_facts facts = {0};
  ck_assert_ptr_null(gear->configure(NULL, (const char *[]){"0.1", "2", "17", "", ""}, &facts));
  int inside = 0;
  int flanks = 0;
  bool before = false;
  for (int i = -1; i < STEPS; i++) {
    const double point[3] = {cos(2 * MDL_PI * i / STEPS), sin(2 * MDL_PI * i / STEPS), 0};
    const bool now = gear->distance(NULL, facts.parameters, point) < 0;
    inside += i >= 0 && now;
    flanks += i >= 0 && now != before;
    before = now;
  }
  ck_assert_int_eq(flanks, 2 * 17);
  ck_assert_double_eq_tol((double)inside / STEPS, 0.5, 0.01);
}

TEST(a_torus_weighs_what_its_volume_does) {
  const mdl_model *m = test_model(SHAPE("torus", "<config key='radius2' value='0.1'/>"));
  ck_assert_double_eq_tol(m->body_mass[1] / (2000 * MDL_PI * MDL_PI * 0.35 * 0.01), 1, 0.002);
}

TEST(an_attribute_must_be_a_number) {
  ASSERT_DIAG(test_errors(SHAPE("nut", "<config key='radius' value='M6'/>")), "plugin",
              "'radius' must be a number", 1);
}
