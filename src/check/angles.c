// Angles that seem to be written in the other unit.
#include <math.h>

#include "base/linalg.h"
#include "base/number.h"
#include "check/rules.h"
#include "spec/limited.h"
#include "spec/value.h"

typedef struct angles {
  const mdl_element *element;
  const void *field;
  const double *values;
  size_t count;
} angles;

static bool is_near_multiple(double value, double step, double slack) {
  return fabs(value - (step * round(value / step))) <= slack;
}

static double largest(angles seen) {
  double most = 0;
  for (size_t i = 0; i < seen.count; i++) {
    most = fmax(most, fabs(seen.values[i]));
  }
  return most;
}

static bool is_round(double value) { return is_near_multiple(value, 0.5, 0); }

// A range of a few degrees is rare, and then its ends are round numbers. A tiny one locks a joint.
static bool is_range_in_radians(angles seen) {
  const double locked = 0.1;
  const double half_turn = 3.15;
  const double most = largest(seen);
  return most > locked &&
         (most <= half_turn ||
          (most <= 2 * half_turn && !(is_round(seen.values[0]) && is_round(seen.values[1]))));
}

// Small angles are common in an orientation, so it takes a multiple of an eighth of a turn.
static bool is_turn_in_radians(angles seen) {
  const double turn = 6.3;
  const double slack = 0.006;
  bool telling = false;
  for (size_t i = 0; i < seen.count; i++) {
    const double value = fabs(seen.values[i]);
    telling |= value > slack && is_near_multiple(value, MDL_PI / 4, slack) && !is_round(value);
  }
  return telling && largest(seen) <= turn;
}

// A wheel may have a range of many turns, but seldom of a whole number of radians below 360.
static bool looks_like_degrees(angles seen) {
  const double least = 15;
  const double turn = 360;
  const double most = largest(seen);
  return most >= least && most <= turn && is_near_multiple(most, 1, 0);
}

static void advise(mdl_diags *diags, const mdl_settings *settings, double angle) {
  const bool in_degrees = settings->angle == MDL_ANGLE_DEGREE;
  const bool is_set = mdl_given(&settings->base, &settings->angle);
  if (is_set) {
    mdl_note_at(diags, mdl_field_loc(&settings->base, &settings->angle), "the unit is set here");
  }
  // Radians that nobody asked for are URDF's, which has no other unit.
  mdl_hint(diags, "write %s for %s%s",
           mdl_show(in_degrees ? angle * 180 / MDL_PI : angle * MDL_PI / 180).text,
           mdl_show(angle).text,
           in_degrees ? ", or set <compiler angle=\"radian\"/>"
           : is_set   ? ", or set <compiler angle=\"degree\"/>"
                      : "");
}

static void check(const mdl_context *context, const mdl_settings *settings, angles seen,
                  bool (*looks_like_radians)(angles)) {
  const bool in_degrees = settings->angle == MDL_ANGLE_DEGREE;
  if ((in_degrees ? looks_like_radians(seen) : looks_like_degrees(seen)) &&
      mdl_report_at(context, seen.element, seen.field, MDL_W_ANGLE_UNIT,
                    "this '%s' looks like %s, but angles are in %s",
                    mdl_element_row(seen.element, seen.field)->name,
                    in_degrees ? "radians" : "degrees", in_degrees ? "degrees" : "radians")) {
    advise(context->diags, settings, largest(seen));
  }
}

static void check_orientation(const mdl_context *context, const mdl_settings *settings,
                              mdl_element *element) {
  static const struct {
    const char *name;
    size_t first;
  } forms[] = {{"euler", 0}, {"axisangle", 3}};
  for (size_t i = 0; i < MDL_COUNT_OF(forms); i++) {
    const int row = mdl_tag_row(element->tag, forms[i].name);
    const mdl_attr *attr = row < 0 ? NULL : element->tag->attrs[row];
    if (attr && mdl_given(element, mdl_field(element, attr))) {
      const mdl_values values = mdl_values_of(element, attr);
      const size_t first = forms[i].first;
      if (values.count > first) {
        check(context, settings,
              (angles){element, mdl_field(element, attr), (const double *)values.items + first,
                       values.count - first},
              is_turn_in_radians);
      }
    }
  }
}

void mdl_check_angles(const mdl_context *context, const mdl_spec *spec) {
  const mdl_settings *settings = spec->root->compiler;
  const mdl_element *world = &spec->root->world->base;
  for (mdl_element *element = world->first_child; element;
       element = mdl_element_next(element, world)) {
    const mdl_joint *joint = mdl_is(element, MDL_TAG_JOINT) ? (const mdl_joint *)element : NULL;
    if (!joint) {
      check_orientation(context, settings, element);
    } else if ((joint->type == MDL_JOINT_HINGE || joint->type == MDL_JOINT_BALL) &&
               mdl_is_limited(joint->limited, joint->range)) {
      check(context, settings, (angles){element, joint->range, joint->range, 2},
            is_range_in_radians);
    }
  }
}
