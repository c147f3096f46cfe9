// What the parts of an upgrade share.
#ifndef MDL_UPGRADE_UPGRADER_H
#define MDL_UPGRADE_UPGRADER_H

#include <stdbool.h>

#include "read/reader.h"
#include "upgrade/edits.h"

// An XML element that the schema knows.
typedef struct mdl_known_node {
  mdl_xml_node *node;
  const mdl_tag *tag;
} mdl_known_node;

// One obsolete thing. `node` is that element, or has that attribute.
typedef struct mdl_obsolete_use {
  const mdl_obsolete *entry;
  mdl_xml_node *node;
  const char *value;  // of the attribute
} mdl_obsolete_use;

typedef struct mdl_upgrader {
  mdl_reader reader;                 // its spec is read once the tree has been migrated
  mdl_xml_node *root;                // with the includes spliced in
  MDL_VECTOR(mdl_known_node) nodes;  // parents first
  MDL_VECTOR(mdl_obsolete_use) obsolete_uses;
  mdl_splices splices;
  uint32_t done;  // a bit for each migration of the whole model that has been made
  bool moves;     // from another release, whose own attributes are to go
  bool in_place;  // included files may change too
  bool has_spec;
  mdl_names marks;  // for marks.c, by the identity of the file
} mdl_upgrader;

// What became of an obsolete use: `deed` says what was done, or else `obstacle` why nothing was.
typedef struct mdl_outcome {
  const char *deed;
  const char *obstacle;
} mdl_outcome;

// Add the splices that replace an obsolete use. After an obstacle the caller takes them back. Once
// memory has been refused, the outcome means nothing.
mdl_outcome mdl_migrate(mdl_upgrader *upgrader, const mdl_obsolete_use *use);

// An obstacle if the splices from `first_splice` on change a file that cannot be written, or NULL.
const char *mdl_beyond_reach(const mdl_upgrader *upgrader, size_t first_splice);

// Move `shellinertia` from mesh geoms to their meshes, and report each. It needs the spec.
void mdl_migrate_shells(mdl_upgrader *upgrader);

// Add the splices that turn global coordinates into local ones. Returns an obstacle, or NULL.
const char *mdl_localize(mdl_upgrader *upgrader);

#endif
