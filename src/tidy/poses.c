// Finding the short spelling behind a pose that a program has worked out.
#include <math.h>
#include <string.h>

#include "base/elementary.h"
#include "base/linalg.h"
#include "tidy/numbers.h"
#include "tidy/passes.h"

enum {
  MOST_PLACES = 11,         // of a short number
  COARSE_PLACES = 6,        // of one that is recognised through a large error
  MOST_ROUNDED_PLACES = 8,  // of a unit vector that an exporter wrote
  MOST_MULTIPLE = 4,        // of the least entry of a direction, as in "2 0 3"
  EULER_SOLUTIONS = 4,      // two in general, and two more where the first and last axes meet
  TURNS = 3,                // an angle may have been written a whole turn less or more
};

typedef struct search {
  mdl_interpreter *interpreter;
  const mdl_draft_node *node;
  const mdl_element *meaning;
  mdl_phrase best;
  size_t best_length;
} search;

static void offer(search *self, const mdl_phrase *trial) {
  const size_t length = mdl_phrase_length(trial);
  if (length < self->best_length &&
      mdl_means(self->interpreter, trial, mdl_inherited_by(self->node), self->node->value)) {
    self->best = *trial;
    self->best_length = length;
  }
}

static void set_reals(const search *self, mdl_phrase *trial, const char *name, const double *values,
                      size_t count) {
  mdl_phrase_set(trial, name, mdl_reals_text(&self->interpreter->draft->arena, values, count));
}

// Offer `values` as the attribute `name`, in place of `replaced`.
static void offer_instead(search *self, const mdl_phrase *start, const char *replaced,
                          const char *name, const double *values, size_t count) {
  mdl_phrase trial = *start;
  mdl_phrase_unset(&trial, replaced);
  set_reals(self, &trial, name, values, count);
  offer(self, &trial);
}

// Replace a computed value by the short number that it stands for, if there is one. `unit` is the
// size of the numbers that it came from.
static bool recognise(const search *self, double *value, double unit) {
  const double tolerance = self->interpreter->tolerance;
  const double coarse = 1e-10;
  const double fine = 4e-15;
  for (int places = 0; places <= MOST_PLACES; places++) {
    const double rounded = mdl_round_places(*value, places);
    if (fabs(rounded - *value) <= unit * fmax(tolerance, places <= COARSE_PLACES ? coarse : fine)) {
      *value = rounded;
      return true;
    }
  }
  return false;
}

static bool recognise_all(const search *self, double *values, size_t count) {
  bool ok = true;
  for (size_t i = 0; ok && i < count; i++) {
    ok = recognise(self, &values[i], 1);
  }
  return ok;
}

// Scale a unit vector to short numbers: 0.447 0 0.894 was 1 0 2, or 0.5 0 1. Which of them it was
// decides the last bit, so `way` chooses. False if that way gives no short numbers.
static bool recognise_direction(const search *self, const double *unit, size_t count, int way,
                                double *out) {
  const double zero = fmax(self->interpreter->tolerance, 1e-10);
  double least = 1;
  double most = 0;
  for (size_t i = 0; i < count; i++) {
    least = fabs(unit[i]) > zero ? fmin(least, fabs(unit[i])) : least;
    most = fmax(most, fabs(unit[i]));
  }
  const double scale = way ? way / least : 1 / most;
  bool is_short = true;
  for (size_t i = 0; is_short && i < count; i++) {
    out[i] = mdl_round_places(unit[i] * scale, way ? 0 : 2);
    is_short = fabs(out[i] / scale - unit[i]) <= zero;
  }
  return is_short;
}

static const double *member(const search *self, const char *name) {
  return (const void *)((const char *)self->meaning + mdl_row_named(self->node->tag, name)->offset);
}

