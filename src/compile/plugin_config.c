// Turns the configuration of a plugin instance into values and facts.
#include <string.h>

#include "base/spelling.h"
#include "compile/plugins.h"

static void report_unknown_key(const mdl_context *context, const mdl_plugin *plugin,
                               const mdl_config *config) {
  if (!mdl_report_at(context, &config->base, &config->key, MDL_E_PLUGIN,
                     "plugin '%s' has no setting '%s'", plugin->name, config->key)) {
    return;
  }
  mdl_spelling spelling = {.word = config->key};
  for (size_t i = 0; plugin->attributes[i]; i++) {
    mdl_spelling_offer(&spelling, plugin->attributes[i]);
  }
  if (spelling.best) {
    mdl_hint(context->diags, "did you mean '%s'?", spelling.best);
  }
}

static void store_value(const mdl_context *context, const mdl_plugin_instance *instance,
                        const mdl_config *config) {
  for (size_t i = 0; instance->plugin->attributes[i]; i++) {
    if (strcmp(instance->plugin->attributes[i], config->key) == 0) {
      instance->values[i] = config->value ? config->value : "";
      return;
    }
  }
  report_unknown_key(context, instance->plugin, config);
}

static bool gather_values(const mdl_context *context, mdl_arena *arena,
                          mdl_plugin_instance *instance) {
  const size_t count = instance->plugin ? mdl_plugin_attribute_count(instance->plugin) : 0;
  instance->values = MDL_NEW(arena, const char *, count);
  if (!instance->values) {
    return false;
  }
  for (size_t i = 0; i < count; i++) {
    instance->values[i] = "";
  }
  mdl_names keys = {0};
  MDL_EACH_CHILD (mdl_config, config, instance->element, MDL_TAG_CONFIG) {
    const mdl_config *first = mdl_names_add(&keys, arena, config->key ? config->key : "", config);
    if (!first) {
      return false;
    }
    if (!config->key) {
      mdl_report_at(context, &config->base, &config->key, MDL_E_MISSING, "'key' cannot be empty");
    } else if (first != config) {
      if (mdl_report_at(context, &config->base, &config->key, MDL_E_DUPLICATE_NAME,
                        "'%s' is configured twice", config->key)) {
        mdl_note_at(context->diags, first->base.loc, "the first is here");
      }
    } else if (instance->plugin) {
      store_value(context, instance, config);
    }
  }
  return true;
}

static const char *ask_plugin(mdl_plugin_instance *instance) {
  const mdl_plugin *plugin = instance->plugin;
  const mdl_plugin_facts *facts = &instance->facts;
  const char *complaint = plugin->configure
                              ? plugin->configure(plugin->user, instance->values, &instance->facts)
                              : NULL;
  const bool possible = facts->state_size >= 0 && facts->sensor_size >= 0 &&
                        facts->sensor_stage >= MDL_PLUGIN_AFTER_POSITION &&
                        facts->sensor_stage <= MDL_PLUGIN_AFTER_ACCELERATION;
  return complaint || possible ? complaint : "it gives a negative size or an unknown stage";
}

bool mdl_configure_instance(const mdl_context *context, mdl_arena *arena,
                            mdl_plugin_instance *instance) {
  static const mdl_plugin_facts initial = {.sensor_stage = MDL_PLUGIN_AFTER_POSITION,
                                           .activations = -1};
  const size_t errors = mdl_diags_errors(context->diags);
  instance->facts = initial;
  if (!gather_values(context, arena, instance)) {
    return false;
  }
  if (!instance->plugin || mdl_diags_errors(context->diags) != errors) {
    return true;
  }
  const char *complaint = ask_plugin(instance);
  if (complaint) {
    mdl_report_at(context, instance->element, NULL, MDL_E_PLUGIN,
                  "plugin '%s' refuses this configuration: %s", instance->plugin->name, complaint);
    instance->facts = initial;
  }
  instance->configured = !complaint;
  return true;
}
