// Numbers the plugin instances, and links elements to them.
//
// Declared instances come first. Those that are configured in place follow in the order in which
// MuJoCo reads a canonical file, so ids depend on the lowered spec alone and survive a save.
#include "compile/plugins.h"

#include "base/spelling.h"
#include "compile/checks.h"
#include "compile/passes.h"

typedef struct mdl_compiled_plugins {
  mdl_names declared;
  MDL_VECTOR(mdl_plugin_instance *) instances;
  mdl_plugin_instance **users[MDL_OBJ_COUNT];  // by index in the spec; NULL if a kind has none
} compiled_plugins;

// How an element asks for a plugin.
typedef struct request {
  const mdl_element *user;
  const mdl_element *element;  // has the two members, and the configuration
  const char *const *plugin;
  const char *const *instance;
  mdl_plugin_capability capability;
} request;

static mdl_plugin_table known_plugins(const mdl_compiler *c) {
  return mdl_plugin_table_of(c->context->options->plugins);
}

static mdl_plugin_instance *add_instance(mdl_compiler *c, const mdl_element *element,
                                         const char *plugin_name) {
  mdl_plugin_instance *instance = MDL_NEW(&c->arena, mdl_plugin_instance, 1);
  if (!instance) {
    return NULL;
  }
  instance->id = (int32_t)c->plugins->instances.count;
  instance->element = element;
  instance->plugin_name = plugin_name;
  instance->plugin = plugin_name ? mdl_plugin_find(known_plugins(c), plugin_name) : NULL;
  const bool ok = MDL_PUSH(&c->arena, &c->plugins->instances, instance) &&
                  mdl_configure_instance(c->context, &c->arena, instance);
  return ok ? instance : NULL;
}

static void check_known(const mdl_compiler *c, const mdl_plugin_declaration *declaration) {
  const char *name = declaration->plugin;
  if (c->goal != MDL_GOAL_MODEL || mdl_plugin_find(known_plugins(c), name) ||
      !mdl_report_at(c->context, &declaration->base, &declaration->plugin, MDL_E_PLUGIN,
                     "plugin '%s' is not in the registry, so no binary can refer to it", name)) {
    return;
  }
  const char *nearest = mdl_plugin_nearest(known_plugins(c), name);
  if (nearest) {
    mdl_hint(c->context->diags, "did you mean '%s'?", nearest);
  } else {
    mdl_hint(c->context->diags,
             "the model can still be checked and saved; to compile it, "
             "register the plugin with mdl_plugins_add");
  }
}

static bool add_declarations(mdl_compiler *c) {
  MDL_EACH_CHILD (mdl_plugin_declaration, declaration, c->spec->root->extension,
                  MDL_TAG_PLUGIN_DECLARATION) {
    if (declaration->plugin) {
      check_known(c, declaration);
      if (!mdl_names_add(&c->plugins->declared, &c->arena, declaration->plugin, declaration)) {
        return false;
      }
    } else {
      mdl_report_at(c->context, &declaration->base, &declaration->plugin, MDL_E_MISSING,
                    "'plugin' cannot be empty");
    }
    for (const mdl_element *child = declaration->base.first_child; child; child = child->next) {
      if (!add_instance(c, child, declaration->plugin)) {
        return false;
      }
    }
  }
  return true;
}

static void check_declared(const mdl_compiler *c, const request *r) {
  const char *name = *r->plugin;
  if (!name || mdl_names_find(&c->plugins->declared, name) ||
      !mdl_report_at(c->context, r->element, r->plugin, MDL_E_PLUGIN, "plugin '%s' is not declared",
                     name)) {
    return;
  }
  const char *nearest = mdl_suggest_name(c->context->diags, &c->plugins->declared, name);
  if (nearest) {
    mdl_hint(c->context->diags, "did you mean '%s'?", nearest);
  } else {
    mdl_hint(c->context->diags, "add <plugin plugin=\"%s\"/> to <extension>", name);
  }
}

// NULL after a report.
static mdl_plugin_instance *find_shared(const mdl_compiler *c, const request *r) {
  const int32_t id = mdl_resolve_id(c, r->element, MDL_OBJ_PLUGIN, r->instance);
  if (id < 0) {
    return NULL;
  }
  mdl_plugin_instance *instance = c->plugins->instances.items[id];
  if (*r->plugin && instance->plugin_name && strcmp(*r->plugin, instance->plugin_name) != 0) {
    mdl_report_at(c->context, r->element, r->plugin, MDL_E_CONFLICT,
                  "instance '%s' belongs to plugin '%s', not to '%s'", *r->instance,
                  instance->plugin_name, *r->plugin);
  }
  if (r->element->first_child) {
    mdl_report_at(c->context, r->element->first_child, NULL, MDL_W_SURPRISE,
                  "this configuration has no effect: instance '%s' has its own", *r->instance);
  }
  return instance;
}

