// Choosing the unit of angles and the order of Euler's turns. A program writes radians, in which
// range="-30 10" has become two numbers of 16 digits; and a URDF turns about fixed axes.
#include <math.h>
#include <string.h>

#include "base/linalg.h"
#include "spec/value.h"
#include "tidy/numbers.h"
#include "tidy/passes.h"

enum {
  MOST_ANGLES = 4,  // values of an attribute that has any
  LEAST_GAIN = 20,  // characters, for which it is worth changing a setting
};

typedef enum change { TO_DEGREES = 1, TO_FIXED_AXES = 2, ALL_CHANGES = 3 } change;

// An element as it was before the trials.
typedef struct original {
  mdl_draft_node *node;
  const mdl_draft_attr *attrs;
  size_t count;
} original;

typedef struct chooser {
  mdl_interpreter *interpreter;
  mdl_arena arena;
  MDL_VECTOR(original) originals;
  mdl_settings settings;
  unsigned possible;  // of change
  bool worthwhile;
} chooser;

// Lowering rounds the angles of joints in one way, and those of orientations in another.
static double to_radians(double degrees, const mdl_attr *row) {
  return row->angle >= MDL_ANGLES_HINGE ? degrees * (MDL_PI / 180) : degrees / 180 * MDL_PI;
}

static double to_degrees(double radians, const mdl_attr *row, double tolerance) {
  const double estimate = radians * (180 / MDL_PI);
  for (unsigned digits = 1; radians != 0 && digits < MDL_ALL_DIGITS; digits++) {
    const double rounded = mdl_round_digits(estimate, digits);
    if (fabs(to_radians(rounded, row) - radians) <= tolerance * fabs(radians)) {
      return rounded;
    }
  }
  const double miss = radians - to_radians(estimate, row);
  return miss == 0 ? estimate : nextafter(estimate, copysign(HUGE_VAL, miss));
}

static void set_degrees(const mdl_interpreter *interpreter, mdl_draft_node *node,
                        const mdl_attr *row, const double *radians) {
  double values[MOST_ANGLES];
  for (size_t i = 0; i < row->max_count; i++) {
    const bool is_angle = row->angle != MDL_ANGLES_LAST || i + 1 == row->max_count;
    values[i] = is_angle ? to_degrees(radians[i], row, interpreter->tolerance) : radians[i];
  }
  mdl_draft *draft = interpreter->draft;
  mdl_draft_set(draft, node, row->name, mdl_reals_text(&draft->arena, values, row->max_count));
}

static const mdl_element *meaning_now(mdl_interpreter *interpreter, const mdl_draft_node *node) {
  mdl_arena *scratch = &interpreter->scratch;
  mdl_phrase phrase;
  mdl_phrase_of(node, &phrase);
  return mdl_meaning_of(interpreter, scratch,
                        mdl_interpret(interpreter, scratch, &phrase, mdl_inherited_by(node)));
}

// A joint's values are angles or not by its type and limits, which need not be its class's.
static void convert_joint(mdl_interpreter *interpreter, mdl_draft_node *node,
                          const mdl_element *meaning) {
  const mdl_element *now = meaning_now(interpreter, node);
  for (size_t i = 0; i < node->tag->attr_count; i++) {
    const mdl_attr *row = node->tag->attrs[i];
    if (row->angle < MDL_ANGLES_HINGE || mdl_same_value(interpreter, now, meaning, row)) {
      continue;
    }
    if (mdl_holds_angles(meaning, row)) {
      set_degrees(interpreter, node, row, mdl_values_of(meaning, row).items);
    } else {
      mdl_draft *draft = interpreter->draft;
      mdl_draft_set(draft, node, row->name, mdl_value_text(&draft->arena, meaning, row));
    }
  }
}

// `value` is what the node was read as, or NULL. False if it cannot be said in degrees.
static bool convert(mdl_interpreter *interpreter, mdl_draft_node *node, const mdl_element *value) {
  mdl_settings *settings = interpreter->spec->root->compiler;
  settings->angle = MDL_ANGLE_RADIAN;
  const mdl_element *meaning = mdl_meaning_of(interpreter, &interpreter->scratch, value);
  settings->angle = MDL_ANGLE_DEGREE;
  bool ok = true;
  for (size_t i = 0; i < node->attrs.count; i++) {
    const mdl_attr *row = node->attrs.items[i].row;
    double radians[MOST_ANGLES];
    if (row && row->angle >= MDL_ANGLES_HINGE) {
      ok = ok && meaning;
    } else if (row && row->angle &&
               mdl_read_reals(node->attrs.items[i].text, radians, MOST_ANGLES)) {
      set_degrees(interpreter, node, row, radians);
    }
  }
  if (meaning) {
    convert_joint(interpreter, node, meaning);
    ok = node->tag->defaults_for ||
         mdl_same_meaning(interpreter, meaning_now(interpreter, node), meaning);
  }
  mdl_interpreter_forget(interpreter);
  return ok;
}

