// From any spec to a canonical one: no macro, no directive, radians, and children in saved order.
#ifndef MDL_LOWER_LOWER_H
#define MDL_LOWER_LOWER_H

#include <stdbool.h>

#include "spec/spec.h"

// Lower in place, and index. Lowering a canonical spec changes nothing.
//
// A mistake in one element is reported, the element is marked broken, and the rest is lowered so
// that compiling can find more. False means that the spec is unfit even for that.
bool mdl_lower(const mdl_context *context, mdl_spec *spec);

// Turn the degrees, fromto and orientation of one element into radians, pos and quat.
void mdl_lower_pose(const mdl_context *context, const mdl_settings *settings, mdl_element *element);

#endif
