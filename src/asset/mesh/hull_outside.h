// The points that are still outside a growing hull. Each is listed at one face that it is above.
#ifndef MDL_ASSET_MESH_HULL_OUTSIDE_H
#define MDL_ASSET_MESH_HULL_OUTSIDE_H

#include "asset/mesh/hull_surface.h"
#include "asset/mesh/quads.h"

typedef struct mdl_outside {
  mdl_quad *rough;  // each point in single precision, from -1 to 1; the only heap block
  int32_t *next;    // in its list. An empty list ends in a spare entry below 0.
  // A ring of the faces that have been given points. Taking them in turn refines the surface
  // evenly, which keeps cones small even between the two rims of a cylinder.
  int32_t *queue;
  size_t queue_capacity;
  size_t head;
  size_t tail;
  int64_t steps_left;  // a step is a test of a point against a face
} mdl_outside;

// Start with one list of all points, from point 0. False when memory is refused.
bool mdl_outside_init(mdl_heap *heap, const mdl_hull_surface *surface, int64_t max_steps,
                      mdl_outside *outside);

// Put the points of `face` in front of `list`, and return the whole.
static inline int32_t mdl_outside_take(const mdl_outside *outside, const mdl_hull_face *face,
                                       int32_t list) {
  outside->next[face->last] = list;
  return face->top == MDL_HULL_NONE ? list : face->first;
}

// Share the points of `list` among the new faces in `slots`, which all have the corner `apex`.
// Returns the list of those that are above none, or nothing useful once the steps have run out.
int32_t mdl_outside_share(mdl_outside *outside, const mdl_hull_surface *surface, int32_t list,
                          int32_t apex, const int32_t *slots, size_t slot_count);

// The slot of the next face that has points, or MDL_HULL_NONE.
int32_t mdl_outside_next_face(mdl_outside *outside, const mdl_hull_surface *surface);

#endif
