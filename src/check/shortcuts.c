// Actuator shortcuts that inherit from another shortcut. A class has one set of actuator defaults,
// so the `kp` of its <position> lands in the slot from which a <velocity> takes its `kv`.
#include "base/number.h"
#include "check/rules.h"
#include "check/written.h"
#include "spec/parameters.h"
#include "spec/value.h"

typedef enum slot { SLOT_GAIN, SLOT_DAMPING, SLOT_TIME } slot;

// What each shortcut calls a slot that it inherits unless that attribute is written.
static const struct meaning {
  const char *shortcut;
  slot slot;
  const char *attribute;
  const char *alternative;  // another attribute that sets the slot, or NULL
} meanings[] = {
    {"position", SLOT_GAIN, "kp", NULL},
    {"position", SLOT_DAMPING, "kv", "dampratio"},
    {"position", SLOT_TIME, "timeconst", NULL},
    {"intvelocity", SLOT_GAIN, "kp", NULL},
    {"intvelocity", SLOT_DAMPING, "kv", "dampratio"},
    {"orientation", SLOT_GAIN, "kp", NULL},
    {"orientation", SLOT_DAMPING, "kv", "dampratio"},
    {"velocity", SLOT_GAIN, "kv", NULL},
    {"cylinder", SLOT_GAIN, "area", "diameter"},
    {"cylinder", SLOT_DAMPING, "bias", NULL},
    {"cylinder", SLOT_TIME, "timeconst", NULL},
    {"muscle", SLOT_GAIN, "range", NULL},
    {"muscle", SLOT_TIME, "timeconst", NULL},
    {"adhesion", SLOT_GAIN, "gain", NULL},
};

static double value_of(const mdl_element *element, slot which) {
  const mdl_actuator *actuator = (const mdl_actuator *)element;
  return which == SLOT_GAIN      ? actuator->gainprm[0]
         : which == SLOT_DAMPING ? actuator->biasprm[MDL_AFFINE_VELOCITY]
                                 : actuator->dynprm[0];
}

// NULL for a <general>, whose slots have no meaning of their own.
static const char *shortcut_of(const mdl_element *element) {
  const mdl_tag *section = &mdl_tags[MDL_TAG_ACTUATOR];
  for (size_t i = 0; i < section->child_count; i++) {
    const mdl_tag *tag = section->children[i].tag;
    if (tag->id != MDL_TAG_GENERAL && mdl_is_written_as(element, tag->name)) {
      return tag->name;
    }
  }
  return NULL;
}

static bool means_the_same(const char *shortcut, const struct meaning *wanted) {
  for (const struct meaning *at = meanings; at < meanings + MDL_COUNT_OF(meanings); at++) {
    if (at->slot == wanted->slot && strcmp(at->shortcut, shortcut) == 0) {
      return strcmp(at->attribute, wanted->attribute) == 0;
    }
  }
  return false;
}

static bool inherits(const mdl_element *heir, const mdl_element *defaults,
                     const struct meaning *meaning) {
  const double value = value_of(heir, meaning->slot);
  return mdl_is_written_as(heir, meaning->shortcut) && value == value_of(defaults, meaning->slot) &&
         value != value_of(heir->tag->record->defaults, meaning->slot) &&
         !mdl_is_written_with(heir, meaning->attribute) &&
         !(meaning->alternative && mdl_is_written_with(heir, meaning->alternative));
}

static void check_heir(const mdl_context *context, const mdl_element *heir,
                       const mdl_class *source) {
  const mdl_element *defaults = mdl_defaults_for(source, &mdl_tags[MDL_TAG_GENERAL]);
  const char *other = shortcut_of(defaults);
  for (const struct meaning *at = meanings; other && at < meanings + MDL_COUNT_OF(meanings); at++) {
    if (inherits(heir, defaults, at) && !means_the_same(other, at)) {
      const double value = value_of(heir, at->slot);
      mdl_report(context->diags, MDL_W_FOREIGN_DEFAULT, heir->loc,
                 "this <%s> takes its '%s' of %s from a default that was written for <%s>",
                 at->shortcut, at->attribute,
                 mdl_show(at->slot == SLOT_DAMPING ? -value : value).text, other);
      mdl_note_at(context->diags, defaults->loc, "the default is here");
      mdl_hint(context->diags,
               "a class has one default for all actuators: write '%s' here, or give each kind a "
               "class of its own",
               at->attribute);
    }
  }
}

void mdl_check_shortcuts(const mdl_context *context, const mdl_spec *spec) {
  const mdl_element *top = &spec->root->main_class->base;
  for (const mdl_element *at = top->first_child; at; at = mdl_element_next(at, top)) {
    const mdl_class *inner = (const mdl_class *)at;
    if (mdl_is(at, MDL_TAG_DEFAULT)) {
      check_heir(context, mdl_defaults_for(inner, &mdl_tags[MDL_TAG_GENERAL]),
                 mdl_class_parent(inner));
    }
  }
  for (const mdl_element *at = spec->root->actuator->first_child; at; at = at->next) {
    if (at->default_class) {
      check_heir(context, at, at->default_class);
    }
  }
}