static bool link_user(mdl_compiler *c, const request *r, mdl_plugin_instance *instance) {
  const mdl_object kind = r->user->tag->kind;
  mdl_plugin_instance ***users = &c->plugins->users[kind];
  if (!*users) {
    *users = MDL_NEW(&c->arena, mdl_plugin_instance *, mdl_spec_count(c->spec, kind));
    if (!*users) {
      return false;
    }
  }
  if ((*users)[r->user->index]) {
    mdl_report_at(c->context, r->element, NULL, MDL_W_SURPRISE,
                  "%s has several plugins, of which only the %s one counts",
                  mdl_describe(r->user).text, kind == MDL_OBJ_BODY ? "last" : "first");
    if (kind != MDL_OBJ_BODY) {
      return true;
    }
  }
  if (instance->plugin && !(instance->plugin->capabilities & r->capability)) {
    mdl_report_at(c->context, r->element, *r->plugin ? r->plugin : r->instance, MDL_E_PLUGIN,
                  "plugin '%s' cannot be used by %s", instance->plugin_name,
                  mdl_describe(r->user).text);
  }
  (*users)[r->user->index] = instance;
  instance->used = true;
  return true;
}

static bool serve(mdl_compiler *c, const request *r) {
  if (*r->instance) {
    mdl_plugin_instance *shared = find_shared(c, r);
    return !shared || link_user(c, r, shared);
  }
  if (!*r->plugin) {
    mdl_report_at(c->context, r->element, NULL, MDL_E_MISSING,
                  "<plugin> needs the name of a 'plugin' or of an 'instance'");
    return true;
  }
  check_declared(c, r);
  mdl_plugin_instance *own = add_instance(c, r->element, *r->plugin);
  return own && link_user(c, r, own);
}

// The `user` is NULL if the element asks for no plugin.
static request request_of(const mdl_element *element) {
  const mdl_plugin_use *use = (const mdl_plugin_use *)element;
  const mdl_actuator *actuator = (const mdl_actuator *)element;
  const mdl_sensor *sensor = (const mdl_sensor *)element;
  switch (element->tag->id) {
    case MDL_TAG_PLUGIN:
      return (request){
          element->parent, element, &use->plugin, &use->instance,
          element->parent->tag->kind == MDL_OBJ_BODY ? MDL_PLUGIN_PASSIVE : MDL_PLUGIN_SHAPE};
    case MDL_TAG_ACTUATOR_PLUGIN:
      return (request){element, element, &actuator->plugin, &actuator->instance,
                       MDL_PLUGIN_ACTUATOR};
    case MDL_TAG_SENSOR_PLUGIN:
      return (request){element, element, &sensor->plugin, &sensor->instance, MDL_PLUGIN_SENSOR};
    default:
      return (request){0};
  }
}

static bool serve_section(mdl_compiler *c, const mdl_element *top) {
  const mdl_element *element = top;
  while (element) {
    const request r = request_of(element);
    if (r.user && !serve(c, &r)) {
      return false;
    }
    element = element->tag->macro ? mdl_element_skip(element, top) : mdl_element_next(element, top);
  }
  return true;
}

// Its values, each terminated. A plugin without attributes still takes one byte.
static size_t pack_values(const mdl_plugin_instance *instance, char *out) {
  const size_t count = instance->plugin ? mdl_plugin_attribute_count(instance->plugin) : 0;
  size_t size = 0;
  for (size_t i = 0; i < count; i++) {
    const size_t length = strlen(instance->values[i]) + 1;
    if (out) {
      memcpy(out + size, instance->values[i], length);
    }
    size += length;
  }
  return size ? size : 1;
}

static void check_needed_user(const mdl_compiler *c, const mdl_plugin_instance *instance) {
  if (instance->facts.activations >= 0) {
    mdl_report_at(c->context, instance->element, NULL, MDL_E_PLUGIN,
                  "an instance of '%s' must drive an actuator, and this one drives none",
                  instance->plugin_name);
  } else if (mdl_plugin_is_touch_grid(instance->plugin)) {
    mdl_report_at(c->context, instance->element, NULL, MDL_W_SURPRISE,
                  "no sensor uses this instance of '%s', which can crash MuJoCo",
                  instance->plugin_name);
  }
}