// An exporter rounds a unit vector, which is then not quite of unit length. Scale it back, so that
// its largest entry is a short number again, and see whether the others follow.
static void try_rounded_direction(search *self, const mdl_phrase *start, const char *name,
                                  size_t count) {
  const double *unit = member(self, name);
  double most = 0;
  for (size_t i = 0; i < count; i++) {
    most = fmax(most, fabs(unit[i]));
  }
  for (int places = 1; places <= MOST_ROUNDED_PLACES; places++) {
    for (int step = -1; step <= 1; step++) {
      const double scale = mdl_round_places(most + step * mdl_pow(10, -places), places) / most;
      double scaled[4];
      for (size_t i = 0; i < count; i++) {
        scaled[i] = unit[i] * scale;
      }
      if (recognise_all(self, scaled, count)) {
        offer_instead(self, start, name, name, scaled, count);
      }
    }
  }
}

static void try_direction(search *self, const char *name, size_t count) {
  double scaled[4];
  const mdl_phrase start = self->best;
  for (int way = 0; way <= MOST_MULTIPLE; way++) {
    if (recognise_direction(self, member(self, name), count, way, scaled)) {
      offer_instead(self, &start, name, name, scaled, count);
    }
  }
  if (!self->interpreter->rounding) {
    try_rounded_direction(self, &start, name, count);
  }
}

// The angles about x, y and z, each about the axis as the earlier turns have left it.
static void solve_euler(const double m[9], double solutions[EULER_SOLUTIONS][3]) {
  const double pitch = mdl_atan2(m[2], sqrt(m[0] * m[0] + m[1] * m[1]));
  mdl_set3(solutions[0], mdl_atan2(-m[5], m[8]), pitch, mdl_atan2(-m[1], m[0]));
  mdl_set3(solutions[1], mdl_atan2(m[5], -m[8]), copysign(MDL_PI, pitch) - pitch,
           mdl_atan2(m[1], -m[0]));
  mdl_set3(solutions[2], mdl_atan2(m[7], m[4]), pitch, 0);
  mdl_set3(solutions[3], 0, pitch, mdl_atan2(m[3], m[4]));
}

static void offer_angles(search *self, const mdl_phrase *start, const double radians[3],
                         double unit) {
  double choices[3][TURNS];
  size_t counts[3] = {0};
  for (size_t axis = 0; axis < 3; axis++) {
    for (int turn = 0; turn < TURNS; turn++) {
      const double angle = radians[axis] + 2 * MDL_PI * (turn == 2 ? -1 : turn);
      double *choice = &choices[axis][counts[axis]];
      *choice = angle * unit;
      counts[axis] += fabs(angle) < 2 * MDL_PI - 1e-3 && recognise(self, choice, unit);
    }
  }
  for (size_t i = 0; i < counts[0] * counts[1] * counts[2]; i++) {
    const double angles[3] = {choices[0][i % counts[0]], choices[1][i / counts[0] % counts[1]],
                              choices[2][i / counts[0] / counts[1]]};
    offer_instead(self, start, "quat", "euler", angles, 3);
  }
}

// Turns about fixed axes are the opposites of those about moving axes that undo the rotation.
static void try_euler(search *self, const mdl_phrase *start) {
  const mdl_settings *settings = self->interpreter->spec->root->compiler;
  const bool fixed = strcmp(settings->eulerseq, "XYZ") == 0;
  if (!fixed && strcmp(settings->eulerseq, "xyz") != 0) {
    return;
  }
  double quat[4];
  double matrix[9];
  double solutions[EULER_SOLUTIONS][3];
  mdl_copy4(quat, member(self, "quat"));
  quat[0] *= fixed ? -1 : 1;
  mdl_quat_to_matrix(matrix, quat);
  solve_euler(matrix, solutions);
  const bool axes_meet = fabs(matrix[2]) > 1 - 1e-9;
  for (size_t i = 0; i < (axes_meet ? EULER_SOLUTIONS : 2); i++) {
    mdl_scale3(solutions[i], solutions[i], fixed ? -1 : 1);
    offer_angles(self, start, solutions[i], settings->angle == MDL_ANGLE_DEGREE ? 180 / MDL_PI : 1);
  }
}

