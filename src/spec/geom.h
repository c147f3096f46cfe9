// What a geom's type and group mean.
#ifndef MDL_SPEC_GEOM_H
#define MDL_SPEC_GEOM_H

#include <stdbool.h>

#include "mjcf_enums.h"

// The groups that a viewer shows or hides. Skins and flexes have the same ones.
enum { MDL_GROUP_COUNT = 6 };

// Whether such a geom takes its shape from its mesh. Any other is only fitted to one.
static inline bool mdl_geom_uses_mesh(mdl_geom_type type) {
  return type == MDL_GEOM_MESH || type == MDL_GEOM_SDF;
}

#endif
