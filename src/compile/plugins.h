// The plugin instances of a model, for the passes whose elements use them.
#ifndef MDL_COMPILE_PLUGINS_H
#define MDL_COMPILE_PLUGINS_H

#include "compile/compiler.h"
#include "plugin/registry.h"

typedef struct mdl_plugin_instance {
  int32_t id;
  const mdl_element *element;  // holds its configuration
  const char *plugin_name;     // NULL after a mistake
  const mdl_plugin *plugin;    // NULL if the registry does not know it
  const char **values;         // one for each attribute of the plugin
  mdl_plugin_facts facts;
  bool configured;  // the plugin is known, and has accepted the values
  bool used;
} mdl_plugin_instance;

// The instance of a body, geom, mesh, actuator or sensor; NULL if it has none.
const mdl_plugin_instance *mdl_instance_of(const mdl_compiler *c, const mdl_element *element);

// The id of an actuator's instance, or -1. Reports a count of activations that it cannot work with.
int32_t mdl_link_actuator_plugin(const mdl_compiler *c, const mdl_actuator *actuator,
                                 int32_t activations);

// Match the <config> children of an instance with its plugin's attributes, and ask the plugin for
// the facts. False when memory is refused.
bool mdl_configure_instance(const mdl_context *context, mdl_arena *arena,
                            mdl_plugin_instance *instance);

#endif
