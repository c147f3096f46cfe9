// Tendons.
#include "base/number.h"
#include "base/rules.h"
#include "compile/checks.h"
#include "compile/passes.h"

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
  } else if (mdl_holds(c->context, MDL_RULE_STRICT_TENDONS)) {
    mdl_require_not_negative(c, &tendon->base, &tendon->armature);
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
  m->tendon_type[id] =
      mdl_is(&tendon->base, MDL_TAG_SPATIAL) ? MDL_TENDON_SPATIAL : MDL_TENDON_FIXED;
  m->tendon_springyield[id] = tendon->springyield;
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
    mdl_compile_tendon_path(c, tendon, (size_t)m->tendon_adr[id]);
  }
  return true;
}
