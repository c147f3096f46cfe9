// The behaviours that differ between releases, as schema/releases.schema names them.
#ifndef MDL_BASE_RULES_H
#define MDL_BASE_RULES_H

#include <stdbool.h>

#include "base/context.h"
#include "base/release.h"
#include "release_rules.h"

typedef struct mdl_rule {
  const char *name;
  const char *topic;
  const char *sentence;
  // Words with a space between them, and a semicolon after each line of the schema.
  const char *touches;  // the arrays, and kinds of element, that it can change
  const char *needs;    // what a model must have for that
  mdl_releases releases;
  bool engine;  // it changes how a model is simulated, not how it is compiled
} mdl_rule;

extern const mdl_rule mdl_rules[MDL_RULE_COUNT];

static inline bool mdl_holds_in(mdl_release release, mdl_rule_id rule) {
  return mdl_releases_have(mdl_rules[rule].releases, release);
}

// Whether the rule holds in the release that the caller chose.
static inline bool mdl_holds(const mdl_context *context, mdl_rule_id rule) {
  return mdl_holds_in(mdl_release_of(context), rule);
}

#endif
