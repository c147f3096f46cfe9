// The plugins that a compilation knows, by slot.
#ifndef MDL_PLUGIN_REGISTRY_H
#define MDL_PLUGIN_REGISTRY_H

#include "base/arena.h"
#include "libmodel/plugins.h"
#include "libmodel/releases.h"

typedef struct mdl_plugin_table {
  const mdl_plugin *slots;
  size_t count;
} mdl_plugin_table;

struct mdl_plugins {
  mdl_heap heap;
  mdl_arena arena;
  mdl_plugin_table table;
};

// MuJoCo's own plugins.
extern const mdl_plugin_table mdl_builtin_plugins;

// The name of a slot that is reserved for a plugin of which nothing is known.
#define MDL_RESERVED_SLOT "-"

static inline mdl_plugin_table mdl_plugin_table_of(const mdl_plugins *plugins) {
  return plugins ? plugins->table : mdl_builtin_plugins;
}

// NULL if there is none.
const mdl_plugin *mdl_plugin_find(mdl_plugin_table table, const char *name);

// The slot of a plugin of the table. Among MuJoCo's own, it allows for those that only `release`
// has.
int32_t mdl_plugin_slot(mdl_plugin_table table, const mdl_plugin *plugin, mdl_release release);

// The name in the table closest to a misspelt one, or NULL if none is close.
const char *mdl_plugin_nearest(mdl_plugin_table table, const char *name);

size_t mdl_plugin_attribute_count(const mdl_plugin *plugin);

// Two of MuJoCo's plugins ask more of a model than their facts say. Both accept NULL.
bool mdl_plugin_is_cable(const mdl_plugin *plugin);
bool mdl_plugin_is_touch_grid(const mdl_plugin *plugin);

#endif