static bool write_instances(mdl_compiler *c) {
  mdl_model *m = c->model;
  const size_t count = c->plugins->instances.count;
  m->nplugin = (int64_t)count;
  for (size_t id = 0; id < count; id++) {
    m->npluginattr += (int64_t)pack_values(c->plugins->instances.items[id], NULL);
  }
  if (count && !mdl_model_allocate(m)) {
    return false;
  }
  size_t address = 0;
  for (size_t id = 0; id < count; id++) {
    const mdl_plugin_instance *instance = c->plugins->instances.items[id];
    if (!instance->used) {
      check_needed_user(c, instance);
    }
    m->plugin[id] =
        instance->plugin ? mdl_plugin_slot(known_plugins(c), instance->plugin, m->release) : -1;
    m->plugin_statenum[id] = instance->facts.state_size;
    m->plugin_stateadr[id] = mdl_take_places(c, instance->element, &m->npluginstate,
                                             instance->facts.state_size, "plugin state");
    m->plugin_attradr[id] = (int32_t)address;
    address += pack_values(instance, m->plugin_attr + address);
  }
  return true;
}

bool mdl_compile_plugins(mdl_compiler *c) {
  const mdl_root *root = c->spec->root;
  c->plugins = MDL_NEW(&c->arena, compiled_plugins, 1);
  return c->plugins && add_declarations(c) && serve_section(c, root->asset) &&
         serve_section(c, root->actuator) && serve_section(c, root->sensor) &&
         serve_section(c, &root->world->base) && write_instances(c);
}

const mdl_plugin_instance *mdl_instance_of(const mdl_compiler *c, const mdl_element *element) {
  mdl_plugin_instance *const *users = c->plugins->users[element->tag->kind];
  return users ? users[element->index] : NULL;
}

static void link_kind(const mdl_compiler *c, mdl_object kind, int32_t *links) {
  for (size_t id = 0; c->plugins->users[kind] && id < mdl_count(c, kind); id++) {
    const mdl_plugin_instance *instance = mdl_instance_of(c, mdl_at(c, kind, id));
    links[id] = instance ? instance->id : -1;
  }
}

static bool check_chains(mdl_compiler *c) {
  const mdl_model *m = c->model;
  bool *begun = MDL_NEW(&c->arena, bool, c->plugins->instances.count);
  for (size_t body = 1; begun && body < mdl_count(c, MDL_OBJ_BODY); body++) {
    const int32_t id = m->body_plugin[body];
    if (id < 0 || !mdl_plugin_is_cable(c->plugins->instances.items[id]->plugin)) {
      continue;
    }
    if (begun[id] && m->body_plugin[body - 1] != id) {
      mdl_report_at(c->context, mdl_at(c, MDL_OBJ_BODY, body), NULL, MDL_E_PLUGIN,
                    "the bodies of a cable must follow each other, but %s comes before this one",
                    mdl_describe(mdl_at(c, MDL_OBJ_BODY, body - 1)).text);
    }
    begun[id] = true;
  }
  return begun != NULL;
}

bool mdl_compile_plugin_links(mdl_compiler *c) {
  link_kind(c, MDL_OBJ_BODY, c->model->body_plugin);
  link_kind(c, MDL_OBJ_GEOM, c->model->geom_plugin);
  return !c->plugins->users[MDL_OBJ_BODY] || check_chains(c);
}

int32_t mdl_link_actuator_plugin(const mdl_compiler *c, const mdl_actuator *actuator,
                                 int32_t activations) {
  const mdl_plugin_instance *instance = mdl_instance_of(c, &actuator->base);
  if (!instance) {
    return -1;
  }
  const bool filtered = actuator->dyntype == MDL_DYN_INTEGRATOR ||
                        actuator->dyntype == MDL_DYN_FILTER ||
                        actuator->dyntype == MDL_DYN_FILTEREXACT;
  const long long needed = (long long)instance->facts.activations + filtered;
  if (instance->facts.activations >= 0 && activations != needed &&
      mdl_report_at(c->context, &actuator->base, &actuator->actdim, MDL_E_PLUGIN,
                    "as it is configured, plugin '%s' needs an 'actdim' of %lld, not %d",
                    instance->plugin_name, needed, activations)) {
    mdl_hint(c->context->diags, "set actdim=\"%lld\"", needed);
  }
  return instance->id;
}
