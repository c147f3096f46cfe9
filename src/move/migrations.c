// Converting the values whose meaning differs between two releases.
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "move/steps.h"
#include "spec/geom.h"
#include "spec/report.h"
#include "spec/value.h"

static bool release_has(mdl_release release, const mdl_element *element, const void *field) {
  return mdl_attr_exists(mdl_element_row(element, field), release);
}

// To 15 digits, so that 0.03 - 0.01 is saved as 0.02.
static double rounded(double value) {
  const double most = 1e14;
  const double decimal = 10;
  const double largest_exact = 1e22;
  double scale = 1;
  while (fabs(value) * scale < most && scale < largest_exact) {
    scale *= decimal;
  }
  return round(value * scale) / scale;
}

static double shifted(mdl_mover *mover, double margin, double shift) {
  mover->converted[MDL_CONVERT_MARGINS] |= shift != 0;
  return shift == 0 ? margin : rounded(margin + shift);
}

// The origin's model is converted too, since the result is compared with it.
static void convert_margins(mdl_mover *mover) {
  const double sign = mdl_move_loses(mover, MDL_RULE_GAP_BEYOND_MARGIN) -
                      mdl_move_gains(mover, MDL_RULE_GAP_BEYOND_MARGIN);
  const mdl_build *origin = &mover->origin;
  mdl_model *model = origin->model;
  for (size_t id = 0; id < mdl_built_count(origin, MDL_OBJ_GEOM); id++) {
    mdl_geom *geom = mdl_built_at(origin, MDL_OBJ_GEOM, id);
    model->geom_margin[id] = geom->margin = shifted(mover, geom->margin, sign * geom->gap);
  }
  for (size_t id = 0; id < mdl_built_count(origin, MDL_OBJ_PAIR); id++) {
    mdl_pair *pair = mdl_built_at(origin, MDL_OBJ_PAIR, id);
    model->pair_margin[id] = pair->margin = shifted(mover, pair->margin, sign * pair->gap);
  }
  for (size_t id = 0; id < mdl_built_count(origin, MDL_OBJ_FLEX); id++) {
    mdl_flex_contact *contact = ((mdl_flex *)mdl_built_at(origin, MDL_OBJ_FLEX, id))->contact;
    model->flex_margin[id] = contact->margin = shifted(mover, contact->margin, sign * contact->gap);
  }
}

// The weights of a mean have no effect if they are all alike, or if its terms are.
static bool solmix_matters(const mdl_model *model) {
  enum { SOLIMP = 5 };
  bool weights_differ = false;
  bool terms_differ = false;
  int64_t first = -1;
  for (int64_t i = 0; i < model->ngeom; i++) {
    if (!model->geom_contype[i] && !model->geom_conaffinity[i]) {
      continue;
    }
    first = first < 0 ? i : first;
    weights_differ |= model->geom_solmix[i] != model->geom_solmix[first];
    for (int64_t k = 0; k < SOLIMP; k++) {
      terms_differ |=
          model->geom_solimp[SOLIMP * i + k] != model->geom_solimp[SOLIMP * first + k] ||
          model->geom_solref[2 * i + k % 2] != model->geom_solref[2 * first + k % 2];
    }
  }
  return model->nflex || (weights_differ && terms_differ);
}

static void drop_idle_solmix(const mdl_mover *mover) {
  const bool matters = solmix_matters(mover->origin.model);
  for (size_t i = 0; i < mdl_spec_count(mover->spec, MDL_OBJ_GEOM); i++) {
    mdl_geom *geom = mdl_spec_at(mover->spec, MDL_OBJ_GEOM, i);
    if (geom->solmix != 1 && !release_has(mover->to, &geom->base, &geom->solmix) &&
        (!matters || (!geom->contype && !geom->conaffinity))) {
      mdl_report(mover->context->diags, MDL_W_DROPPED, mover->spec->root->base.loc,
                 "'solmix' is left out where it changes no contact, as MuJoCo %s does not have it",
                 mdl_show_release(mover->to).text);
      geom->solmix = 1;
    }
  }
}

// Freezing mends the inertia of any solid geom that shares such a mesh.
static void convert_shells(const mdl_mover *mover) {
  const bool to_mesh = mdl_move_loses(mover, MDL_RULE_GEOM_CHOOSES_MESH_SHELL);
  const bool to_geom = mdl_move_gains(mover, MDL_RULE_GEOM_CHOOSES_MESH_SHELL);
  for (size_t i = 0; i < mdl_spec_count(mover->spec, MDL_OBJ_GEOM); i++) {
    mdl_geom *geom = mdl_spec_at(mover->spec, MDL_OBJ_GEOM, i);
    mdl_mesh *mesh = mdl_geom_uses_mesh(geom->type)
                         ? mdl_spec_find(mover->spec, MDL_OBJ_MESH, geom->mesh)
                         : NULL;
    if (mesh && to_mesh && geom->shellinertia) {
      mesh->inertia = MDL_MESH_INERTIA_SHELL;
      geom->shellinertia = false;
    } else if (mesh && to_geom) {
      geom->shellinertia = mesh->inertia == MDL_MESH_INERTIA_SHELL;
    }
  }
  for (size_t i = 0; to_geom && i < mdl_spec_count(mover->spec, MDL_OBJ_MESH); i++) {
    mdl_mesh *mesh = mdl_spec_at(mover->spec, MDL_OBJ_MESH, i);
    if (mesh->inertia == MDL_MESH_INERTIA_SHELL) {
      mesh->inertia = MDL_MESH_INERTIA_LEGACY;
    }
  }
}