static bool convert_all(const chooser *self, mdl_survey *survey) {
  bool ok = true;
  for (size_t i = 0; ok && i < survey->scopes.count; i++) {
    mdl_scope *scope = survey->scopes.items[i];
    for (mdl_draft_node *node = scope->node ? scope->node->first_child : NULL; ok && node;
         node = node->next) {
      ok = !node->tag || !node->tag->defaults_for || convert(self->interpreter, node, node->value);
    }
    mdl_scope_refresh(survey, scope);
  }
  for (size_t i = 0; ok && i < self->originals.count; i++) {
    mdl_draft_node *node = self->originals.items[i].node;
    ok = node->tag->defaults_for || convert(self->interpreter, node, node->value);
  }
  return ok;
}

// False if the draft would no longer mean the same.
static bool apply(const chooser *self, unsigned changes) {
  mdl_survey survey = {0};
  const bool ok = !(changes & TO_DEGREES) ||
                  (mdl_survey_take(self->interpreter, &survey) && convert_all(self, &survey));
  mdl_survey_free(&survey);
  if (changes & TO_FIXED_AXES) {
    self->interpreter->spec->root->compiler->eulerseq = "XYZ";
  }
  return ok;
}

// The length of all that can change, or SIZE_MAX. The draft is left as it was.
static size_t length_after(const chooser *self, unsigned changes) {
  const bool ok = apply(self, changes);
  if (ok) {
    mdl_with_survey(self->interpreter, mdl_respell_poses);
  }
  size_t length = LEAST_GAIN * (size_t)__builtin_popcount(changes);
  for (size_t i = 0; i < self->originals.count; i++) {
    const original *each = &self->originals.items[i];
    mdl_draft_node *node = each->node;
    for (size_t j = 0; j < node->attrs.count; j++) {
      length += strlen(node->attrs.items[j].name) + strlen(node->attrs.items[j].text);
    }
    for (node->attrs.count = 0; node->attrs.count < each->count; node->attrs.count++) {
      node->attrs.items[node->attrs.count] = each->attrs[node->attrs.count];
    }
  }
  *self->interpreter->spec->root->compiler = self->settings;
  return ok ? length : SIZE_MAX;
}

static bool has_angles(const mdl_tag *tag) {
  bool found = false;
  for (size_t i = 0; tag && i < tag->attr_count; i++) {
    found = found || tag->attrs[i]->angle;
  }
  return found;
}

static bool note(chooser *self, mdl_draft_node *node) {
  const size_t count = node->attrs.count;
  for (size_t i = 0; i < count; i++) {
    const mdl_draft_attr *attr = &node->attrs.items[i];
    const bool turns = (attr->row && attr->row->angle) || strcmp(attr->name, "quat") == 0;
    self->worthwhile |= turns && mdl_is_worked_out(attr->text, self->interpreter->rounding);
  }
  if (mdl_draft_get(node, "euler")) {
    self->possible &= ~(unsigned)TO_FIXED_AXES;
  }
  const mdl_draft_attr *attrs =
      mdl_arena_copy(&self->arena, count ? node->attrs.items : (void *)node, count, sizeof *attrs);
  return attrs && MDL_PUSH(&self->arena, &self->originals, (original){node, attrs, count});
}

static void state_settings(mdl_draft *draft, unsigned changes) {
  for (mdl_draft_node *each = draft->root->first_child; each; each = each->next) {
    if (changes & TO_DEGREES && mdl_draft_is(each, MDL_TAG_COMPILER)) {
      mdl_draft_unset(each, "angle");
    }
  }
  mdl_draft_node *compiler =
      changes & TO_FIXED_AXES ? mdl_draft_section(draft, MDL_TAG_COMPILER) : NULL;
  if (compiler) {
    mdl_draft_set(draft, compiler, "eulerseq", "XYZ");
  }
}

void mdl_choose_angles(mdl_interpreter *interpreter) {
  mdl_draft *draft = interpreter->draft;
  chooser self = {.interpreter = interpreter,
                  .arena = {.heap = draft->arena.heap},
                  .settings = *interpreter->spec->root->compiler};
  self.possible = (self.settings.angle == MDL_ANGLE_RADIAN ? TO_DEGREES : 0) |
                  (mdl_text_equal(self.settings.eulerseq, "xyz") ? TO_FIXED_AXES : 0);
  bool ok = true;
  for (mdl_draft_node *node = draft->root->first_child; ok && node;
       node = mdl_draft_next(node, draft->root)) {
    ok = !has_angles(node->tag) || note(&self, node);
  }
  unsigned best = 0;
  size_t shortest = SIZE_MAX;
  for (unsigned changes = 0; ok && self.worthwhile && self.possible && changes <= ALL_CHANGES;
       changes++) {
    const size_t length = changes & ~self.possible ? SIZE_MAX : length_after(&self, changes);
    best = length < shortest ? changes : best;
    shortest = length < shortest ? length : shortest;
  }
  apply(&self, best);
  state_settings(draft, best);
  mdl_arena_free(&self.arena);
}
