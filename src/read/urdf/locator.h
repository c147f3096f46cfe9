// Following the addresses by which ROS names files.
#ifndef MDL_READ_URDF_LOCATOR_H
#define MDL_READ_URDF_LOCATOR_H

#include <stdbool.h>

#include "base/context.h"
#include "base/names.h"

typedef struct mdl_locator {
  const mdl_context *context;
  mdl_arena *arena;
  const char *folder;  // of the file that has the addresses
  const char *base;    // where relative paths start
  bool like_mujoco;
  mdl_names workspaces;  // a folder of ROS_PACKAGE_PATH, to what lies below it
} mdl_locator;

// packages.c: where `filename` leads. NULL, without a report, if no package has the file. A path
// that was written as relative stays so.
const char *mdl_locator_find(mdl_locator *locator, const char *filename);

// workspace.c

// The name in the folder's package.xml, or NULL.
const char *mdl_urdf_package_name(const mdl_context *context, mdl_arena *arena, const char *folder);

// The folder of a package at any depth below `top`, or NULL. Each `top` is walked once.
const char *mdl_urdf_package_below(mdl_locator *locator, const char *top, const char *package);

#endif
