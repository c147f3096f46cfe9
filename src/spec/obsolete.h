// The parts of MJCF that MuJoCo has removed or renamed, as the schema declares them.
#ifndef MDL_SPEC_OBSOLETE_H
#define MDL_SPEC_OBSOLETE_H

#include "base/release.h"

typedef enum mdl_obsolete_form {
  MDL_OBSOLETE_ATTRIBUTE,
  MDL_OBSOLETE_ELEMENT,  // a child of the tag
  MDL_OBSOLETE_VALUE,    // of an attribute that remains
  MDL_OBSOLETE_USE,      // of an attribute that remains; the code that asks knows which use
} mdl_obsolete_form;

// What an upgrade does about it.
typedef enum mdl_migration {
  MDL_MIGRATE_MANUAL,  // nothing: no rewriting keeps the meaning
  MDL_MIGRATE_DROP,
  MDL_MIGRATE_RENAME,
  MDL_MIGRATE_COLLISION,
  MDL_MIGRATE_LAYER,
  MDL_MIGRATE_LOCALIZE,
  MDL_MIGRATE_MAIN_CLASS,
  MDL_MIGRATE_MESH_INERTIA,
  MDL_MIGRATE_NOISE,
  MDL_MIGRATE_PASSIVE,
  MDL_MIGRATE_PROJECTION,
} mdl_migration;

enum { MDL_MIGRATION_COUNT = MDL_MIGRATE_PROJECTION + 1 };

typedef struct mdl_obsolete {
  mdl_obsolete_form form;
  mdl_migration migration;
  const char *name;
  const char *version;  // the first without it
  const char *detail;   // the new name, or else advice
  const char *value;
  mdl_releases releases;  // that have it
} mdl_obsolete;

struct mdl_tag;

// Each gives NULL if the tag declares no such thing.
const mdl_obsolete *mdl_obsolete_find(const struct mdl_tag *tag, mdl_obsolete_form form,
                                      const char *name);

// For the attribute as such, or for this value of it.
const mdl_obsolete *mdl_obsolete_attribute(const struct mdl_tag *tag, const char *name,
                                           const char *value);

#endif
