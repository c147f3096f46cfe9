// Brings the declarations of plugins into one form, in which instances keep their order, and
// refuses the directives that would need a shape which the registry lacks.
#include "lower/plugins.h"

#include "compile/probe.h"
#include "lower/passes.h"
#include "spec/geom.h"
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

bool mdl_add_plugin_use(mdl_spec *spec, const mdl_element *use, mdl_element *body) {
  mdl_element *clone = use ? mdl_element_clone(spec->arena, use) : NULL;
  if (clone) {
    mdl_element_append(body, clone);
  }
  return clone || !use;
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
    if (mdl_geom_uses_mesh(geom->type)) {
      continue;
    }
    const mdl_mesh *mesh = mdl_spec_find(spec, MDL_OBJ_MESH, geom->mesh);
    if (mdl_shape_is_missing(context, spec, mesh)) {
      mdl_report_missing_shape(context, spec, &geom->base, mesh, "fitting a primitive");
      geom->base.broken = true;
    }
  }
}

static bool has_springdamper(const mdl_spec *spec) {
  for (size_t i = 0; i < mdl_spec_count(spec, MDL_OBJ_JOINT); i++) {
    const double *wish = ((const mdl_joint *)mdl_spec_at(spec, MDL_OBJ_JOINT, i))->springdamper;
    if (wish && wish[0] > 0 && wish[1] > 0) {
      return true;
    }
  }
  return false;
}

// Whether the mass of a geom's shape counts in its body's.
static bool gives_mass(const mdl_settings *settings, const mdl_geom *geom, bool has_inertial) {
  const bool from_geoms = settings->inertiafromgeom == MDL_TRISTATE_TRUE ||
                          (settings->inertiafromgeom == MDL_TRISTATE_AUTO && !has_inertial);
  return from_geoms && mdl_in_inertia_groups(settings, geom) &&
         (geom->mass ? *geom->mass : geom->density) != 0;
}

// A springdamper follows from the masses that joints move, so those cannot be left unknown.
static bool refuse_unknown_masses(const mdl_context *context, const mdl_spec *spec) {
  const mdl_settings *settings = spec->root->compiler;
  bool *counts = MDL_NEW(spec->arena, bool, mdl_spec_count(spec, MDL_OBJ_BODY));
  for (size_t i = 1; counts && i < mdl_spec_count(spec, MDL_OBJ_BODY); i++) {
    const mdl_element *body = mdl_spec_at(spec, MDL_OBJ_BODY, i);
    const bool has_inertial = mdl_seek_tag(body->first_child, MDL_TAG_INERTIAL) != NULL;
    counts[i] = settings->settotalmass > 0 || counts[body->parent->index] ||
                mdl_seek_kind(body->first_child, MDL_OBJ_JOINT);
    MDL_EACH_CHILD (mdl_geom, geom, body, MDL_TAG_GEOM) {
      const mdl_mesh *mesh = mdl_spec_find(spec, MDL_OBJ_MESH, geom->mesh);
      if (counts[i] && gives_mass(settings, geom, has_inertial) &&
          mdl_shape_is_missing(context, spec, mesh)) {
        mdl_report_missing_shape(context, spec, &geom->base, mesh,
                                 "the mass that 'springdamper' depends on");
        geom->base.broken = true;
      }
    }
  }
  return counts != NULL;
}

bool mdl_lower_plugins(const mdl_context *context, mdl_spec *spec) {
  if (!spec->root->extension->first_child) {
    return true;
  }
  refuse_fits_to_missing_shapes(context, spec);
  return (!has_springdamper(spec) || refuse_unknown_masses(context, spec)) &&
         merge_declarations(spec);
}
