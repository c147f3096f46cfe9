// Expands a <flexcomp> into bodies, a <flex> and equalities.
#ifndef MDL_LOWER_FLEXCOMP_FLEXCOMP_H
#define MDL_LOWER_FLEXCOMP_FLEXCOMP_H

#include <stdbool.h>

#include "spec/spec.h"

// Give the flexcomp a child that its sliders will copy. Call this before the angles in classes
// become radians, since a slider takes those numbers as lengths. False when memory is refused.
bool mdl_flexcomp_keep_slider(mdl_spec *spec, mdl_flexcomp *flexcomp);

// Append the generated bodies to `into`, whose children are to take the flexcomp's place, and the
// flex and its equalities to their sections. The flexcomp is still linked to its parent, and its
// orientation is a quaternion. The bodies are in the coordinates of the enclosing body, whatever
// frames lie between. Mistakes are reported; false only when memory is refused or a limit is
// passed.
bool mdl_lower_flexcomp(const mdl_context *context, mdl_spec *spec, const mdl_flexcomp *flexcomp,
                        mdl_element *into);

#endif
