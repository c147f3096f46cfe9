// A triangle mesh from a signed distance function.
#ifndef MDL_ASSET_ISOSURFACE_H
#define MDL_ASSET_ISOSURFACE_H

#include "asset/mesh/data.h"
#include "base/context.h"

typedef struct mdl_distance_field {
  double (*distance)(void *user, const double point[3]);  // negative inside
  void *user;
  double aabb[6];  // centre and half sizes of a box that holds the shape
} mdl_distance_field;

// Mesh the surface on the grid that MuJoCo samples, about 100 cells along each axis. The result is
// closed, also where the box cuts the shape, and faces outwards. The function is called from this
// thread only. Free `mesh` with mdl_mesh_data_free; a failure leaves nothing to free.
bool mdl_isosurface(const mdl_context *context, mdl_mesh_label label,
                    const mdl_distance_field *field, mdl_mesh_data *mesh);

#endif
