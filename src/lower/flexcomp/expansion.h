// The steps that expand one flexcomp. Each returns false after a report, or when memory is refused.
#ifndef MDL_LOWER_FLEXCOMP_EXPANSION_H
#define MDL_LOWER_FLEXCOMP_EXPANSION_H

#include <stdbool.h>

#include "asset/lattice.h"
#include "spec/report.h"

// A moving point takes a body, an inertial and up to three joints.
enum { MDL_ELEMENTS_PER_POINT = 5 };

typedef struct mdl_flex_expansion {
  const mdl_context *context;
  mdl_spec *spec;
  const mdl_flexcomp *comp;
  const mdl_element *host;    // the enclosing body
  const mdl_element *slider;  // see mdl_flexcomp_keep_slider
  mdl_element *into;
  mdl_flex *flex;
  mdl_arena scratch;
  bool over_limit;

  mdl_simplices mesh;  // in the spec's arena
  float *texcoords;    // for each point, if the shape generates them
  mdl_bounds box;      // around all points, in the host's frame
  mdl_lattice lattice;
  bool *empty_cells;  // NULL unless a lattice fills a volume
  bool *pinned;       // for each point or, where there is a lattice, each node
  size_t pin_count;   // the larger of those two numbers
  bool rigid;
} mdl_flex_expansion;

#define MDL_FLEXCOMP_FAIL(self, member, ...) \
  MDL_FAIL((self)->context, &(self)->comp->base, &(self)->comp->member, __VA_ARGS__)

// Whether the points come from the author and not from a formula.
static inline bool mdl_flexcomp_is_listed(const mdl_flexcomp *comp) {
  return comp->type == MDL_FLEXCOMP_MESH || comp->type == MDL_FLEXCOMP_GMSH ||
         comp->type == MDL_FLEXCOMP_DIRECT;
}

// Whether that many points, elements and moving bodies are within the limits. `field` is a member
// of the flexcomp. The numbers are real so that products of counts cannot overflow.
bool mdl_flexcomp_fits(mdl_flex_expansion *self, const void *field, double points, double elements,
                       double bodies);

// Fill `mesh`, in the flexcomp's own frame, for the types with a formula and for the others.
bool mdl_flexcomp_generate(mdl_flex_expansion *self);
bool mdl_flexcomp_import(mdl_flex_expansion *self);

// Fill `pinned` and `rigid` from the <pin> children.
bool mdl_flexcomp_read_pins(mdl_flex_expansion *self);

// Make the bodies, and give the flex its lists of bodies and of positions in them.
bool mdl_flexcomp_add_bodies(mdl_flex_expansion *self);

#endif
