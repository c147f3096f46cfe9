// Actuators: their transmissions, and their places among controls, outputs and activations.
#include "base/linalg.h"
#include "base/rules.h"
#include "compile/actuator_types.h"
#include "compile/passes.h"
#include "compile/plugins.h"

static void check_transmission(const mdl_compiler *c, const mdl_actuator *actuator,
                               const mdl_referent *target) {
  const mdl_element *element = &actuator->base;
  if (!target->field) {
    if (mdl_report_at(c->context, element, NULL, MDL_E_MISSING, "%s has nothing to drive",
                      mdl_describe(element).text)) {
      mdl_hint(c->context->diags, "name its target in an attribute such as 'joint' or 'site'");
    }
    return;
  }
  if (actuator->cranksite && !actuator->slidersite) {
    mdl_report_at(c->context, element, target->field, MDL_E_MISSING,
                  "a slider-crank needs a 'slidersite' as well");
  }
  if (actuator->cranksite && actuator->cranklength <= 0) {
    mdl_report_at(c->context, element, &actuator->cranklength, MDL_E_BAD_VALUE,
                  "a slider-crank needs a positive 'cranklength'");
  }
  if (target->element && actuator->armature != 0 && actuator->gear[0] != 0 &&
      mdl_seek_tag(target->element->first_child, MDL_TAG_WRAP_GEOM)) {
    mdl_report_at(c->context, element, &actuator->armature, MDL_E_CONFLICT,
                  "an actuator on a tendon that wraps around a geom cannot have 'armature'");
  }
  if (target->kind == MDL_OBJ_JOINT || target->kind == MDL_OBJ_TENDON) {
    return;
  }
  if (!mdl_all_zero(actuator->damping, MDL_COUNT_OF(actuator->damping))) {
    mdl_report_at(c->context, element, actuator->damping, MDL_E_CONFLICT,
                  "only an actuator on a joint or tendon can have 'damping'");
  }
  if (actuator->armature != 0) {
    mdl_report_at(c->context, element, &actuator->armature, MDL_E_CONFLICT,
                  "only an actuator on a joint or tendon can have 'armature'");
  }
}

static void write_places(const mdl_compiler *c, const mdl_actuator *actuator,
                         const mdl_actuator_layout *layout, size_t id) {
  mdl_model *m = c->model;
  const mdl_element *element = &actuator->base;
  m->actuator_ctrlspec[id] = layout->inputs;
  m->actuator_ctrlnum[id] = layout->controls;
  m->actuator_ctrladr[id] = (int32_t)m->nu;
  m->nu += layout->controls;
  m->actuator_outnum[id] = layout->outputs;
  m->actuator_outadr[id] = (int32_t)m->nout;
  m->nout += layout->outputs;
  m->actuator_actnum[id] = layout->activations;
  m->actuator_actadr[id] =
      layout->activations ? mdl_take_places(c, element, &m->na, layout->activations, "activations")
                          : -1;
  m->actuator_history[2 * id] = actuator->nsample;
  m->actuator_history[2 * id + 1] = (int32_t)actuator->interp;
  m->actuator_delay[id] = actuator->delay;
  m->actuator_historyadr[id] = mdl_compile_history(
      c, element, &actuator->nsample, &actuator->delay,
      mdl_holds(c->context, MDL_RULE_HISTORY_OF_EVERY_CONTROL) ? layout->controls : 1);
}

static void write_limits(const mdl_compiler *c, const mdl_actuator *actuator,
                         const mdl_actuator_layout *layout, size_t id) {
  mdl_model *m = c->model;
  const mdl_element *element = &actuator->base;
  m->actuator_forcelimited[id] =
      mdl_compile_range(c, element, &actuator->forcelimited, actuator->forcerange);
  m->actuator_actlimited[id] =
      layout->actlimited != MDL_TRISTATE_FALSE &&
      mdl_compile_range(c, element, &actuator->actlimited, actuator->actrange);
  if (m->actuator_actlimited[id] && actuator->dyntype == MDL_DYN_NONE) {
    mdl_report_at(c->context, element, actuator->actrange, MDL_E_CONFLICT,
                  "'actrange' bounds an activation, and an actuator without a 'dyntype' has none");
  }
  MDL_SET_ROW(m->actuator_forcerange, id, actuator->forcerange);
  MDL_SET_ROW(m->actuator_actrange, id, actuator->actrange);
}

