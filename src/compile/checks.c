// Checks and steps that several passes share.
#include "compile/checks.h"

#include "base/number.h"
#include "spec/joint.h"

enum {
  // A history keeps its cursor in a real, and MuJoCo may be built with single precision.
  MAX_SAMPLES = 1 << 24,
  HISTORY_HEADER = 2,
};

mdl_referent mdl_find_referent(const mdl_compiler *c, const mdl_element *from, mdl_attr_flag role) {
  const mdl_target target = mdl_element_target(from, role);
  mdl_referent referent = {.field = target.name, .kind = target.kind, .id = -1};
  if (target.attr) {
    referent.id = mdl_resolve_id(c, from, target.kind, target.name);
  }
  if (referent.id >= 0) {
    const mdl_object listed = mdl_listed_kind(target.kind);
    referent.element = mdl_at(c, listed, (size_t)referent.id);
  }
  return referent;
}

const char *mdl_word_of(const mdl_element *element, const void *field) {
  int32_t value = 0;
  memcpy(&value, field, sizeof value);
  return mdl_keyword_word(mdl_element_row(element, field)->keywords, value);
}

void mdl_require_scalar_joint(const mdl_compiler *c, const mdl_element *from,
                              const mdl_referent *referent, const char *user) {
  const mdl_joint *joint = (const mdl_joint *)referent->element;
  if (joint && !mdl_joint_is_scalar(joint->type)) {
    mdl_report_at(c->context, from, referent->field, MDL_E_BAD_REFERENCE,
                  "%s needs a hinge or slide, but '%s' is a %s joint", user, joint->base.name,
                  mdl_word_of(&joint->base, &joint->type));
  }
}

bool mdl_compile_range(const mdl_compiler *c, const mdl_element *element,
                       const mdl_tristate *limited, const double range[2]) {
  const bool enforced = mdl_compile_limited(c, element, limited, range);
  if (enforced && range[0] >= range[1]) {
    mdl_report_at(c->context, element, range, MDL_E_BAD_VALUE,
                  "'%s' is enforced, so it must rise, but it goes from %s to %s",
                  mdl_element_row(element, range)->name, mdl_show(range[0]).text,
                  mdl_show(range[1]).text);
  }
  return enforced;
}

void mdl_check_condim(const mdl_compiler *c, const mdl_element *element, const int32_t *condim) {
  if (*condim != 1 && *condim != 3 && *condim != 4 && *condim != 6) {
    mdl_report_at(c->context, element, condim, MDL_E_BAD_VALUE,
                  "'condim' must be 1, 3, 4 or 6, not %d", *condim);
  }
}

void mdl_require_not_negative(const mdl_compiler *c, const mdl_element *element,
                              const double *field) {
  if (*field < 0) {
    mdl_report_at(c->context, element, field, MDL_E_BAD_VALUE, "'%s' cannot be negative",
                  mdl_element_row(element, field)->name);
  }
}

int32_t mdl_take_places(const mdl_compiler *c, const mdl_element *element, int64_t *total,
                        int64_t amount, const char *what) {
  const int64_t first = *total;
  if (amount > INT32_MAX - first) {
    mdl_report_at(c->context, element, NULL, MDL_E_BAD_VALUE,
                  "with this %s, the model has more %s than a binary can address",
                  mdl_describe(element).text, what);
  } else {
    *total += amount;
  }
  return (int32_t)first;
}

int32_t mdl_compile_history(const mdl_compiler *c, const mdl_element *element,
                            const int32_t *nsample, const double *delay, int32_t width) {
  if (*nsample > MAX_SAMPLES) {
    mdl_report_at(c->context, element, nsample, MDL_E_BAD_VALUE, "'nsample' can be at most %d",
                  MAX_SAMPLES);
    return -1;
  }
  if (*nsample > 0 && c->spec->root->option->timestep <= 0) {
    mdl_report_at(c->context, element, nsample, MDL_E_CONFLICT,
                  "past values are a time step apart, so 'nsample' needs a positive 'timestep'");
  }
  if (*nsample > 0) {
    const int64_t timed_samples = *nsample * ((int64_t)width + 1);
    return mdl_take_places(c, element, &c->model->nhistory, HISTORY_HEADER + timed_samples,
                           "past values");
  }
  if (*delay > 0 && mdl_report_at(c->context, element, delay, MDL_E_MISSING,
                                  "a 'delay' needs past values to look back on")) {
    mdl_hint(c->context->diags, "set 'nsample' to at least the delay divided by the time step");
  }
  return -1;
}

void mdl_set_polynomial(double *linear, double *higher, size_t id, const double coefficients[3]) {
  linear[id] = coefficients[0];
  higher[2 * id] = coefficients[1];
  higher[2 * id + 1] = coefficients[2];
}
