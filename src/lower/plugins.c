// Brings the declarations of plugins into one form. Instances keep their order, and so their ids.
#include "lower/plugins.h"

#include "compile/plugin_shapes.h"
#include "lower/passes.h"
#include "spec/value.h"

static const char *plugin_of(const mdl_element *declaration) {
  return ((const mdl_plugin_declaration *)declaration)->plugin;
}

static void move_children(mdl_element *to, mdl_element *from) {
  for (mdl_element *child = mdl_element_take_children(from); child;) {
    mdl_element *next = child->next;
    mdl_element_append(to, child);
    child = next;
  }
}

bool mdl_share_plugin(mdl_spec *spec, mdl_plugin_use *use, const char *name) {
  const mdl_element *declared = spec->root->extension->first_child;
  while (declared && !mdl_text_equal(plugin_of(declared), use->plugin)) {
    declared = declared->next;
  }
  // Compiling reports a plugin that is not declared.
  if (use->instance || !declared) {
    return true;
  }
  mdl_element *declaration =
      mdl_spec_append(spec, spec->root->extension, MDL_TAG_PLUGIN_DECLARATION, NULL, use->base.loc);
  mdl_element *instance =
      declaration ? mdl_spec_append(spec, declaration, MDL_TAG_INSTANCE, NULL, use->base.loc)
                  : NULL;
  if (!instance) {
    return false;
  }
  ((mdl_plugin_declaration *)declaration)->plugin = use->plugin;
  instance->name = name;
  move_children(instance, &use->base);
  use->instance = name;
  return true;
}

// Map each plugin to its first declaration with instances or, if none has any, to its first.
static bool choose_declarations(mdl_arena *arena, mdl_element *extension, mdl_names *chosen) {
  for (int round = 0; round < 2; round++) {
    for (mdl_element *each = extension->first_child; each; each = each->next) {
      if (plugin_of(each) && (round > 0 || each->first_child) &&
          !mdl_names_add(chosen, arena, plugin_of(each), each)) {
        return false;
      }
    }
  }
  return true;
}

// Attached models and macros declare a plugin again and again.
static bool merge_declarations(mdl_spec *spec) {
  mdl_element *extension = spec->root->extension;
  mdl_names chosen = {0};
  if (!choose_declarations(spec->arena, extension, &chosen)) {
    return false;
  }
  for (mdl_element *each = mdl_element_take_children(extension); each;) {
    mdl_element *next = each->next;
    mdl_element *last = extension->last_child;
    const bool sound = plugin_of(each) && !each->broken;
    if (sound && last && mdl_text_equal(plugin_of(last), plugin_of(each))) {
      move_children(last, each);
    } else if (!sound || each->first_child || mdl_names_find(&chosen, plugin_of(each)) == each) {
      mdl_element_append(extension, each);
    }
    each = next;
  }
  return true;
}

static void refuse_fits_to_missing_shapes(const mdl_context *context, const mdl_spec *spec) {
  for (size_t i = 0; i < mdl_spec_count(spec, MDL_OBJ_GEOM); i++) {
    mdl_geom *geom = mdl_spec_at(spec, MDL_OBJ_GEOM, i);
    if (geom->type == MDL_GEOM_MESH || geom->type == MDL_GEOM_SDF) {
      continue;
    }
    const mdl_mesh *mesh = mdl_spec_find(spec, MDL_OBJ_MESH, geom->mesh);
    if (mdl_shape_is_missing(context, spec, mesh)) {
      mdl_report_missing_shape(context, spec, &geom->base, mesh, "fitting a primitive");
      geom->base.broken = true;
    }
  }
}

bool mdl_lower_plugins(const mdl_context *context, mdl_spec *spec) {
  if (!spec->root->extension->first_child) {
    return true;
  }
  refuse_fits_to_missing_shapes(context, spec);
  return merge_declarations(spec);
}
