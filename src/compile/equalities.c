// Equality constraints.
#include "compile/checks.h"
#include "compile/passes.h"
#include "derive/arrays.h"

enum { WORLD = 0, WELD_RELPOSE = 3 };

static void write_data(const mdl_equality *equality, double *data) {
  // Every type starts from the defaults of a polynomial and of a weld's torque scale.
  data[1] = 1;
  data[MDL_WELD_TORQUE_SCALE] = equality->torquescale;
  switch (equality->type) {
    case MDL_EQ_CONNECT:
    case MDL_EQ_WELD:
      if (equality->body1) {
        memcpy(data, equality->anchor, sizeof equality->anchor);
        memcpy(data + WELD_RELPOSE, equality->relpose, sizeof equality->relpose);
      }
      break;
    case MDL_EQ_JOINT:
    case MDL_EQ_TENDON:
      memcpy(data, equality->polycoef, sizeof equality->polycoef);
      break;
    case MDL_EQ_FLEXSTRAIN:
      memcpy(data, equality->cell, sizeof equality->cell);
      break;
    default:
      break;
  }
}

static void check_sides(const mdl_compiler *c, const mdl_element *equality,
                        const mdl_referent *first, const mdl_referent *second) {
  if (!first->element) {
    return;
  }
  if (first->id == second->id) {
    mdl_report_at(c->context, equality, second->field ? second->field : first->field,
                  MDL_E_BAD_REFERENCE, "this equality ties %s to itself",
                  mdl_describe(first->element).text);
  } else if (first->kind == MDL_OBJ_JOINT) {
    mdl_require_scalar_joint(c, equality, first, "a joint equality");
    mdl_require_scalar_joint(c, equality, second, "a joint equality");
  } else if (first->kind == MDL_OBJ_FLEX && c->model->flex_rigid[first->id]) {
    mdl_report_at(c->context, equality, first->field, MDL_E_BAD_REFERENCE,
                  "%s has all its vertices on one body, which leaves nothing to constrain",
                  mdl_describe(first->element).text);
  }
}

bool mdl_compile_equalities(mdl_compiler *c) {
  mdl_model *m = c->model;
  for (size_t id = 0; id < mdl_count(c, MDL_OBJ_EQUALITY); id++) {
    const mdl_equality *equality = mdl_at(c, MDL_OBJ_EQUALITY, id);
    const mdl_referent first = mdl_find_referent(c, &equality->base, MDL_ATTR_FIRST);
    mdl_referent second = mdl_find_referent(c, &equality->base, MDL_ATTR_SECOND);
    if (first.kind == MDL_OBJ_BODY && !second.field) {
      second.id = WORLD;
    }
    check_sides(c, &equality->base, &first, &second);
    const bool joins_frames = equality->type == MDL_EQ_CONNECT || equality->type == MDL_EQ_WELD;
    m->eq_type[id] = (int32_t)equality->type;
    m->eq_objtype[id] = (int32_t)(joins_frames ? first.kind : MDL_OBJ_UNKNOWN);
    m->eq_obj1id[id] = first.id;
    m->eq_obj2id[id] = second.id;
    m->eq_active0[id] = equality->active;
    MDL_SET_ROW(m->eq_solref, id, equality->solref);
    MDL_SET_ROW(m->eq_solimp, id, equality->solimp);
    write_data(equality, mdl_eq_data(m, (int64_t)id));
  }
  return true;
}
