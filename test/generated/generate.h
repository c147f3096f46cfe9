// Valid random models. Each follows from its seed and from what the earlier ones have not reached.
#ifndef MDL_TEST_GENERATED_GENERATE_H
#define MDL_TEST_GENERATED_GENERATE_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

#include "spec/schema.h"

// What the models so far have contained.
typedef struct generated_reach {
  mdl_release release;
  bool avoids_defects;  // they keep clear of what MuJoCo is known to get wrong
  size_t models;
  bool tags[MDL_TAG_COUNT];
  uint64_t rows[MDL_TAG_COUNT];
} generated_reach;

// A bit for each row of the tag that the release has.
uint64_t generated_rows(const mdl_tag *tag, mdl_release release);

// The builds of MuJoCo that other releases are compared with have no plugins.
bool generated_has_plugins(mdl_release release);

// Whether a model of the release can have the tag.
bool generated_has_tag(const mdl_tag *tag, mdl_release release);

// Link the project's assets into an existing folder.
bool generated_prepare(const char *folder);

// Write SEED.xml, whose path is stored, and maybe SEED.part.xml for it to attach. False if a file
// cannot be written.
bool generated_write(const char *folder, uint64_t seed, generated_reach *reach,
                     char path[PATH_MAX]);

#endif
