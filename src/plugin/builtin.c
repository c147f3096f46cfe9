// The facts about MuJoCo's own plugins.
#include <math.h>

#include "plugin/numbers.h"
#include "plugin/registry.h"
#include "plugin/shapes.h"

enum { PID_KP, PID_KI, PID_KD, PID_IMAX, PID_SLEWMAX };
enum { CABLE_TWIST, CABLE_BEND };
enum { GRID_CHANNELS, GRID_SIZE, GRID_FOV, GRID_GAMMA };
enum { MAX_CHANNELS = 6, MAX_HORIZONTAL_FOV = 180, MAX_VERTICAL_FOV = 90 };

// The number that a text starts with, or 0.
static double leading_number(const char *text) {
  double number = 0;
  mdl_plugin_numbers(text, &number, 1);
  return number;
}

static bool is_number_or_empty(const char *text) {
  double number = 0;
  return mdl_plugin_numbers(text, &number, 1) >= 0;
}

static const char *configure_pid(void *user, const char *const *values, mdl_plugin_facts *facts) {
  (void)user;
  const double ki = leading_number(values[PID_KI]);
  facts->activations = (ki != 0) + (*values[PID_SLEWMAX] != '\0');
  if (ki != 0 && leading_number(values[PID_IMAX]) / ki < 0) {
    return "'imax' and 'ki' must have the same sign";
  }
  return leading_number(values[PID_SLEWMAX]) < 0 ? "'slewmax' cannot be negative" : NULL;
}

static const char *configure_cable(void *user, const char *const *values, mdl_plugin_facts *facts) {
  (void)user;
  (void)facts;
  const bool valid =
      is_number_or_empty(values[CABLE_TWIST]) && is_number_or_empty(values[CABLE_BEND]);
  return valid ? NULL : "'twist' and 'bend' must be numbers";
}

static const char *configure_touch_grid(void *user, const char *const *values,
                                        mdl_plugin_facts *facts) {
  (void)user;
  const double channels = trunc(leading_number(values[GRID_CHANNELS]));
  const double gamma = leading_number(values[GRID_GAMMA]);
  double size[2] = {0};
  double fov[2] = {0};
  if (!is_number_or_empty(values[GRID_CHANNELS]) || !(channels >= 0 && channels <= MAX_CHANNELS)) {
    return "'nchannel' must be a number from 1 to 6";
  }
  if (!is_number_or_empty(values[GRID_GAMMA]) || gamma < 0 || gamma > 1) {
    return "'gamma' must be a number from 0 to 1";
  }
  if (mdl_plugin_numbers(values[GRID_SIZE], size, 2) != 2 || !(size[0] >= 1 && size[1] >= 1)) {
    return "'size' must be two positive numbers: the columns and rows of the grid";
  }
  if (mdl_plugin_numbers(values[GRID_FOV], fov, 2) != 2 || !(fov[0] > 0 && fov[1] > 0) ||
      fov[0] > MAX_HORIZONTAL_FOV || fov[1] > MAX_VERTICAL_FOV) {
    return "'fov' must be two positive angles, of at most 180 and 90 degrees";
  }
  const double count = fmax(channels, 1) * trunc(size[0]) * trunc(size[1]);
  if (count > INT32_MAX) {
    return "'size' gives more values than a binary can address";
  }
  facts->sensor_size = (int32_t)count;
  facts->sensor_stage = MDL_PLUGIN_AFTER_ACCELERATION;
  return NULL;
}

bool mdl_plugin_is_cable(const mdl_plugin *plugin) {
  return plugin && plugin->configure == configure_cable;
}

bool mdl_plugin_is_touch_grid(const mdl_plugin *plugin) {
  return plugin && plugin->configure == configure_touch_grid;
}

#define PLUGIN(plugin_name, capability, function, ...)                               \
  {                                                                                  \
    .size = sizeof(mdl_plugin), .name = (plugin_name), .capabilities = (capability), \
    .attributes = (const char *const[]){__VA_ARGS__, NULL}, .configure = (function)  \
  }

#define SHAPE(plugin_name, function, distance_function, ...)                             \
  {                                                                                      \
    .size = sizeof(mdl_plugin), .name = (plugin_name), .capabilities = MDL_PLUGIN_SHAPE, \
    .attributes = (const char *const[]){__VA_ARGS__, NULL}, .configure = (function),     \
    .distance = (distance_function)                                                      \
  }

// In the order in which their libraries register them, when those are loaded alphabetically.
static const mdl_plugin builtins[] = {
    PLUGIN("mujoco.pid", MDL_PLUGIN_ACTUATOR, configure_pid, "kp", "ki", "kd", "imax", "slewmax"),
    PLUGIN("mujoco.elasticity.cable", MDL_PLUGIN_PASSIVE, configure_cable, "twist", "bend", "flat",
           "vmax"),
    SHAPE("mujoco.sdf.bolt", mdl_configure_fastener, mdl_bolt_distance, "radius"),
    SHAPE("mujoco.sdf.bowl", mdl_configure_bowl, mdl_bowl_distance, "height", "radius",
          "thickness"),
    SHAPE("mujoco.sdf.gear", mdl_configure_gear, mdl_gear_distance, "alpha", "diameter", "teeth",
          "thickness", "innerdiameter"),
    SHAPE("mujoco.sdf.nut", mdl_configure_fastener, mdl_nut_distance, "radius"),
    SHAPE("mujoco.sdf.torus", mdl_configure_torus, mdl_torus_distance, "radius1", "radius2"),
    PLUGIN("mujoco.sensor.touch_grid", MDL_PLUGIN_SENSOR, configure_touch_grid, "nchannel", "size",
           "fov", "gamma"),
};

const mdl_plugin_table mdl_builtin_plugins = {builtins, MDL_COUNT_OF(builtins)};
