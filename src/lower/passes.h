// The passes of lowering, in the order in which they run. Each returns as mdl_lower does.
#ifndef MDL_LOWER_PASSES_H
#define MDL_LOWER_PASSES_H

#include <stdbool.h>

#include "spec/report.h"
#include "spec/spec.h"

// These two apply a file's own compiler settings, so an attached spec goes through them before its
// elements are copied.

// Clean asset paths, apply strippath, and name assets after their files.
bool mdl_lower_assets(const mdl_context *context, mdl_spec *spec);

// Turn degrees into radians, and fromto and every other orientation into pos and quat.
bool mdl_lower_poses(const mdl_context *context, mdl_spec *spec);

// Expand attach, replicate, composite and flexcomp, in the order in which they are written.
bool mdl_lower_macros(const mdl_context *context, mdl_spec *spec);

// Replace each frame by what it holds, in the coordinates of the enclosing body.
bool mdl_lower_frames(const mdl_context *context, mdl_spec *spec);

// Put children in saved order.
bool mdl_lower_order(const mdl_context *context, mdl_spec *spec);

// The rest need the index.

// Merge repeated declarations of plugins. Refuse directives that need a plugin's missing shape.
bool mdl_lower_plugins(const mdl_context *context, mdl_spec *spec);

// Turn inheritrange into a range.
bool mdl_lower_inherited_ranges(const mdl_context *context, mdl_spec *spec);

// Turn primitives that are fitted to a mesh into plain ones.
bool mdl_lower_fits(const mdl_context *context, mdl_spec *spec);

// Turn springdamper into stiffness and damping.
bool mdl_lower_springdampers(const mdl_context *context, mdl_spec *spec);

// Take out of classes the directives, and any value that something below them cannot undo.
bool mdl_lower_classes(const mdl_context *context, mdl_spec *spec);

#endif
