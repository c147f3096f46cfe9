// What compiling needs to know about MuJoCo's engine plugins. Reading and saving need nothing.
//
// A binary refers to a plugin by its slot: the position at which the simulator loads it. Without a
// registry in mdl_options, the slots are those of MuJoCo's own plugins, loaded alphabetically:
// pid, cable, bolt, bowl, gear, nut, torus, touch_grid.
#ifndef LIBMODEL_PLUGINS_H
#define LIBMODEL_PLUGINS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "diagnostics.h"
#include "export.h"
#include "options.h"

// The elements that can use a plugin.
typedef enum mdl_plugin_capability {
  MDL_PLUGIN_ACTUATOR = 1 << 0,
  MDL_PLUGIN_SENSOR = 1 << 1,
  MDL_PLUGIN_PASSIVE = 1 << 2,  // bodies
  MDL_PLUGIN_SHAPE = 1 << 3,    // geoms and meshes
} mdl_plugin_capability;

// The part of a step after which a sensor is computed.
typedef enum mdl_plugin_stage {
  MDL_PLUGIN_AFTER_POSITION = 1,
  MDL_PLUGIN_AFTER_VELOCITY = 2,
  MDL_PLUGIN_AFTER_ACCELERATION = 3,
} mdl_plugin_stage;

enum { MDL_PLUGIN_PARAMETERS = 32 };

// What follows from the configuration of one instance. Later versions may add members at the end.
typedef struct mdl_plugin_facts {
  int32_t state_size;             // numbers of state; starts as 0
  int32_t sensor_size;            // values of each of its sensors; starts as 0
  mdl_plugin_stage sensor_stage;  // starts as MDL_PLUGIN_AFTER_POSITION
  // Starts as -1. If set, the instance must drive an actuator, and each of those must have this
  // many activations besides the one of an integrator or filter.
  int32_t activations;
  double bounds[6];                          // centre and half sizes of a box around its shape
  double parameters[MDL_PLUGIN_PARAMETERS];  // for `distance`
} mdl_plugin_facts;

// Start from MDL_PLUGIN_INIT. The functions may be called from several threads at once.
typedef struct mdl_plugin {
  size_t size;                    // of this struct, so that it can grow
  const char *name;               // such as "mujoco.pid"
  uint32_t capabilities;          // mdl_plugin_capability bits
  const char *const *attributes;  // its configuration keys in the plugin's own order, then NULL
  // Fill `facts` from the value of each attribute, which is "" if the model gives none. Return
  // NULL, or a lasting sentence on what is wrong. May be NULL if the starting facts hold.
  const char *(*configure)(void *user, const char *const *values, mdl_plugin_facts *facts);
  // The signed distance from `point` to the shape, negative inside. Without it, a mesh that the
  // plugin generates can be checked and saved, but not compiled.
  double (*distance)(void *user, const double *parameters, const double point[3]);
  void *user;
} mdl_plugin;

#define MDL_PLUGIN_INIT MDL_SIZED_INIT(mdl_plugin)

// A registry that starts with MuJoCo's own plugins; NULL when memory is refused. Of `options`,
// which may be NULL, it uses the allocator. Any number of compilations may share a registry while
// nothing changes it.
MDL_API mdl_plugins *mdl_plugins_new(const mdl_options *options);

// Accepts NULL.
MDL_API void mdl_plugins_free(mdl_plugins *plugins);

// Copy `plugin` and its strings into the next slot, or over the plugin that has its name.
MDL_API bool mdl_plugins_add(mdl_plugins *plugins, const mdl_plugin *plugin, mdl_diags *diags);

// Give the first slots to these plugins; the others follow in their present order. A name may be
// cut to what follows its last dot, and "-" stands for a plugin that the registry does not know.
// A failure changes nothing.
MDL_API bool mdl_plugins_set_order(mdl_plugins *plugins, const char *const *names, size_t count,
                                   mdl_diags *diags);

// The name in a slot: "-" for one that is only reserved, NULL beyond the last. `plugins` may be
// NULL, as in mdl_options.
MDL_API const char *mdl_plugins_name(const mdl_plugins *plugins, size_t slot);

#endif
