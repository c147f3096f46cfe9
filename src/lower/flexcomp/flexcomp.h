// Expands a <flexcomp> into bodies, a <flex> and equalities.
#ifndef MDL_LOWER_FLEXCOMP_FLEXCOMP_H
#define MDL_LOWER_FLEXCOMP_FLEXCOMP_H

#include <stdbool.h>

#include "spec/spec.h"

// Give the flexcomp the children that its sliders and twist joints will copy. Call this before the
// angles in classes become radians, since a slider takes those numbers as lengths. False when
// memory is refused.
bool mdl_flexcomp_keep_joints(mdl_spec *spec, mdl_flexcomp *flexcomp);

typedef struct mdl_flexcomp_site {
  mdl_element *into;     // its children are to take the flexcomp's place
  mdl_element *twists;   // its children are to stand in the world
  const mdl_mesh *mesh;  // the asset that the flexcomp names, if that exists
} mdl_flexcomp_site;

// Append the generated bodies to the site, and the flex and its equalities to their sections. The
// flexcomp is still linked to its parent, and all orientations are quaternions. The bodies are in
// the coordinates of the enclosing body, whatever frames lie between. Mistakes are reported; false
// only when memory is refused or a limit is passed.
bool mdl_lower_flexcomp(const mdl_context *context, mdl_spec *spec, const mdl_flexcomp *flexcomp,
                        const mdl_flexcomp_site *site);

#endif
