// Looks plugins up.
#include "plugin/registry.h"

#include <string.h>

#include "base/names.h"
#include "base/rules.h"
#include "base/spelling.h"

const mdl_plugin *mdl_plugin_find(mdl_plugin_table table, const char *name) {
  for (size_t slot = 0; strcmp(name, MDL_RESERVED_SLOT) != 0 && slot < table.count; slot++) {
    if (strcmp(table.slots[slot].name, name) == 0) {
      return &table.slots[slot];
    }
  }
  return NULL;
}

int32_t mdl_plugin_slot(mdl_plugin_table table, const mdl_plugin *plugin, mdl_release release) {
  static const struct {
    mdl_rule_id rule;
    const char *after;
  } removed[] = {{MDL_RULE_SHELL_PLUGIN, "mujoco.elasticity.cable"},
                 {MDL_RULE_SDFLIB_PLUGIN, "mujoco.sdf.torus"}};
  int32_t slot = (int32_t)(plugin - table.slots);
  for (size_t i = 0; table.slots == mdl_builtin_plugins.slots && i < MDL_COUNT_OF(removed); i++) {
    slot +=
        mdl_holds_in(release, removed[i].rule) && plugin > mdl_plugin_find(table, removed[i].after);
  }
  return slot;
}

const char *mdl_plugin_nearest(mdl_plugin_table table, const char *name) {
  mdl_spelling spelling = {.word = name};
  for (size_t slot = 0; slot < table.count; slot++) {
    mdl_spelling_offer(&spelling, table.slots[slot].name);
  }
  return spelling.best;
}

size_t mdl_plugin_attribute_count(const mdl_plugin *plugin) {
  size_t count = 0;
  while (plugin->attributes && plugin->attributes[count]) {
    count++;
  }
  return count;
}
