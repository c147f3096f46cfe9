// A host's registry: its own plugins and shapes, and the order of the slots.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/linalg.h"
#include "compile/rig.h"
#include "support/allocator.h"

#define BALL(radius, geom)                                                                 \
  "<mujoco><extension><plugin plugin='test.ball'><instance name='i'><config key='radius' " \
  "value='" radius                                                                         \
  "'/></instance></plugin></extension><asset><mesh name='ball'>"                           \
  "<plugin instance='i'/></mesh></asset><worldbody><body><freejoint/>" geom                \
  "</body></worldbody>"                                                                    \
  "</mujoco>"

static const char gauges[] =
    "<mujoco><extension><plugin plugin='test.gauge'/></extension><sensor>"
    "<plugin plugin='test.gauge'/><plugin plugin='test.gauge'/></sensor><keyframe><key/></keyframe>"
    "</mujoco>";

// A ball that rests on the origin.
static const char *configure_ball(void *user, const char *const *values, mdl_plugin_facts *facts) {
  (void)user;
  const double radius = (double)strtol(values[0], NULL, 10);
  facts->parameters[0] = radius;
  facts->bounds[2] = radius;
  mdl_set3(facts->bounds + 3, 1.25 * radius, 1.25 * radius, 1.25 * radius);
  return radius > 0 ? NULL : "the radius is not positive";
}

static double ball_distance(void *user, const double *parameters, const double point[3]) {
  (void)user;
  return mdl_distance3(point, (const double[]){0, 0, parameters[0]}) - parameters[0];
}

static const char *configure_gauge(void *user, const char *const *values, mdl_plugin_facts *facts) {
  (void)values;
  facts->state_size = *(const int32_t *)user;
  facts->sensor_size = 2;
  facts->sensor_stage = MDL_PLUGIN_AFTER_VELOCITY;
  return NULL;
}

static mdl_plugin ball_plugin(const char *name) {
  static const char *const attributes[] = {"radius", NULL};
  return (mdl_plugin){.size = sizeof(mdl_plugin),
                      .name = name,
                      .capabilities = MDL_PLUGIN_SHAPE,
                      .attributes = attributes,
                      .configure = configure_ball,
                      .distance = ball_distance};
}

static mdl_plugin gauge_plugin(int32_t *state_size) {
  return (mdl_plugin){.size = sizeof(mdl_plugin),
                      .name = "test.gauge",
                      .capabilities = MDL_PLUGIN_SENSOR,
                      .configure = configure_gauge,
                      .user = state_size};
}

// NULL on failure. `base` may be NULL.
static mdl_model *load_with(mdl_plugin plugin, const char *xml, const mdl_options *base,
                            mdl_diags *diags) {
  mdl_options options = base ? *base : (mdl_options)MDL_OPTIONS_INIT;
  mdl_plugins *plugins = mdl_plugins_new(base);
  options.plugins = plugins;
  const bool ready = plugins && mdl_plugins_add(plugins, &plugin, diags) &&
                     mdl_plugins_set_order(plugins, (const char *[]){"-"}, 1, diags);
  mdl_model *model =
      ready ? mdl_model_load_memory(xml, strlen(xml), "model.xml", &options, diags) : NULL;
  mdl_plugins_free(plugins);
  return model;
}

TEST(a_hosts_shape_is_meshed_in_its_own_frame) {
  mdl_diags *diags = mdl_diags_new();
  mdl_model *m =
      load_with(ball_plugin("test.ball"),
                BALL("2", "<geom type='sdf' mesh='ball' density='1'><plugin instance='i'/></geom>"),
                NULL, diags);
  ASSERT_OK(diags, m);
  ASSERT_VALUES(m->plugin, 9);
  ASSERT_VALUES(m->geom_plugin, 0);
  ASSERT_VALUES(m->mesh_pos, 0, 0, 0);
  ck_assert_int_eq(m->noct, 0);
  ck_assert_double_eq_tol(m->body_mass[1], 32 * MDL_PI / 3, 0.05);
  double worst = 0;
  for (const float *v = m->mesh_vert; v < m->mesh_vert + 3 * m->nmeshvert; v += 3) {
    worst = fmax(worst, fabs(ball_distance(NULL, (double[]){2}, (double[]){v[0], v[1], v[2]})));
  }
  ck_assert_double_lt(worst, 1e-3);
  mdl_model_free(m);
  mdl_diags_free(diags);
}

