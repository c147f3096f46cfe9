// Plugin instances. One with a name is declared; one without is configured where it is used.
#include <string.h>

#include "decompile/decompiler.h"
#include "plugin/registry.h"

// NULL if the registry knows nothing of the instance's slot.
static const mdl_plugin *plugin_of(const mdl_decompiler *self, int32_t id) {
  const mdl_plugin_table table = mdl_plugin_table_of(self->context->options->plugins);
  const int32_t slot = id < 0 ? -1 : self->model->plugin[id];
  const mdl_plugin *plugin = slot >= 0 && (size_t)slot < table.count ? &table.slots[slot] : NULL;
  return plugin && plugin->capabilities ? plugin : NULL;
}

// The values follow each other in the plugin's own order, each terminated.
static void configure(mdl_decompiler *self, mdl_element *element, int32_t id) {
  const mdl_model *m = self->model;
  const mdl_plugin *plugin = plugin_of(self, id);
  const int64_t end = id + 1 < m->nplugin ? m->plugin_attradr[id + 1] : m->npluginattr;
  int64_t at = m->plugin_attradr[id];
  for (size_t i = 0; i < mdl_plugin_attribute_count(plugin) && at < end; i++) {
    const size_t length = strnlen(m->plugin_attr + at, (size_t)(end - at));
    mdl_config *config = length ? mdl_add_element(self, element, MDL_TAG_CONFIG) : NULL;
    if (config) {
      config->key = plugin->attributes[i];
      config->value = mdl_arena_text(self->arena, m->plugin_attr + at, length);
    }
    at += (int64_t)length + 1;
  }
}

static mdl_element *declaration_of(mdl_decompiler *self, const mdl_plugin *plugin) {
  mdl_element *extension = self->spec->root->extension;
  MDL_EACH_CHILD (mdl_plugin_declaration, known, extension, MDL_TAG_PLUGIN_DECLARATION) {
    if (known->plugin == plugin->name) {
      return &known->base;
    }
  }
  mdl_plugin_declaration *made = mdl_add_element(self, extension, MDL_TAG_PLUGIN_DECLARATION);
  if (made) {
    made->plugin = plugin->name;
  }
  return (mdl_element *)made;
}

void mdl_recover_plugins(mdl_decompiler *self) {
  for (int32_t id = 0; id < self->model->nplugin; id++) {
    const mdl_plugin *plugin = plugin_of(self, id);
    if (!plugin) {
      mdl_report(self->context->diags, MDL_E_PLUGIN, (mdl_loc){0},
                 "the binary uses the plugin in slot %d, which is not in the registry",
                 (int)self->model->plugin[id]);
      mdl_hint(self->context->diags,
               "give the order of the plugins that made it with --plugin-order");
      continue;
    }
    mdl_element *declaration = declaration_of(self, plugin);
    const char *name = mdl_name_in(self, MDL_OBJ_PLUGIN, id);
    mdl_element *instance =
        declaration && name ? mdl_add_element(self, declaration, MDL_TAG_INSTANCE) : NULL;
    if (instance) {
      instance->name = name;
      configure(self, instance, id);
    }
  }
}

void mdl_use_plugin(mdl_decompiler *self, mdl_element *user, int32_t id, const char **plugin,
                    const char **instance) {
  if (!plugin_of(self, id)) {
    return;
  }
  *instance = mdl_name_in(self, MDL_OBJ_PLUGIN, id);
  if (!*instance) {
    *plugin = plugin_of(self, id)->name;
    configure(self, user, id);
  }
}

void mdl_add_plugin_child(mdl_decompiler *self, mdl_element *user, int32_t id) {
  mdl_plugin_use *use = id < 0 ? NULL : mdl_add_element(self, user, MDL_TAG_PLUGIN);
  if (use) {
    mdl_use_plugin(self, &use->base, id, &use->plugin, &use->instance);
  }
}