static void write_actuator(const mdl_compiler *c, const mdl_actuator *actuator, size_t id) {
  mdl_model *m = c->model;
  const mdl_element *element = &actuator->base;
  const mdl_referent target = mdl_find_referent(c, element, MDL_ATTR_FIRST);
  check_transmission(c, actuator, &target);
  m->actuator_trnid[2 * id] = target.id;
  m->actuator_trnid[2 * id + 1] = mdl_find_referent(c, element, MDL_ATTR_SECOND).id;
  const mdl_actuator_layout layout = mdl_lay_out_actuator(c, actuator, &target);
  write_places(c, actuator, &layout, id);
  write_limits(c, actuator, &layout, id);
  m->actuator_plugin[id] = mdl_link_actuator_plugin(c, actuator, layout.activations);
  m->actuator_trntype[id] = (int32_t)layout.transmission;
  m->actuator_dyntype[id] = (int32_t)actuator->dyntype;
  m->actuator_gaintype[id] = (int32_t)actuator->gaintype;
  m->actuator_biastype[id] = (int32_t)actuator->biastype;
  m->actuator_actearly[id] = actuator->actearly;
  m->actuator_cranklength[id] = actuator->cranklength;
  m->actuator_armature[id] = actuator->armature;
  m->actuator_group[id] = actuator->group;
  mdl_set_polynomial(m->actuator_damping, m->actuator_dampingpoly, id, actuator->damping);
  MDL_SET_ROW(m->actuator_dynprm, id, actuator->dynprm);
  MDL_SET_ROW(m->actuator_gainprm, id, actuator->gainprm);
  MDL_SET_ROW(m->actuator_biasprm, id, actuator->biasprm);
  mdl_compile_user(c, element, &actuator->user, m->actuator_user, id, m->nuser_actuator);
}

static void write_control(mdl_model *m, size_t control, bool limited, const double range[2]) {
  m->actuator_ctrllimited[control] = limited;
  memcpy(m->actuator_ctrlrange + 2 * control, range, 2 * sizeof *range);
}

// Every control has the actuator's ctrlrange, apart from the last two that a PID actuator can have.
static void write_controls(const mdl_compiler *c, const mdl_actuator *actuator, size_t id) {
  mdl_model *m = c->model;
  const bool limited =
      mdl_compile_range(c, &actuator->base, &actuator->ctrllimited, actuator->ctrlrange);
  const int32_t own_ranges = actuator->gaintype == MDL_GAIN_PID ? m->actuator_ctrlspec[id] : 0;
  const size_t first = (size_t)m->actuator_ctrladr[id];
  size_t left = (size_t)m->actuator_ctrlnum[id];
  if (own_ranges & MDL_INPUT_FF) {
    write_control(m, first + --left, actuator->ffrange[0] < actuator->ffrange[1],
                  actuator->ffrange);
  }
  if (own_ranges & MDL_INPUT_VEL) {
    write_control(m, first + --left, actuator->velrange[0] < actuator->velrange[1],
                  actuator->velrange);
  }
  for (size_t i = 0; i < left; i++) {
    write_control(m, first + i, limited, actuator->ctrlrange);
  }
}

static void write_outputs(mdl_model *m, const mdl_actuator *actuator, size_t id) {
  for (int32_t i = 0; i < m->actuator_outnum[id]; i++) {
    const int32_t output = m->actuator_outadr[id] + i;
    MDL_SET_ROW(m->actuator_gear, output, actuator->gear);
    MDL_SET_ROW(m->actuator_lengthrange, output, actuator->lengthrange);
  }
}

bool mdl_compile_actuators(mdl_compiler *c) {
  const size_t count = mdl_count(c, MDL_OBJ_ACTUATOR);
  for (size_t id = 0; id < count; id++) {
    write_actuator(c, mdl_at(c, MDL_OBJ_ACTUATOR, id), id);
  }
  if (count && !mdl_model_allocate(c->model)) {
    return false;
  }
  for (size_t id = 0; id < count; id++) {
    const mdl_actuator *actuator = mdl_at(c, MDL_OBJ_ACTUATOR, id);
    write_controls(c, actuator, id);
    write_outputs(c->model, actuator, id);
  }
  return true;
}