TEST(a_primitive_can_be_fitted_to_a_hosts_shape) {
  mdl_model *m =
      load_with(ball_plugin("test.ball"), BALL("2", "<geom type='box' mesh='ball'/>"), NULL, NULL);
  ck_assert_ptr_nonnull(m);
  // The box with a ball's inertia.
  ck_assert_double_eq_tol(m->geom_size[0], 2 * sqrt(0.6), 0.005);
  mdl_model_free(m);
}

TEST(a_hosts_sensor_gives_its_sizes_and_stage) {
  int32_t state_size = 3;
  mdl_model *m = load_with(gauge_plugin(&state_size), gauges, NULL, NULL);
  ck_assert_ptr_nonnull(m);
  ASSERT_VALUES(m->plugin_stateadr, 0, 3);
  ASSERT_VALUES(m->plugin_attradr, 0, 1);
  ASSERT_VALUES(m->sensor_adr, 0, 2);
  ASSERT_VALUES(m->sensor_needstage, MDL_STAGE_VEL);
  ck_assert_int_eq(m->npluginstate, 6);
  mdl_model_free(m);
}

TEST(a_plugins_complaint_or_nonsense_is_reported) {
  mdl_diags *diags = mdl_diags_new();
  int32_t state_size = -1;
  ck_assert_ptr_null(
      load_with(ball_plugin("test.ball"), BALL("0", "<geom size='1'/>"), NULL, diags));
  ASSERT_DIAG(diags, "plugin", "the radius is not positive", 1);
  ASSERT_DIAG_COUNT(diags, 1);
  ck_assert_ptr_null(load_with(gauge_plugin(&state_size), gauges, NULL, diags));
  ASSERT_DIAG(diags, "plugin", "negative size", 1);
  mdl_diags_free(diags);
}

TEST(the_order_lists_some_plugins_and_the_rest_follow) {
  static const char *const expected[] = {"mujoco.sdf.torus", "-", "mujoco.pid",
                                         "mujoco.elasticity.cable"};
  mdl_plugins *plugins = mdl_plugins_new(NULL);
  const mdl_plugin torus = ball_plugin("mujoco.sdf.torus");
  ck_assert(mdl_plugins_set_order(plugins, (const char *[]){"torus", "-", "mujoco.pid"}, 3, NULL));
  ck_assert(mdl_plugins_add(plugins, &torus, NULL));
  for (size_t slot = 0; slot < MDL_COUNT_OF(expected); slot++) {
    ck_assert_str_eq(mdl_plugins_name(plugins, slot), expected[slot]);
  }
  ck_assert_str_eq(mdl_plugins_name(plugins, 8), mdl_plugins_name(NULL, 7));
  ck_assert_ptr_null(mdl_plugins_name(plugins, 9));
  mdl_plugins_free(plugins);
}

TEST(a_refused_change_changes_nothing) {
  mdl_diags *diags = mdl_diags_new();
  mdl_plugins *plugins = mdl_plugins_new(NULL);
  const mdl_plugin namesake = ball_plugin("test.nut");
  const mdl_plugin nameless = MDL_PLUGIN_INIT;
  ck_assert(mdl_plugins_add(plugins, &namesake, diags));
  ck_assert(!mdl_plugins_add(plugins, &nameless, diags));
  ck_assert(!mdl_plugins_add(NULL, &namesake, diags));
  ck_assert(!mdl_plugins_set_order(plugins, (const char *[]){"gear", "nut"}, 2, diags));
  ck_assert(!mdl_plugins_set_order(plugins, (const char *[]){"gear", "gear"}, 2, diags));
  ck_assert(!mdl_plugins_set_order(plugins, (const char *[]){"gear", "cog"}, 2, diags));
  ASSERT_DIAG(diags, "usage", "needs a name", 0);
  ASSERT_DIAG(diags, "usage", "cannot change", 0);
  ASSERT_DIAG(diags, "plugin", "could be 'mujoco.sdf.nut' or 'test.nut'", 0);
  ASSERT_DIAG(diags, "plugin", "twice", 0);
  ASSERT_DIAG(diags, "plugin", "unknown plugin, 'cog'", 0);
  ck_assert_str_eq(mdl_plugins_name(plugins, 0), "mujoco.pid");
  mdl_plugins_free(plugins);
  mdl_diags_free(diags);
}

static bool load_gauges(const mdl_options *options, void *user) {
  mdl_model *model = load_with(gauge_plugin(user), gauges, options, NULL);
  const bool ok = model != NULL;
  mdl_model_free(model);
  return ok;
}

TEST(any_allocation_may_be_refused) {
  int32_t state_size = 1;
  test_each_allocation(load_gauges, &state_size);
}
