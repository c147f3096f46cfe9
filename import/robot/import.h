// From the tree of a URDF to a folder that MuJoCo runs. docs/import.md describes the result.
#ifndef IMPORT_ROBOT_IMPORT_H
#define IMPORT_ROBOT_IMPORT_H

#include "xacro/xacro.h"

typedef enum base_kind { BASE_GUESSED, BASE_FIXED, BASE_FREE } base_kind;
typedef enum drive_kind { DRIVE_POSITION, DRIVE_MOTOR, DRIVE_NONE } drive_kind;

typedef struct import_settings {
  const char *folder;
  base_kind base;
  drive_kind drive;
  const char *srdf;             // a path, "none", or NULL to look for one
  words command;                // the arguments of `modelc import`, for the README
  const xacro_settings *xacro;  // for an SRDF that is a template
} import_settings;

// Write the folder, and return a summary for the user. NULL after a report. `urdf` is used up.
const char *import_robot(job *work, node *urdf, const import_settings *settings);

#endif
