// Which parts of MJCF a model uses, and so which rules of schema/releases.schema can touch it.
#ifndef MDL_MOVE_SURVEY_H
#define MDL_MOVE_SURVEY_H

#include "base/rules.h"
#include "spec/spec.h"

enum { MDL_MOST_ROWS = 64 };

typedef struct mdl_tag_usage {
  bool present;
  uint64_t rows;                  // those in which some element differs from the schema's default
  uint32_t words[MDL_MOST_ROWS];  // for a row of keywords, a bit for each value that occurs
} mdl_tag_usage;

// All zero is an empty one.
typedef struct mdl_usage {
  mdl_tag_usage tags[MDL_TAG_COUNT];
  bool has_urdf;  // some element comes from one, which meets the need "robot"
} mdl_usage;

// Add what the spec uses. Lowering hides macros and directives, so add it before and after.
void mdl_usage_add(mdl_usage *usage, const mdl_spec *spec);

// Whether the model meets one need, such as "geom", "geom.gap" or "geom.type=box".
bool mdl_usage_meets(const mdl_usage *usage, const char *need);

// Whether the rule holds in only one of two releases, and the model has what it needs.
bool mdl_rule_separates(const mdl_usage *usage, mdl_rule_id rule, mdl_release a, mdl_release b);

// Whether the rule lists an array, or a kind of element, among what it touches.
bool mdl_rule_touches(const mdl_rule *rule, const char *name);

#endif
