// The paths of tendons: what may follow what, and how the model stores each step.
#include <math.h>

#include "base/rules.h"
#include "compile/checks.h"
#include "compile/passes.h"
#include "derive/derive.h"
#include "spec/value.h"

// One entry of a path as the model stores it.
typedef struct step {
  mdl_wrap_type type;
  int32_t object;
  double parameter;
} step;

static bool is_step(const mdl_element *wrap, mdl_tag_id tag) { return wrap && mdl_is(wrap, tag); }

static bool ends_branch(const mdl_element *wrap) { return !wrap || mdl_is(wrap, MDL_TAG_PULLEY); }

static step pulley_step(const mdl_compiler *c, const mdl_wrap *pulley, const mdl_element *before) {
  mdl_require_not_negative(c, &pulley->base, &pulley->divisor);
  if (pulley->divisor == 0 && mdl_holds(c->context, MDL_RULE_STRICT_TENDONS)) {
    mdl_report_at(c->context, &pulley->base, &pulley->divisor, MDL_E_BAD_VALUE,
                  "'divisor' must be positive");
  } else if (pulley->divisor == 0) {
    mdl_report_at(c->context, &pulley->base, &pulley->divisor, MDL_W_SURPRISE,
                  "a 'divisor' of 0 makes the tendon infinitely long");
  }
  if (is_step(before, MDL_TAG_PULLEY)) {
    mdl_report_at(c->context, &pulley->base, NULL, MDL_E_BAD_VALUE,
                  "the branch between this pulley and the one before it is empty");
  } else if (!pulley->base.next) {
    mdl_report_at(c->context, &pulley->base, NULL, MDL_E_BAD_VALUE,
                  "a pulley starts a branch, so it cannot be the end of the path");
  }
  return (step){MDL_WRAP_PULLEY, -1, pulley->divisor};
}

static step site_step(const mdl_compiler *c, const mdl_wrap *wrap, const mdl_element *before) {
  const int32_t site = mdl_resolve_id(c, &wrap->base, MDL_OBJ_SITE, &wrap->site);
  if (ends_branch(before) && ends_branch(wrap->base.next)) {
    mdl_report_at(c->context, &wrap->base, NULL, MDL_E_BAD_VALUE,
                  "this site is alone in its branch of the path, which needs at least two");
  } else if (site >= 0 && before && mdl_text_equal(((const mdl_wrap *)before)->site, wrap->site)) {
    mdl_report_at(c->context, &wrap->base, &wrap->site, MDL_E_BAD_REFERENCE,
                  "the path visits site '%s' twice in a row", wrap->site);
  }
  return (step){MDL_WRAP_SITE, site, 0};
}

static void check_neighbours(const mdl_compiler *c, const mdl_wrap *wrap, bool is_sphere,
                             const mdl_element *before) {
  const mdl_element *after = wrap->base.next;
  if (is_step(before, MDL_TAG_WRAP_SITE) && is_step(after, MDL_TAG_WRAP_SITE)) {
    return;
  }
  if (!mdl_holds(c->context, MDL_RULE_WRAPPING_CHAINS)) {
    mdl_report_at(c->context, &wrap->base, NULL, MDL_E_BAD_VALUE,
                  "a geom on a path needs a site right before it and a site right after it");
  } else if (ends_branch(before) || ends_branch(after)) {
    mdl_report_at(c->context, &wrap->base, NULL, MDL_E_BAD_VALUE,
                  "a branch of a path must start and end with a site");
  } else if (is_sphere) {
    mdl_report_at(c->context, &wrap->base, &wrap->geom, MDL_E_BAD_REFERENCE,
                  "a geom next to another geom on a path must be a cylinder");
  } else if (!wrap->sidesite) {
    mdl_report_at(c->context, &wrap->base, NULL, MDL_E_MISSING,
                  "a geom next to another geom on a path needs a 'sidesite'");
  }
}

static bool is_in_subtree(const mdl_element *element, const mdl_element *body) {
  while (element && element != body) {
    element = element->parent;
  }
  return element != NULL;
}

// What is wrong with the place of a drum, whose rope is tied to the site before it; or NULL.
static const char *drum_problem(const mdl_compiler *c, const mdl_wrap *wrap, const mdl_geom *geom,
                                const mdl_element *before) {
  const mdl_element *body = geom->base.parent;
  const mdl_joint *hinge = (const mdl_joint *)mdl_seek_kind(body->first_child, MDL_OBJ_JOINT);
  const mdl_element *anchor =
      before && mdl_is(before, MDL_TAG_WRAP_SITE)
          ? mdl_spec_find(c->spec, MDL_OBJ_SITE, ((const mdl_wrap *)before)->site)
          : NULL;
  if (geom->type != MDL_GEOM_CYLINDER || wrap->sidesite) {
    return "must be a cylinder without a 'sidesite'";
  }
  if (!hinge || hinge->type != MDL_JOINT_HINGE || mdl_seek_kind(hinge->base.next, MDL_OBJ_JOINT)) {
    return "must be in a body whose only joint is a hinge";
  }
  if (!anchor || anchor->parent != body) {
    return "must follow a site of its own body";
  }
  if (ends_branch(wrap->base.next)) {
    return "cannot end a branch of the path";
  }
  const mdl_target next = mdl_element_target(wrap->base.next, MDL_ATTR_FIRST);
  return next.attr && is_in_subtree(mdl_spec_find(c->spec, next.kind, *next.name), body)
             ? "must lead to something that does not turn with it"
             : NULL;
}

