// Tendons and their paths.
#include "base/number.h"
#include "compile/checks.h"
#include "compile/passes.h"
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
  if (pulley->divisor == 0) {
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
  if (!is_step(before, MDL_TAG_WRAP_SITE) || !is_step(wrap->base.next, MDL_TAG_WRAP_SITE)) {
    mdl_report_at(c->context, &wrap->base, NULL, MDL_E_BAD_VALUE,
                  "a geom on a path needs a site right before it and a site right after it");
  }
  return (step){type == MDL_GEOM_CYLINDER ? MDL_WRAP_CYLINDER : MDL_WRAP_SPHERE, obstacle.id, side};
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
      return (step){MDL_WRAP_JOINT, mdl_resolve_id(c, &wrap->base, MDL_OBJ_JOINT, &wrap->joint),
                    wrap->coef};
  }
}

static void write_path(const mdl_compiler *c, const mdl_tendon *tendon, size_t address) {
  mdl_model *m = c->model;
  const mdl_element *before = NULL;
  for (const mdl_element *wrap = tendon->base.first_child; wrap; wrap = wrap->next) {
    const step made = make_step(c, (const mdl_wrap *)wrap, before);
    m->wrap_type[address] = (int32_t)made.type;
    m->wrap_objid[address] = made.object;
    m->wrap_prm[address++] = made.parameter;
    before = wrap;
  }
}

static void check_spatial(const mdl_compiler *c, const mdl_tendon *tendon) {
  if (tendon->width <= 0) {
    mdl_report_at(c->context, &tendon->base, &tendon->width, MDL_E_BAD_VALUE,
                  "'width' must be positive");
  }
  mdl_require_not_negative(c, &tendon->base, &tendon->armature);
  if (tendon->armature > 0 && mdl_seek_tag(tendon->base.first_child, MDL_TAG_WRAP_GEOM)) {
    mdl_report_at(c->context, &tendon->base, &tendon->armature, MDL_E_CONFLICT,
                  "a tendon that wraps around a geom cannot have 'armature'");
  }
}

static void check_tendon(const mdl_compiler *c, const mdl_tendon *tendon) {
  const bool spatial = mdl_is(&tendon->base, MDL_TAG_SPATIAL);
  if (!tendon->base.first_child) {
    mdl_report_at(c->context, &tendon->base, NULL, MDL_E_MISSING, "%s needs %s",
                  mdl_describe(&tendon->base).text,
                  spatial ? "a path of at least two sites" : "at least one joint");
  }
  if (spatial) {
    check_spatial(c, tendon);
  }
  if (tendon->springlength[0] > tendon->springlength[1]) {
    mdl_report_at(c->context, &tendon->base, tendon->springlength, MDL_E_BAD_VALUE,
                  "'springlength' cannot fall, but it goes from %s to %s",
                  mdl_show(tendon->springlength[0]).text, mdl_show(tendon->springlength[1]).text);
  }
}

static void write_limits(const mdl_compiler *c, const mdl_tendon *tendon, size_t id) {
  mdl_model *m = c->model;
  const double *force = tendon->actuatorfrcrange;
  m->tendon_limited[id] = mdl_compile_range(c, &tendon->base, &tendon->limited, tendon->range);
  m->tendon_actfrclimited[id] =
      mdl_compile_range(c, &tendon->base, &tendon->actuatorfrclimited, force);
  if (m->tendon_actfrclimited[id] && force[0] < force[1] && (force[0] > 0 || force[1] < 0)) {
    mdl_report_at(c->context, &tendon->base, force, MDL_E_BAD_VALUE,
                  "the 'actuatorfrcrange' of a tendon must include 0");
  }
  m->tendon_margin[id] = tendon->margin;
  MDL_SET_ROW(m->tendon_range, id, tendon->range);
  MDL_SET_ROW(m->tendon_actfrcrange, id, tendon->actuatorfrcrange);
  MDL_SET_ROW(m->tendon_solref_lim, id, tendon->solreflimit);
  MDL_SET_ROW(m->tendon_solimp_lim, id, tendon->solimplimit);
}

static void write_tendon(const mdl_compiler *c, const mdl_tendon *tendon, size_t id) {
  mdl_model *m = c->model;
  m->tendon_matid[id] = mdl_resolve_material(c, &tendon->base, &tendon->material);
  m->tendon_group[id] = tendon->group;
  m->tendon_width[id] = tendon->width;
  m->tendon_armature[id] = tendon->armature;
  m->tendon_frictionloss[id] = tendon->frictionloss;
  mdl_set_polynomial(m->tendon_stiffness, m->tendon_stiffnesspoly, id, tendon->stiffness);
  mdl_set_polynomial(m->tendon_damping, m->tendon_dampingpoly, id, tendon->damping);
  MDL_SET_ROW(m->tendon_solref_fri, id, tendon->solreffriction);
  MDL_SET_ROW(m->tendon_solimp_fri, id, tendon->solimpfriction);
  MDL_SET_ROW(m->tendon_lengthspring, id, tendon->springlength);
  MDL_SET_ROW(m->tendon_rgba, id, tendon->rgba);
  mdl_compile_user(c, &tendon->base, &tendon->user, m->tendon_user, id, m->nuser_tendon);
}

bool mdl_compile_tendons(mdl_compiler *c) {
  mdl_model *m = c->model;
  const size_t count = mdl_count(c, MDL_OBJ_TENDON);
  for (size_t id = 0; id < count; id++) {
    const mdl_element *tendon = mdl_at(c, MDL_OBJ_TENDON, id);
    for (const mdl_element *wrap = tendon->first_child; wrap; wrap = wrap->next) {
      m->tendon_num[id]++;
    }
    m->tendon_adr[id] = (int32_t)m->nwrap;
    m->nwrap += m->tendon_num[id];
  }
  if (m->nwrap && !mdl_model_allocate(m)) {
    return false;
  }
  for (size_t id = 0; id < count; id++) {
    const mdl_tendon *tendon = mdl_at(c, MDL_OBJ_TENDON, id);
    check_tendon(c, tendon);
    write_limits(c, tendon, id);
    write_tendon(c, tendon, id);
    write_path(c, tendon, (size_t)m->tendon_adr[id]);
  }
  return true;
}
