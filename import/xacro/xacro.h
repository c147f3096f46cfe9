// Expanding xacro templates. docs/xacro.md describes the language.
#ifndef IMPORT_XACRO_XACRO_H
#define IMPORT_XACRO_XACRO_H

#include "common/tree.h"

typedef struct xacro_settings {
  words arguments;  // each is NAME:=VALUE
  // $(find NAME) gives "package://NAME" for a package that is not found, and not an error.
  bool defers_packages;
  bool allows_unused_arguments;  // without a warning
} xacro_settings;

// Whether a tree has elements of xacro, or declares its namespace.
bool is_template(const node *root);

// What `root`, the tree of the job's file, expands to. NULL after a report: the first error ends
// the expansion, as all that follows may depend on it.
node *expand_template(job *work, const node *root, const xacro_settings *settings);

#endif
