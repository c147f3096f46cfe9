// Values that MuJoCo accepts, but that cannot be meant.
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "check/rules.h"
#include "check/written.h"
#include "spec/parameters.h"
#include "spec/value.h"

typedef struct attribute {
  const mdl_context *context;
  const mdl_option *option;
  const mdl_element *element;
  const mdl_attr *attr;
  const void *field;
  mdl_values values;
} attribute;

static double value_at(const attribute *seen, size_t index) {
  return mdl_number_at(seen->attr->type, seen->values.items, index);
}

// The later terms of a spring or damper are of higher order, and may soften it.
static void check_coefficient(const attribute *seen) {
  if (value_at(seen, 0) < 0) {
    mdl_report_at(seen->context, seen->element, seen->field, MDL_W_NEGATIVE,
                  "a negative '%s' pushes the way that things move, instead of resisting",
                  seen->attr->name);
  }
}

static void check_friction(const attribute *seen) {
  for (size_t i = 0; i < seen->values.count; i++) {
    if (value_at(seen, i) < 0) {
      mdl_report_at(seen->context, seen->element, seen->field, MDL_W_NEGATIVE,
                    "this '%s' is negative, but friction only resists; 0 is none",
                    seen->attr->name);
      return;
    }
  }
}

// Opacity is judged apart from the colour: both "255 0 0 1" and "1 0 0 255" are common.
static void hint_color(const attribute *seen) {
  const double byte = 255;
  const bool in_bytes = fmax(value_at(seen, 0), fmax(value_at(seen, 1), value_at(seen, 2))) > 1;
  mdl_number_text parts[4] = {0};
  for (size_t i = 0; i < seen->values.count && i < MDL_COUNT_OF(parts); i++) {
    const double value = value_at(seen, i);
    parts[i] = mdl_show((i < 3 ? in_bytes : value > 1) ? round(value / byte * 1000) / 1000 : value);
  }
  mdl_hint(seen->context->diags, "divide by 255: write %s=\"%s %s %s%s%s\"", seen->attr->name,
           parts[0].text, parts[1].text, parts[2].text, *parts[3].text ? " " : "", parts[3].text);
}

// A little over 1 is a known way to make a colour glow.
static void check_color(const attribute *seen) {
  const double glowing = 10;
  double brightest = 0;
  for (size_t i = 0; i < seen->values.count; i++) {
    brightest = fmax(brightest, value_at(seen, i));
  }
  if (brightest > glowing && seen->values.count >= 3 &&
      mdl_report_at(seen->context, seen->element, seen->field, MDL_W_COLOR_RANGE,
                    "this '%s' reaches %s, but colours run from 0 to 1", seen->attr->name,
                    mdl_show(brightest).text)) {
    hint_color(seen);
  }
}

static void check_solref(const attribute *seen) {
  const double rounding = 1e-9;
  const double least = 2 * seen->option->timestep;
  const double time_constant = value_at(seen, 0);
  if (time_constant > 0 && time_constant < least * (1 - rounding) &&
      mdl_report_at(seen->context, seen->element, seen->field, MDL_W_STIFF_SOLREF,
                    "the time constant of this '%s' is %s s, less than two steps, %s",
                    seen->attr->name, mdl_show(time_constant).text,
                    seen->option->flag->refsafe == MDL_SWITCH_ENABLE
                        ? "so MuJoCo raises it to two steps"
                        : "and with 'refsafe' off nothing keeps it stable")) {
    mdl_hint(seen->context->diags, "write %s, or set the timestep to %s", mdl_show(least).text,
             mdl_show(time_constant / 2).text);
  }
}

// By the start of an attribute's name.
static const struct {
  const char *prefix;
  void (*check)(const attribute *);
} rules[] = {
    {"damping", check_coefficient},
    {"stiffness", check_coefficient},
    {"viscosity", check_coefficient},
    {"friction", check_friction},
    {"rgb", check_color},
    {"markrgb", check_color},
    {"ambient", check_color},
    {"diffuse", check_color},
    {"specular", check_color},
    {"haze", check_color},
    {"solref", check_solref},
};

