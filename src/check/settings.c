// Compiler settings that reach from one file into another. Includes are spliced before anything is
// read, so the last <compiler> that sets an attribute sets it for every file.
#include <math.h>

#include "base/linalg.h"
#include "check/rules.h"
#include "spec/limited.h"
#include "spec/value.h"
#include "xml/token.h"

static bool in_body(const mdl_element *element) {
  return element->parent && !mdl_is(element->parent, MDL_TAG_WORLDBODY);
}

static mdl_values given_values(const mdl_element *element, const char *name) {
  const int row = mdl_tag_row(element->tag, name);
  const mdl_attr *attr = row < 0 ? NULL : element->tag->attrs[row];
  return attr && mdl_row_given(element, attr) ? mdl_values_of(element, attr) : (mdl_values){0};
}

static double largest_angle(const mdl_element *element) {
  const mdl_joint *joint = mdl_is(element, MDL_TAG_JOINT) ? (const mdl_joint *)element : NULL;
  if (joint) {
    return joint->type != MDL_JOINT_SLIDE && mdl_is_limited(joint->limited, joint->range)
               ? fmax(fabs(joint->range[0]), fabs(joint->range[1]))
               : 0;
  }
  const double *euler = given_values(element, "euler").items;
  const double *axisangle = given_values(element, "axisangle").items;
  return euler       ? fmax(fabs(euler[0]), fmax(fabs(euler[1]), fabs(euler[2])))
         : axisangle ? fabs(axisangle[3])
                     : 0;
}

// Each of these says whether a setting, as it ended up, decides what an element means. `stated` is
// whether the element's file asks for another value, and does not just leave the default.

// A scene may well be written in the radians of the robot that it includes.
static bool has_angle(const mdl_settings *settings, const mdl_element *element, bool stated) {
  const double angle = largest_angle(element);
  return stated ? angle > 0
                : settings->angle == MDL_ANGLE_RADIAN && angle > MDL_PI && angle == round(angle);
}

static bool has_turns(const mdl_settings *settings, const mdl_element *element, bool stated) {
  const double *euler = given_values(element, "euler").items;
  return euler && !mdl_all_zero(euler, 3) &&
         (stated || !mdl_text_equal(settings->eulerseq, mdl_settings_defaults.eulerseq));
}

static bool has_inertial(const mdl_settings *settings, const mdl_element *element, bool stated) {
  (void)stated;
  return settings->inertiafromgeom == MDL_TRISTATE_TRUE && mdl_is(element, MDL_TAG_INERTIAL);
}

static bool loses_mass(const mdl_settings *settings, const mdl_element *element, bool stated) {
  (void)stated;
  return mdl_is(element, MDL_TAG_GEOM) && in_body(element) &&
         !mdl_in_inertia_groups(settings, (const mdl_geom *)element) &&
         !mdl_seek_tag(element->parent->first_child, MDL_TAG_INERTIAL);
}

static bool is_rescaled(const mdl_settings *settings, const mdl_element *element, bool stated) {
  return (stated || settings->settotalmass > 0) && element->tag->kind == MDL_OBJ_JOINT;
}

static bool is_discarded(const mdl_settings *settings, const mdl_element *element, bool stated) {
  (void)stated;
  const mdl_geom *geom = (const mdl_geom *)element;
  return settings->discardvisual && mdl_is(element, MDL_TAG_GEOM) && !geom->contype &&
         !geom->conaffinity;
}

static bool has_mesh_file(const mdl_settings *settings, const mdl_element *element, bool stated) {
  (void)settings;
  return stated && mdl_is(element, MDL_TAG_MESH) && given_values(element, "file").count;
}

static const struct rule {
  const char *setting;
  bool (*decides)(const mdl_settings *settings, const mdl_element *element, bool stated);
  const char *effect;
} rules[] = {
    {"angle", has_angle, "the unit of angles"},
    {"eulerseq", has_turns, "the axes of 'euler'"},
    {"inertiafromgeom", has_inertial, "whether an <inertial> counts"},
    {"inertiagrouprange", loses_mass, "which geoms have mass"},
    {"settotalmass", is_rescaled, "the masses"},
    {"discardvisual", is_discarded, "whether visual geoms are kept"},
    {"meshdir", has_mesh_file, "where meshes are sought"},
};

enum { RULE_COUNT = MDL_COUNT_OF(rules) };

typedef struct input {
  const mdl_source *source;
  mdl_loc values[RULE_COUNT];  // what its <compiler> says, or nowhere
  bool reported[RULE_COUNT];
  bool has_bodies;
} input;

typedef struct survey {
  const mdl_context *context;
  const mdl_spec *spec;
  mdl_arena arena;
  mdl_names inputs;  // by path
  input *recent;
  const input *setters[RULE_COUNT];  // whose value holds
} survey;

