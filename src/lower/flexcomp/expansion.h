// The steps that expand one flexcomp. Each returns false after a report, or when memory is refused.
#ifndef MDL_LOWER_FLEXCOMP_EXPANSION_H
#define MDL_LOWER_FLEXCOMP_EXPANSION_H

#include <stdbool.h>

#include "asset/cells/contents.h"
#include "asset/mesh/data.h"
#include "asset/simplex_shapes.h"
#include "base/rules.h"
#include "spec/report.h"

// A moving point takes a body, an inertial and up to three joints.
enum { MDL_ELEMENTS_PER_POINT = 5 };

typedef struct mdl_flex_expansion {
  const mdl_context *context;
  mdl_spec *spec;
  const mdl_flexcomp *comp;
  const mdl_element *host;    // the enclosing body
  const mdl_element *slider;  // see mdl_flexcomp_keep_joints
  const mdl_element *hinge;   // likewise; NULL unless it may be a rod that twists
  const mdl_mesh *asset;      // the one that it names, if that exists
  mdl_element *into;
  mdl_element *twists;
  mdl_flex *flex;
  mdl_arena scratch;
  bool over_limit;

  mdl_simplices mesh;  // in the spec's arena
  float *texcoords;    // for each point, if the shape generates them
  mdl_bounds box;      // around all points, in the host's frame
  mdl_lattice lattice;
  mdl_cell_contents cells;
  bool *pinned;      // for each point or, where there is a lattice, each node
  size_t pin_count;  // the larger of those two numbers
  bool rigid;
} mdl_flex_expansion;

#define MDL_FLEXCOMP_FAIL(self, member, ...) \
  MDL_FAIL((self)->context, &(self)->comp->base, &(self)->comp->member, __VA_ARGS__)

// Whether the points come from the author and not from a formula.
static inline bool mdl_flexcomp_is_listed(const mdl_flexcomp *comp) {
  return comp->mesh || comp->type == MDL_FLEXCOMP_MESH || comp->type == MDL_FLEXCOMP_GMSH ||
         comp->type == MDL_FLEXCOMP_DIRECT;
}

// Whether that many points, elements and moving bodies are within the limits. `field` is a member
// of the flexcomp. The numbers are real so that products of counts cannot overflow.
bool mdl_flexcomp_fits(mdl_flex_expansion *self, const void *field, double points, double elements,
                       double bodies);

// Fill `mesh`, in the flexcomp's own frame, for the types with a formula and for the others.
bool mdl_flexcomp_generate(mdl_flex_expansion *self);
bool mdl_flexcomp_import(mdl_flex_expansion *self);

// Parts of those. A surface has `points` in place of its vertices; they may be NULL.
bool mdl_flexcomp_make_shape(mdl_flex_expansion *self, const mdl_simplex_shape *shape,
                             bool textured);
bool mdl_flexcomp_import_asset(mdl_flex_expansion *self);
bool mdl_flexcomp_import_gmsh(mdl_flex_expansion *self, const char *path, mdl_loc loc);
bool mdl_flexcomp_take_surface(mdl_flex_expansion *self, const mdl_mesh_data *surface,
                               const double *points);

// Report a 'dim' that was given and is not that of the mesh.
bool mdl_flexcomp_check_dim(const mdl_flex_expansion *self, int32_t dim);

// Make the elements one line through all the points. They have room for that.
void mdl_flexcomp_string_points(mdl_simplices *mesh);

// Whether a <pin> names nodes of the interpolation lattice. In older releases it names points.
static inline bool mdl_flexcomp_pins_nodes(const mdl_flex_expansion *self) {
  return self->lattice.order && mdl_holds(self->context, MDL_RULE_FLEX_PINS_NODES);
}

// Fill `pinned` and `rigid` from the <pin> children.
bool mdl_flexcomp_read_pins(mdl_flex_expansion *self);

// Make the bodies, and give the flex its lists of bodies and of positions in them.
bool mdl_flexcomp_add_bodies(mdl_flex_expansion *self);

// Make the bodies of a rod's twist joints, if it has any.
bool mdl_flexcomp_add_twists(mdl_flex_expansion *self);

// Whether the model may have that many bodies, named after the flexcomp.
bool mdl_flexcomp_bodies_fit(mdl_flex_expansion *self, size_t count);

// A body with an inertial. NULL when memory is refused, which a NULL `name` stands for too.
mdl_body *mdl_flexcomp_new_body(const mdl_flex_expansion *self, mdl_element *holder,
                                const char *name, double mass, double moment);

// For each node, a number in proportion to its mass. NULL when memory is refused.
const double *mdl_flexcomp_node_weights(mdl_flex_expansion *self);

#endif