// A plain actuator's `input` only documents its control.
static void drop_declared_inputs(const mdl_mover *mover) {
  for (size_t i = 0; i < mdl_spec_count(mover->spec, MDL_OBJ_ACTUATOR); i++) {
    mdl_actuator *actuator = mdl_spec_at(mover->spec, MDL_OBJ_ACTUATOR, i);
    if (actuator->gaintype == MDL_GAIN_FIXED || actuator->gaintype == MDL_GAIN_AFFINE) {
      actuator->input = 0;
    }
  }
}

// Without a range, "false" and "auto" mean the same, and releases differ in their default.
static void settle_tendon_limits(const mdl_mover *mover) {
  for (size_t i = 0; i < mdl_spec_count(mover->spec, MDL_OBJ_TENDON); i++) {
    mdl_tendon *tendon = mdl_spec_at(mover->spec, MDL_OBJ_TENDON, i);
    const mdl_tendon *usual =
        (const void *)mdl_record_defaults(tendon->base.tag->record, mover->to);
    if (tendon->actuatorfrclimited != MDL_TRISTATE_TRUE && tendon->actuatorfrcrange[0] == 0 &&
        tendon->actuatorfrcrange[1] == 0) {
      tendon->actuatorfrclimited = usual->actuatorfrclimited;
    }
  }
}

static void convert_lights(const mdl_mover *mover) {
  for (size_t i = 0; i < mdl_spec_count(mover->spec, MDL_OBJ_LIGHT); i++) {
    mdl_light *light = mdl_spec_at(mover->spec, MDL_OBJ_LIGHT, i);
    if (light->type != MDL_LIGHT_SPOT && light->type != MDL_LIGHT_DIRECTIONAL &&
        !release_has(mover->to, &light->base, &light->type)) {
      mdl_report_at(mover->context, &light->base, &light->type, MDL_W_DROPPED,
                    "%s becomes a spot, as MuJoCo %s has no light of its type",
                    mdl_describe(&light->base).text, mdl_show_release(mover->to).text);
      light->type = MDL_LIGHT_SPOT;
    }
  }
}

// With `poisson` as it is before textbook_elasticity, the factor that keeps the stiffness from then
// on, at the same thickness.
static double young_factor(const mdl_flex *flex, double poisson) {
  const double bending_share = 0.75;
  if (flex->dim == 3) {
    return (1 + 2 * poisson / (1 + 2 * poisson)) / (1 + poisson);
  }
  return flex->elasticity->elastic2d == MDL_ELASTIC2D_BEND
             ? bending_share * (1 - poisson)
             : (1 + 2 * poisson) / (4 * (1 + poisson));
}

// The formulas are those of MuJoCo's changelog for 4.0, and their inverses.
static void convert_constants(mdl_mover *mover, const mdl_flex *flex, bool forward) {
  mdl_elasticity *material = flex->elasticity;
  const double given = material->poisson;
  double converted = given;
  if (flex->dim == 3) {
    converted = forward ? 2 * given / (1 + 2 * given) : given / (2 * (1 - given));
  } else if (material->elastic2d != MDL_ELASTIC2D_BEND) {
    converted = forward ? 2 * given : given / 2;
  }
  if (2 * converted >= 1) {
    if (mdl_report_at(mover->context, &material->base, &material->poisson, MDL_E_RELEASE,
                      "to stretch alike in MuJoCo %s, %s would need a 'poisson' of %s",
                      mdl_show_release(mover->to).text, mdl_describe(&flex->base).text,
                      mdl_show(converted).text)) {
      mdl_hint(mover->context->diags, "only a sheet with less than 0.25 has an equivalent");
    }
    return;
  }
  const double older = forward ? given : converted;
  const bool does_both = flex->dim == 2 && material->elastic2d == MDL_ELASTIC2D_BOTH;
  const double thicker = does_both ? sqrt(3 * (1 - 2 * older)) : 1;
  const double stiffer = young_factor(flex, older) / thicker;
  const double young = material->young;
  material->poisson = rounded(converted);
  material->young = rounded(material->young * (forward ? stiffer : 1 / stiffer));
  material->thickness = rounded(material->thickness * (forward ? thicker : 1 / thicker));
  mover->converted[MDL_CONVERT_FLEX_CONSTANTS] |= given != 0 || material->young != young;
}

