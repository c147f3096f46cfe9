// What differs physically between two models, in MJCF's words.
//
// Elements are matched by name; unnamed ones by aligning those of one body by their values.
// References are compared through that match, so renumbering alone changes no value. The model's
// name, the paths of its assets and its lookup structures are not compared; mdl_model_equal() sees
// those.
#ifndef LIBMODEL_DIFF_H
#define LIBMODEL_DIFF_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "diagnostics.h"
#include "export.h"
#include "model.h"
#include "options.h"

typedef enum mdl_change_type {
  MDL_CHANGE_VALUE = 1,
  MDL_CHANGE_ADDED,
  MDL_CHANGE_REMOVED,
  MDL_CHANGE_RENUMBERED,
  MDL_CHANGE_ENGINE  // in how the model is simulated; only from mdl_release_diff
} mdl_change_type;

// A difference between two releases of MuJoCo. docs/releases.md lists the rules.
typedef struct mdl_cause {
  const char *rule;  // its name, or "default" for a default that has changed
  const char *sentence;
  const char *releases;  // those in which the sentence holds, such as "3.15 or later"; or empty
  const struct mdl_cause *next;
} mdl_cause;

// Only the library makes these, so later versions may add members at the end.
typedef struct mdl_change {
  mdl_change_type type;
  bool derived;           // it follows from other changes, as a subtree's mass does
  const char *text;       // "body 'forearm': mass 1.2 -> 1.35", with control characters escaped
  const char *kind;       // "body", or a section such as "option"
  const char *name;       // the element's; empty if it has none
  int32_t old_id;         // -1 for an added element or a section
  int32_t new_id;         // -1 for a removed element or a section
  int32_t count;          // elements with consecutive ids that were renumbered alike; otherwise 1
  const char *attribute;  // these three are NULL unless a value changed
  const char *old_value;
  const char *new_value;
  const char *array;        // the array or setting that holds the value, or NULL
  const mdl_cause *causes;  // a list; NULL except from mdl_release_diff
} mdl_change;

typedef struct mdl_diff mdl_diff;

// List the changes from `old_model` to `new_model`, the derived ones last. Two reals count as equal
// if they differ by at most `tolerance` times the largest magnitude in their vector, or by at most
// its square; 0 asks for exact equality.
//
// The caller frees the result, which outlives both models. On failure, return NULL and record why.
// `options` and `diags` may be NULL.
MDL_API mdl_diff *mdl_model_diff(const mdl_model *old_model, const mdl_model *new_model,
                                 double tolerance, const mdl_options *options, mdl_diags *diags);

MDL_API size_t mdl_diff_count(const mdl_diff *diff);

// The change at `index`, or NULL past the end. The diff owns it.
MDL_API const mdl_change *mdl_diff_get(const mdl_diff *diff, size_t index);

// Release a diff and its changes. Accepts NULL.
MDL_API void mdl_diff_free(mdl_diff *diff);

#endif