static void try_axes(search *self, const mdl_phrase *start) {
  double axes[3][3];
  for (size_t i = 0; i < 3; i++) {
    mdl_quat_rotate(axes[i], member(self, "quat"), (const double[3]){i == 0, i == 1, i == 2});
  }
  double scaled[6];
  for (int way = 0; way <= MOST_MULTIPLE; way++) {
    if (recognise_direction(self, axes[2], 3, way, scaled)) {
      offer_instead(self, start, "quat", "zaxis", scaled, 3);
    }
    const bool has_x = recognise_direction(self, axes[0], 3, way, scaled);
    for (int y_way = 0; has_x && y_way <= MOST_MULTIPLE; y_way++) {
      if (recognise_direction(self, axes[1], 3, y_way, scaled + 3)) {
        offer_instead(self, start, "quat", "xyaxes", scaled, 6);
      }
    }
  }
}

// The ends of a capsule are what its author knew, so they win even where an angle is shorter.
static bool try_fromto(search *self, const mdl_phrase *start) {
  const mdl_geom_type *type = (const void *)member(self, "type");
  if (*type != MDL_GEOM_CAPSULE && *type != MDL_GEOM_CYLINDER) {
    return false;
  }
  const double *size = member(self, "size");
  double axis[3];
  double ends[6];
  mdl_quat_rotate(axis, member(self, "quat"), (const double[3]){0, 0, 1});
  mdl_add_scaled3(ends, member(self, "pos"), axis, size[1]);
  mdl_add_scaled3(ends + 3, member(self, "pos"), axis, -size[1]);
  if (recognise_all(self, ends, 6)) {
    mdl_phrase trial = *start;
    mdl_phrase_unset(&trial, "pos");
    if (mdl_phrase_get(&trial, "size")) {
      set_reals(self, &trial, "size", size, 1);
    }
    offer_instead(self, &trial, "quat", "fromto", ends, 6);
  }
  return mdl_phrase_get(&self->best, "fromto") != NULL;
}

static bool is_worked_out(const search *self, const char *name) {
  return mdl_is_worked_out(mdl_draft_get(self->node, name), self->interpreter->rounding);
}

static void respell(mdl_interpreter *interpreter, mdl_draft_node *node) {
  search self = {.interpreter = interpreter, .node = node};
  const bool has_quat = is_worked_out(&self, "quat");
  const bool is_segment = mdl_row_named(node->tag, "fromto") && !mdl_draft_get(node, "fromto") &&
                          !interpreter->rounding &&
                          (has_quat || is_worked_out(&self, "pos") || is_worked_out(&self, "size"));
  const char *direction = is_worked_out(&self, "axis")  ? "axis"
                          : is_worked_out(&self, "dir") ? "dir"
                                                        : NULL;
  if (!has_quat && !is_segment && !direction) {
    return;
  }
  self.meaning = mdl_meaning_of(interpreter, &interpreter->scratch, node->value);
  if (!self.meaning) {
    return;
  }
  mdl_phrase_of(node, &self.best);
  self.best_length = mdl_phrase_length(&self.best);
  const mdl_phrase start = self.best;
  if (direction) {
    try_direction(&self, direction, 3);
  } else if (!(is_segment && try_fromto(&self, &start)) && has_quat) {
    try_direction(&self, "quat", 4);
    try_euler(&self, &start);
    try_axes(&self, &start);
  }
  mdl_draft_rephrase(interpreter->draft, node, &self.best);
}

void mdl_respell_poses(mdl_survey *survey) {
  mdl_draft_node *root = survey->interpreter->draft->root;
  for (mdl_draft_node *node = root; node; node = mdl_draft_next(node, root)) {
    if (node->value && !node->tag->defaults_for) {
      respell(survey->interpreter, node);
      mdl_interpreter_forget(survey->interpreter);
    }
  }
}