static mdl_span text_at(mdl_loc loc) {
  return (mdl_span){loc.source->text + loc.offset, loc.source->text + loc.offset + loc.length};
}

static void read_settings(input *file) {
  const mdl_source *source = file->source;
  mdl_token token;
  mdl_token_rewind(&token, source);
  for (const char *last = NULL; (last = strstr(token.text.end, "<compiler")) != NULL;) {
    while (token.text.end <= last) {
      if (!mdl_token_next(&token, source)) {
        return;
      }
    }
    for (size_t i = 0; mdl_span_equal(token.body, mdl_span_of("compiler")) && i < token.attr_count;
         i++) {
      for (size_t rule = 0; rule < RULE_COUNT; rule++) {
        if (mdl_span_equal(token.attrs[i].name, mdl_span_of(rules[rule].setting))) {
          file->values[rule] = mdl_span_loc(source, token.attrs[i].value);
        }
      }
    }
  }
}

// NULL when memory is refused.
static input *input_of(survey *self, const mdl_source *source) {
  if (self->recent && self->recent->source == source) {
    return self->recent;
  }
  input *file = mdl_names_find(&self->inputs, source->path);
  if (!file && (file = MDL_NEW(&self->arena, input, 1)) != NULL) {
    file->source = source;
    read_settings(file);
    file = mdl_names_add(&self->inputs, &self->arena, source->path, file);
  }
  self->recent = file;
  return file;
}

static size_t depth_of(mdl_loc loc) {
  size_t depth = 0;
  for (; loc.source->origin.source; loc = loc.source->origin) {
    depth++;
  }
  return depth;
}

// In the text that splicing makes.
static bool precedes(mdl_loc a, mdl_loc b) {
  while (a.source != b.source) {
    mdl_loc *inner = depth_of(a) > depth_of(b) ? &a : &b;
    *inner = inner->source->origin;
  }
  return a.offset < b.offset;
}

static bool includes(const mdl_source *outer, const mdl_source *inner) {
  while (inner && inner != outer) {
    inner = inner->origin.source;
  }
  return inner != NULL;
}

static bool note_element(survey *self, const mdl_element *element) {
  const input *before = self->recent;
  input *file = input_of(self, element->loc.source);
  for (size_t rule = 0; file && file != before && rule < RULE_COUNT; rule++) {
    const input *setter = self->setters[rule];
    if (file->values[rule].source &&
        (!setter || precedes(setter->values[rule], file->values[rule]))) {
      self->setters[rule] = file;
    }
  }
  if (file && mdl_is(element, MDL_TAG_BODY)) {
    file->has_bodies = true;
  }
  return file != NULL;
}

// A file that is silent expects the settings of what includes it, or of a file without bodies,
// which is there to hold them. It does not expect those of another robot.
static void judge(const survey *self, input *file, size_t rule, const mdl_element *element) {
  const input *setter = self->setters[rule];
  const mdl_loc own = file->values[rule];
  const mdl_loc winner = setter->values[rule];
  const bool stated = own.source != NULL;
  if ((stated ? mdl_span_equal(text_at(own), text_at(winner))
              : !setter->has_bodies || includes(setter->source, file->source)) ||
      !rules[rule].decides(self->spec->root->compiler, element, stated)) {
    return;
  }
  mdl_diags *diags = self->context->diags;
  file->reported[rule] = true;
  mdl_report(diags, MDL_W_FOREIGN_SETTING, winner, "this '%s' also decides %s in '%s'%s",
             rules[rule].setting, rules[rule].effect, file->source->path,
             stated ? ", which asks for another" : "");
  if (stated) {
    mdl_note_at(diags, own, "this value is overridden");
  }
  mdl_note_at(diags, element->loc, "this is the first element that it changes");
  mdl_hint(diags,
           "included files share one <compiler>: make them agree, or bring one in with "
           "<attach>");
}

bool mdl_check_settings(const mdl_context *context, const mdl_spec *spec) {
  survey self = {.context = context, .spec = spec, .arena = {.heap = context->heap}};
  const mdl_element *top = spec->includes.count ? &spec->root->base : NULL;
  bool ok = true;
  for (const mdl_element *at = top; ok && at; at = mdl_element_next(at, top)) {
    ok = !at->loc.source || note_element(&self, at);
  }
  for (const mdl_element *at = top; ok && at; at = mdl_element_next(at, top)) {
    input *file = at->loc.source ? input_of(&self, at->loc.source) : NULL;
    for (size_t rule = 0; file && rule < RULE_COUNT; rule++) {
      if (self.setters[rule] && !file->reported[rule]) {
        judge(&self, file, rule, at);
      }
    }
  }
  mdl_arena_free(&self.arena);
  return ok;
}
