// How much a model can hold, for those who must know before it is made.
#ifndef MDL_SPEC_CAPACITY_H
#define MDL_SPEC_CAPACITY_H

#include "base/context.h"

// The engine packs the ids of two bodies or flexes into 32 bits, and keeps some values for itself.
enum { MDL_MAX_BODIES_AND_FLEXES = 65533 };

// Each says whether the amount fits, and reports it at `loc` if not.

// `count` may be too low.
bool mdl_bodies_fit(const mdl_context *context, mdl_loc loc, double count);

bool mdl_name_bytes_fit(const mdl_context *context, mdl_loc loc, double bytes);

// A low estimate of the bytes that a flex takes in the model.
double mdl_flex_bytes(double points, double element_corners);

#endif