static void check_drum(const mdl_compiler *c, const mdl_wrap *wrap, const mdl_geom *geom,
                       const mdl_element *before) {
  static const double most_turns = 1e6;
  const char *problem = geom ? drum_problem(c, wrap, geom, before) : NULL;
  if (problem) {
    mdl_report_at(c->context, &wrap->base, &wrap->turns, MDL_E_BAD_REFERENCE,
                  "a geom with 'turns' %s", problem);
  } else if (!(fabs(*wrap->turns) <= most_turns)) {
    mdl_report_at(c->context, &wrap->base, &wrap->turns, MDL_E_BAD_VALUE,
                  "'turns' can be at most a million");
  }
}

static step geom_step(const mdl_compiler *c, const mdl_wrap *wrap, const mdl_element *before) {
  const mdl_referent obstacle = mdl_find_referent(c, &wrap->base, MDL_ATTR_FIRST);
  const int32_t side = mdl_resolve_id(c, &wrap->base, MDL_OBJ_SITE, &wrap->sidesite);
  const mdl_geom *geom = (const mdl_geom *)obstacle.element;
  const mdl_geom_type type = geom ? geom->type : MDL_GEOM_SPHERE;
  if (type != MDL_GEOM_SPHERE && type != MDL_GEOM_CYLINDER) {
    mdl_report_at(c->context, &wrap->base, &wrap->geom, MDL_E_BAD_REFERENCE,
                  "a tendon can wrap around a sphere or a cylinder, but '%s' has type %s",
                  wrap->geom, mdl_word_of(&geom->base, &geom->type));
  }
  if (wrap->turns) {
    check_drum(c, wrap, geom, before);
    return (step){MDL_WRAP_SPOOL, obstacle.id, *wrap->turns};
  }
  check_neighbours(c, wrap, geom && type == MDL_GEOM_SPHERE, before);
  return (step){type == MDL_GEOM_CYLINDER ? MDL_WRAP_CYLINDER : MDL_WRAP_SPHERE, obstacle.id, side};
}

static step joint_step(const mdl_compiler *c, const mdl_wrap *wrap) {
  const mdl_referent joint = mdl_find_referent(c, &wrap->base, MDL_ATTR_FIRST);
  if (mdl_holds(c->context, MDL_RULE_STRICT_TENDONS)) {
    mdl_require_scalar_joint(c, &wrap->base, &joint, "a fixed tendon");
  }
  return (step){MDL_WRAP_JOINT, joint.id, wrap->coef};
}

static step make_step(const mdl_compiler *c, const mdl_wrap *wrap, const mdl_element *before) {
  switch (wrap->base.tag->id) {
    case MDL_TAG_PULLEY:
      return pulley_step(c, wrap, before);
    case MDL_TAG_WRAP_SITE:
      return site_step(c, wrap, before);
    case MDL_TAG_WRAP_GEOM:
      return geom_step(c, wrap, before);
    default:
      return joint_step(c, wrap);
  }
}

// `chain` is the number of geoms in a row that end with this one, at `address`.
static void check_chain(const mdl_compiler *c, const mdl_wrap *wrap, size_t chain, size_t address) {
  const int32_t *objects = c->model->wrap_objid;
  if (chain == MDL_LONGEST_WRAPPING_CHAIN + 1) {
    mdl_report_at(c->context, &wrap->base, NULL, MDL_E_UNSUPPORTED,
                  "modelc takes at most %d geoms between two sites of a path",
                  MDL_LONGEST_WRAPPING_CHAIN);
  }
  for (size_t back = 1; back < chain && chain <= MDL_LONGEST_WRAPPING_CHAIN; back++) {
    if (objects[address] >= 0 && objects[address] == objects[address - back]) {
      mdl_report_at(c->context, &wrap->base, &wrap->geom, MDL_E_BAD_REFERENCE,
                    "the path passes geom '%s' twice with no site between", wrap->geom);
      return;
    }
  }
}

void mdl_compile_tendon_path(const mdl_compiler *c, const mdl_tendon *tendon, size_t address) {
  mdl_model *m = c->model;
  const mdl_element *before = NULL;
  size_t chain = 0;
  for (const mdl_element *wrap = tendon->base.first_child; wrap; wrap = wrap->next) {
    chain = mdl_is(wrap, MDL_TAG_WRAP_GEOM) ? chain + 1 : 0;
    const step made = make_step(c, (const mdl_wrap *)wrap, before);
    m->wrap_type[address] = (int32_t)made.type;
    m->wrap_objid[address] = made.object;
    m->wrap_prm[address] = made.parameter;
    check_chain(c, (const mdl_wrap *)wrap, chain, address++);
    before = wrap;
  }
}
