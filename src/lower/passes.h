// The passes of lowering, in the order in which they run. Each returns as mdl_lower does.
#ifndef MDL_LOWER_PASSES_H
#define MDL_LOWER_PASSES_H

#include <stdbool.h>

#include "lower/compose/history.h"
#include "spec/report.h"
#include "spec/spec.h"

// The first ones apply a file's own compiler settings, so mdl_lower_macros runs them on each file.

// Report a bad eulerseq, and replace it.
void mdl_check_euler_sequence(const mdl_context *context, mdl_settings *settings);

// Clean asset paths, apply strippath, and name assets after their files.
bool mdl_lower_assets(const mdl_context *context, mdl_spec *spec);

// Turn degrees into radians, and fromto and every other orientation into pos and quat.
bool mdl_lower_poses(const mdl_context *context, mdl_spec *spec);
void mdl_joint_to_radians(mdl_joint *joint);

// Expand attach, replicate, composite and flexcomp, in the order in which they are written, and pad
// short keyframes.
bool mdl_lower_macros(mdl_history *history, mdl_spec *spec);

// Scale what is inside frames that have a `scale` or `massscale`.
bool mdl_lower_scaled_contents(mdl_history *history, mdl_spec *spec);

// Replace each frame by what it holds, in the coordinates of the enclosing body.
bool mdl_lower_frames(const mdl_history *history, mdl_spec *spec);

// Put children in saved order.
bool mdl_lower_order(const mdl_context *context, mdl_spec *spec);

// The rest need the index.

// Scale what refers to the contents of such frames, except for keyframes.
bool mdl_lower_scaled_referrers(const mdl_history *history, mdl_spec *spec);

// Merge repeated declarations of plugins. Refuse directives that need a plugin's missing shape.
bool mdl_lower_plugins(const mdl_context *context, mdl_spec *spec);

// Turn inheritrange into a range.
bool mdl_lower_inherited_ranges(const mdl_context *context, mdl_spec *spec);

// Turn primitives that are fitted to a mesh into plain ones.
bool mdl_lower_fits(const mdl_context *context, mdl_spec *spec);

// Where attached files disagree on how to compile, state the outcome in their elements.
bool mdl_lower_settings(mdl_history *history, mdl_spec *spec);

// Apply fusestatic, in releases that do so before compiling.
bool mdl_lower_static_bodies(mdl_history *history, mdl_spec *spec);

// Fill the keyframes that copies have carried. Where the release does, complete and scale all.
bool mdl_lower_keyframes(mdl_history *history, mdl_spec *spec);

// Turn springdamper into stiffness and damping.
bool mdl_lower_springdampers(const mdl_context *context, mdl_spec *spec);

// Take out of classes the directives, and any value that something below them cannot undo.
bool mdl_lower_classes(const mdl_context *context, mdl_spec *spec);

#endif
