// The public functions that make and change a registry of plugins.
#include <string.h>

#include "api/call.h"
#include "model/model.h"
#include "plugin/registry.h"

mdl_plugins *mdl_plugins_new(const mdl_options *options) {
  const mdl_options resolved = mdl_options_resolve(options);
  mdl_heap heap;
  mdl_heap_init(&heap, resolved.allocator, UINT64_MAX);
  mdl_plugins *plugins = mdl_heap_array(&heap, 1, sizeof *plugins);
  if (plugins) {
    mdl_heap_copy(&plugins->heap, &heap);
    plugins->arena.heap = &plugins->heap;
    plugins->table = mdl_builtin_plugins;
  }
  return plugins;
}

void mdl_plugins_free(mdl_plugins *plugins) {
  if (!plugins) {
    return;
  }
  mdl_arena_free(&plugins->arena);
  mdl_heap heap;
  mdl_heap_copy(&heap, &plugins->heap);
  mdl_heap_free(&heap, plugins);
}

const char *mdl_plugins_name(const mdl_plugins *plugins, size_t slot) {
  const mdl_plugin_table table = mdl_plugin_table_of(plugins);
  return slot < table.count ? table.slots[slot].name : NULL;
}

static bool begin_change(mdl_call *call, mdl_plugins *plugins, mdl_diags *diags) {
  if (!mdl_call_begin(call, NULL, diags)) {
    return false;
  }
  if (!plugins) {
    return mdl_call_end(
        call, mdl_report(call->context.diags, MDL_E_USAGE, (mdl_loc){0},
                         "the built-in registry cannot change; make one with mdl_plugins_new"));
  }
  call->context.heap = &plugins->heap;
  return true;
}

static bool copy_strings(mdl_arena *arena, mdl_plugin *plugin) {
  const size_t count = mdl_plugin_attribute_count(plugin);
  const char **attributes = MDL_NEW(arena, const char *, count + 1);
  for (size_t i = 0; attributes && i < count; i++) {
    attributes[i] = mdl_arena_string(arena, plugin->attributes[i]);
    if (!attributes[i]) {
      return false;
    }
  }
  plugin->attributes = attributes;
  plugin->name = attributes ? mdl_arena_string(arena, plugin->name) : NULL;
  return plugin->name != NULL;
}

static bool add_plugin(mdl_plugins *plugins, const mdl_plugin *given, mdl_diags *diags) {
  mdl_plugin plugin = {0};
  if (given) {
    memcpy(&plugin, given,
           given->size && given->size < sizeof plugin ? given->size : sizeof plugin);
  }
  if (!plugin.name || !*plugin.name || strcmp(plugin.name, MDL_RESERVED_SLOT) == 0) {
    return mdl_report(diags, MDL_E_USAGE, (mdl_loc){0}, "a plugin needs a name");
  }
  const mdl_plugin_table old = plugins->table;
  const mdl_plugin *replaced = mdl_plugin_find(old, plugin.name);
  mdl_plugin *slots = MDL_NEW(&plugins->arena, mdl_plugin, old.count + 1);
  if (!slots || !copy_strings(&plugins->arena, &plugin)) {
    return false;
  }
  memcpy(slots, old.slots, old.count * sizeof *slots);
  slots[replaced ? (size_t)(replaced - old.slots) : old.count] = plugin;
  plugins->table = (mdl_plugin_table){slots, old.count + !replaced};
  return true;
}

bool mdl_plugins_add(mdl_plugins *plugins, const mdl_plugin *plugin, mdl_diags *diags) {
  mdl_call call;
  return begin_change(&call, plugins, diags) &&
         mdl_call_end(&call, add_plugin(plugins, plugin, call.context.diags));
}

// The one plugin with this name, whole or after its last dot. NULL after a report.
static const mdl_plugin *find_by_any_name(mdl_plugin_table table, const char *name,
                                          mdl_diags *diags) {
  const mdl_plugin *whole = mdl_plugin_find(table, name);
  const mdl_plugin *found = whole;
  for (size_t slot = 0; !whole && slot < table.count; slot++) {
    const char *dot = strrchr(table.slots[slot].name, '.');
    if (!dot || strcmp(dot + 1, name) != 0) {
      continue;
    }
    if (found) {
      mdl_report(diags, MDL_E_PLUGIN, (mdl_loc){0}, "'%s' could be '%s' or '%s'", name, found->name,
                 table.slots[slot].name);
      return NULL;
    }
    found = &table.slots[slot];
  }
  if (!found) {
    mdl_report(diags, MDL_E_PLUGIN, (mdl_loc){0}, "the order names an unknown plugin, '%s'", name);
    mdl_hint(diags, "write '" MDL_RESERVED_SLOT "' for a plugin that only takes up a slot");
  }
  return found;
}

static bool set_order(mdl_plugins *plugins, const char *const *names, size_t count,
                      mdl_diags *diags) {
  const mdl_plugin_table old = plugins->table;
  mdl_plugin *slots = MDL_NEW(&plugins->arena, mdl_plugin, count + old.count);
  if (!slots) {
    return false;
  }
  mdl_plugin_table table = {.slots = slots};
  for (; table.count < count; table.count++) {
    static const mdl_plugin reserved = {.name = MDL_RESERVED_SLOT};
    const char *name = names && names[table.count] ? names[table.count] : "";
    const mdl_plugin *plugin =
        strcmp(name, reserved.name) == 0 ? &reserved : find_by_any_name(old, name, diags);
    if (!plugin) {
      return false;
    }
    if (mdl_plugin_find(table, plugin->name)) {
      return mdl_report(diags, MDL_E_PLUGIN, (mdl_loc){0}, "the order names '%s' twice",
                        plugin->name);
    }
    slots[table.count] = *plugin;
  }
  for (size_t slot = 0; slot < old.count; slot++) {
    const char *name = old.slots[slot].name;
    if (strcmp(name, MDL_RESERVED_SLOT) != 0 && !mdl_plugin_find(table, name)) {
      slots[table.count++] = old.slots[slot];
    }
  }
  plugins->table = table;
  return true;
}

bool mdl_plugins_set_order(mdl_plugins *plugins, const char *const *names, size_t count,
                           mdl_diags *diags) {
  mdl_call call;
  return begin_change(&call, plugins, diags) &&
         mdl_call_end(&call, set_order(plugins, names, count, call.context.diags));
}
