// The groups of vertices or nodes that one term of a flex's stiffness couples.
#ifndef MDL_DERIVE_FLEX_COUPLINGS_H
#define MDL_DERIVE_FLEX_COUPLINGS_H

#include "derive/arrays.h"

enum { MDL_MOST_COUPLED = 27 };

typedef enum mdl_coupling {
  MDL_COUPLING_EDGES = 1,
  MDL_COUPLING_ELEMENTS = 2,  // of an interpolated flex, its cells or patches
  MDL_COUPLING_BENDS = 4,     // flaps and hinges
} mdl_coupling;

typedef void mdl_coupling_visitor(void *user, const int *bodies, int count);

// Visit the bodies of each group of those `kinds`.
void mdl_each_coupling(const mdl_model *model, int flex, unsigned kinds,
                       mdl_coupling_visitor *visit, void *user);

#endif