static void convert_elasticity(mdl_mover *mover, const mdl_flex *flex) {
  mdl_elasticity *material = flex->elasticity;
  const bool is_sheet = flex->dim == 2;
  if (flex->dim == 1 && mdl_move_gains(mover, MDL_RULE_RODS)) {
    material->young = 0;  // it had no effect
  } else if (flex->dim == 1 && mdl_move_loses(mover, MDL_RULE_RODS)) {
    mdl_report_at(mover->context, &material->base, &material->young, MDL_E_RELEASE,
                  "%s is an elastic rod, which needs MuJoCo %s", mdl_describe(&flex->base).text,
                  mdl_show_releases(mdl_rules[MDL_RULE_RODS].releases).text);
  }
  // Where sheets have no choice, they stretch.
  if (is_sheet && !release_has(mover->from, &material->base, &material->elastic2d)) {
    material->elastic2d = MDL_ELASTIC2D_STRETCH;
  }
  const bool forward = mdl_move_gains(mover, MDL_RULE_TEXTBOOK_ELASTICITY);
  if ((forward || mdl_move_loses(mover, MDL_RULE_TEXTBOOK_ELASTICITY)) && !flex->node.count &&
      (flex->dim == 3 || (is_sheet && material->elastic2d != MDL_ELASTIC2D_NONE))) {
    convert_constants(mover, flex, forward);
  }
  if (!release_has(mover->to, &material->base, &material->elastic2d)) {
    material->young = is_sheet && material->elastic2d == MDL_ELASTIC2D_NONE ? 0 : material->young;
    if (material->elastic2d == MDL_ELASTIC2D_STRETCH) {
      material->elastic2d = MDL_ELASTIC2D_NONE;
    }
  }
}

static void convert_flex_materials(const mdl_mover *mover, mdl_flex *flex) {
  if (flex->material && mdl_move_gains(mover, MDL_RULE_ELEMENT_MATERIALS)) {
    flex->materials.items =
        mdl_arena_copy(mover->spec->arena, (const void *)&flex->material, 1, sizeof(char *));
    flex->materials.count = flex->materials.items != NULL;
    flex->material = NULL;
  } else if (flex->materials.count && mdl_move_loses(mover, MDL_RULE_ELEMENT_MATERIALS)) {
    if (flex->materials.count > 1) {
      mdl_report_at(mover->context, &flex->base, NULL, MDL_W_DROPPED,
                    "%s keeps only its first material, as MuJoCo %s has one for a whole flex",
                    mdl_describe(&flex->base).text, mdl_show_release(mover->to).text);
    }
    flex->material = flex->materials.items[0];
    flex->materials = (mdl_texts){0};
  }
}

static void refuse_cables(const mdl_mover *mover) {
  const mdl_element *top = mover->spec->root->extension;
  for (const mdl_element *element = top->first_child; element; element = element->next) {
    const mdl_attr *name = element->tag->attrs[mdl_tag_row(element->tag, "plugin")];
    if (mdl_text_equal(*(const char *const *)mdl_values_of(element, name).items,
                       "mujoco.elasticity.cable") &&
        mdl_report_at(mover->context, element, NULL, MDL_E_RELEASE,
                      "MuJoCo %s has no elastic cables, and its rods are other physics",
                      mdl_show_release(mover->to).text)) {
      mdl_hint(
          mover->context->diags,
          "write <flexcomp dim=\"1\" type=\"grid\"> with the cable's count and radius, holding "
          "<edge equality=\"true\"/> and <elasticity young=\"BEND\" shear=\"TWIST\"/>; for "
          "initial=\"none\" add <pin id=\"0 1\"/>, and for \"ball\" <pin id=\"0\"/>");
    }
  }
}

bool mdl_move_migrate(mdl_mover *mover) {
  convert_margins(mover);
  drop_idle_solmix(mover);
  convert_shells(mover);
  settle_tendon_limits(mover);
  convert_lights(mover);
  for (size_t i = 0; i < mdl_spec_count(mover->spec, MDL_OBJ_FLEX); i++) {
    mdl_flex *flex = mdl_spec_at(mover->spec, MDL_OBJ_FLEX, i);
    convert_flex_materials(mover, flex);
    if (flex->elasticity->young > 0) {
      convert_elasticity(mover, flex);
    }
  }
  if (mdl_move_loses(mover, MDL_RULE_CABLE_PLUGIN)) {
    refuse_cables(mover);
  }
  if (mdl_move_loses(mover, MDL_RULE_DECLARED_INPUTS)) {
    drop_declared_inputs(mover);
  }
  return !mover->context->heap->fault;
}
