// The surfaces of a model's geoms and flexes. Each function adds to `surface`.
#ifndef MDL_EXPORT_SHAPES_H
#define MDL_EXPORT_SHAPES_H

#include "export/surface.h"
#include "libmodel/poses.h"
#include "model/model.h"

// shapes.c: these have a radius or half size of 1, and their axis along z.

void mdl_draw_plane(mdl_surface *surface);
void mdl_draw_box(mdl_surface *surface);
void mdl_draw_cylinder(mdl_surface *surface);

typedef enum mdl_roundness { MDL_ROUGHLY_ROUND = 8, MDL_SMOOTHLY_ROUND = 40 } mdl_roundness;

// A sphere if `half_length` is 0.
void mdl_draw_capsule(mdl_surface *surface, double half_length, mdl_roundness sectors);

// These have their true size.
void mdl_draw_mesh(mdl_surface *surface, const mdl_model *model, int32_t mesh);
void mdl_draw_hfield(mdl_surface *surface, const mdl_model *model, int32_t hfield);

// flex.c: in the world, for the given poses of the bodies.
void mdl_draw_flex(mdl_surface *surface, const mdl_model *model, int32_t flex,
                   const mdl_pose *bodies);

#endif
