// Meshes that a plugin generates, and what can be done when the registry lacks their shape.
#include "compile/plugin_shapes.h"

#include <string.h>

#include "asset/isosurface.h"
#include "compile/passes.h"
#include "compile/plugins.h"
#include "compile/probe.h"

// NULL unless a plugin generates the mesh.
static const mdl_plugin_use *maker_of(const mdl_mesh *mesh) {
  return mesh && !mesh->file
             ? (const mdl_plugin_use *)mdl_seek_tag(mesh->base.first_child, MDL_TAG_PLUGIN)
             : NULL;
}

// The instance that `use` asks for, before it is configured.
static mdl_plugin_instance find_instance(const mdl_context *context, const mdl_spec *spec,
                                         const mdl_plugin_use *use) {
  mdl_plugin_instance instance = {.element = &use->base, .plugin_name = use->plugin};
  if (use->instance) {
    instance.element = mdl_spec_find(spec, MDL_OBJ_PLUGIN, use->instance);
    instance.plugin_name = instance.element
                               ? ((const mdl_plugin_declaration *)instance.element->parent)->plugin
                               : NULL;
  }
  if (instance.plugin_name) {
    instance.plugin =
        mdl_plugin_find(mdl_plugin_table_of(context->options->plugins), instance.plugin_name);
  }
  return instance;
}

static bool has_shape(const mdl_plugin_instance *instance) {
  return instance->plugin && instance->plugin->distance;
}

bool mdl_shape_is_missing(const mdl_context *context, const mdl_spec *spec, const mdl_mesh *mesh) {
  if (!maker_of(mesh)) {
    return false;
  }
  const mdl_plugin_instance instance = find_instance(context, spec, maker_of(mesh));
  return !has_shape(&instance);
}

void mdl_report_missing_shape(const mdl_context *context, const mdl_spec *spec,
                              const mdl_element *element, const mdl_mesh *mesh, const char *need) {
  const char *name = find_instance(context, spec, maker_of(mesh)).plugin_name;
  // Without a name, the mistake is in <plugin>, and is reported there.
  if (name && mdl_report_at(context, element, NULL, MDL_E_PLUGIN,
                            "%s needs the shape of %s, which only the code of plugin '%s' can "
                            "generate",
                            need, mdl_describe(&mesh->base).text, name)) {
    mdl_hint(context->diags,
             "give the mesh a file instead, or register the plugin's distance "
             "function with mdl_plugins_add");
  }
}

static double distance_at(void *user, const double point[3]) {
  const mdl_plugin_instance *instance = user;
  return instance->plugin->distance(instance->plugin->user, instance->facts.parameters, point);
}

bool mdl_make_plugin_shape(const mdl_context *context, const mdl_spec *spec, const mdl_mesh *mesh,
                           mdl_mesh_data *data) {
  mdl_plugin_instance instance = find_instance(context, spec, maker_of(mesh));
  mdl_arena arena = {.heap = context->heap};
  const bool configured = has_shape(&instance) &&
                          mdl_configure_instance(context, &arena, &instance) && instance.configured;
  mdl_arena_free(&arena);
  mdl_distance_field field = {.distance = distance_at, .user = &instance};
  memcpy(field.aabb, instance.facts.bounds, sizeof field.aabb);
  const mdl_mesh_label label = {mesh->base.loc, mesh->base.name ? mesh->base.name : ""};
  return configured && mdl_isosurface(context, label, &field, data);
}

bool mdl_compile_plugin_shapes(mdl_compiler *c) {
  for (size_t i = 0; i < mdl_spec_count(c->spec, MDL_OBJ_MESH); i++) {
    const mdl_mesh *mesh = mdl_spec_at(c->spec, MDL_OBJ_MESH, i);
    if (maker_of(mesh) && (mesh->scale[0] != 1 || mesh->scale[1] != 1 || mesh->scale[2] != 1)) {
      mdl_report_at(c->context, &mesh->base, mesh->scale, MDL_E_CONFLICT,
                    "a mesh that a plugin generates cannot have a 'scale'");
    }
    // A plugin that the registry lacks altogether is reported where it is declared.
    if (c->goal == MDL_GOAL_MODEL && mdl_shape_is_missing(c->context, c->spec, mesh) &&
        find_instance(c->context, c->spec, maker_of(mesh)).plugin) {
      mdl_report_missing_shape(c->context, c->spec, &mesh->base, mesh, "a binary");
    }
  }
  return true;
}