static void check_row(attribute *seen) {
  const mdl_attr *attr = seen->attr;
  if (attr->type != MDL_TYPE_REAL && attr->type != MDL_TYPE_FLOAT) {
    return;
  }
  seen->field = (const char *)seen->element + attr->offset;
  seen->values = mdl_values_of(seen->element, attr);
  for (size_t i = 0; seen->values.count && i < MDL_COUNT_OF(rules); i++) {
    const char *prefix = rules[i].prefix;
    if (attr->name[0] == prefix[0] && strncmp(attr->name, prefix, strlen(prefix)) == 0) {
      rules[i].check(seen);
    }
  }
}

static void check_gain(const mdl_context *context, const mdl_actuator *servo) {
  const double gain = servo->gainprm[0];
  const bool holds_position = servo->biasprm[MDL_AFFINE_LENGTH] == -gain;
  if (gain < 0 && servo->biastype == MDL_BIAS_AFFINE &&
      (holds_position || servo->biasprm[MDL_AFFINE_VELOCITY] == -gain)) {
    mdl_report(context->diags, MDL_W_NEGATIVE,
               mdl_loc_value(servo->base.loc, holds_position ? "kp" : "kv"),
               "a negative gain drives this servo away from its target");
  }
}

static bool has_type(const mdl_geom *geom) {
  const mdl_attr *type = mdl_element_row(&geom->base, &geom->type);
  bool given = mdl_row_given(&geom->base, type);
  for (const mdl_class *at = geom->base.default_class; at && !given; at = mdl_class_parent(at)) {
    given = mdl_row_given(mdl_defaults_for(at, geom->base.tag), type);
  }
  return given;
}

static void check_mesh_type(const mdl_context *context, const mdl_geom *geom) {
  if (geom->mesh && geom->type == MDL_GEOM_SPHERE && !has_type(geom) &&
      mdl_report_at(context, &geom->base, &geom->mesh, MDL_W_MESH_TYPE,
                    "this geom has no 'type', so it is a sphere fitted to mesh '%s'", geom->mesh)) {
    mdl_hint(context->diags, "add type=\"mesh\", or type=\"sphere\" if that is meant");
  }
}

// An inherited value is judged once, in its class. A URDF has no classes, and marks nothing given.
static void check_element(const mdl_context *context, const mdl_spec *spec,
                          const mdl_element *element, bool is_urdf) {
  attribute seen = {.context = context, .option = spec->root->option, .element = element};
  const mdl_record *record = element->tag->record;
  for (size_t i = 0; i < record->member_count; i++) {
    seen.attr = record->members[i];
    if (is_urdf || mdl_row_given(element, seen.attr)) {
      check_row(&seen);
    }
  }
  if (mdl_is(element, MDL_TAG_GEOM)) {
    check_mesh_type(context, (const mdl_geom *)element);
  } else if (element->tag->kind == MDL_OBJ_ACTUATOR) {
    check_gain(context, (const mdl_actuator *)element);
  }
}

void mdl_check_values(const mdl_context *context, const mdl_spec *spec) {
  const mdl_element *top = &spec->root->base;
  const bool is_urdf = mdl_is_written_as(top, "robot");
  for (const mdl_element *at = top; at; at = mdl_element_next(at, top)) {
    check_element(context, spec, at, is_urdf);
    for (size_t kind = 0; mdl_is(at, MDL_TAG_DEFAULT) && kind < MDL_OBJ_COUNT; kind++) {
      const mdl_element *defaults = ((const mdl_class *)at)->defaults[kind];
      if (defaults && defaults->default_class == (const mdl_class *)at) {
        check_element(context, spec, defaults, false);
      }
    }
  }
}
