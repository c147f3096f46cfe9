// Looks plugins up.
#include "plugin/registry.h"

#include <string.h>

#include "base/names.h"
#include "base/spelling.h"

const mdl_plugin *mdl_plugin_find(mdl_plugin_table table, const char *name) {
  for (size_t slot = 0; strcmp(name, MDL_RESERVED_SLOT) != 0 && slot < table.count; slot++) {
    if (strcmp(table.slots[slot].name, name) == 0) {
      return &table.slots[slot];
    }
  }
  return NULL;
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
