// Rounding in these sums decides the principal frame of a symmetric mesh. Each term is therefore
// evaluated in MuJoCo's order, and the terms are added face by face. The speed comes from working
// out the terms of several faces at once, which changes no bit.
#ifndef MDL_ASSET_MESH_KERNELS_MOMENTS_H
#define MDL_ASSET_MESH_KERNELS_MOMENTS_H

#include "asset/mesh/lanes.h"
#include "asset/mesh/moments.h"
#include "base/linalg.h"

// Square roots and divisions have long latencies. They overlap best in a short loop of their own,
// so faces are taken a batch at a time, and each step runs over the whole batch.
enum { BATCH = 16 };

typedef struct triangles {
  mdl_lanes3 a;
  mdl_lanes3 b;
  mdl_lanes3 c;
  mdl_lanes3 centre;
  mdl_lanes3 normal;  // as long as `twice_area`
  mdl_lanes twice_area;
  mdl_lanes weight;  // the area, until `to_volumes` makes it a volume; zero for a negligible area
} triangles;

// Load the faces from `first` on, and return how many entries they fill.
MDL_KERNEL size_t load_batch(const mdl_mesh_surface *surface, size_t first,
                             triangles batch[BATCH]) {
  const size_t second = surface->reversed ? 2 : 1;
  size_t count = 0;
  for (; count < BATCH && first < surface->face_count; count++, first += MDL_LANES) {
    int32_t spare[3 * MDL_LANES];
    const int32_t *faces = mdl_lanes_faces(surface->faces, first, surface->face_count, spare);
    const mdl_lanes3 a = mdl_lanes_gather(surface->points, mdl_lanes_corner(faces, 0));
    const mdl_lanes3 b = mdl_lanes_gather(surface->points, mdl_lanes_corner(faces, second));
    const mdl_lanes3 c = mdl_lanes_gather(surface->points, mdl_lanes_corner(faces, 3 - second));
    triangles *t = &batch[count];
    t->a = a;
    t->b = b;
    t->c = c;
    t->centre = (mdl_lanes3){(a.x + b.x + c.x) / 3, (a.y + b.y + c.y) / 3, (a.z + b.z + c.z) / 3};
    t->normal = mdl_lanes_cross(mdl_lanes_sub(b, a), mdl_lanes_sub(c, a));
  }
  for (triangles *t = batch; t < batch + count; t++) {
    t->twice_area = mdl_lanes_sqrt(mdl_lanes_dot(t->normal, t->normal));
    t->weight = mdl_lanes_unless(t->twice_area < MDL_MINVAL, t->twice_area / 2);
  }
  return count;
}

// Give each face of a solid the volume of its pyramid.
MDL_KERNEL void to_volumes(triangles *batch, size_t count, mdl_mesh_inertia model,
                           const double apex[3]) {
  const mdl_lanes3 top = mdl_lanes_repeat(apex);
  for (triangles *t = batch; model != MDL_MESH_INERTIA_SHELL && t < batch + count; t++) {
    const mdl_lanes height =
        mdl_lanes_dot(mdl_lanes_sub(t->centre, top), mdl_lanes_divide(t->normal, t->twice_area));
    const mdl_lanes volume = mdl_lanes_unless(t->twice_area < MDL_MINVAL, height * t->weight / 3);
    t->weight = model == MDL_MESH_INERTIA_LEGACY ? mdl_lanes_abs(volume) : volume;
  }
}

MDL_LANE_FUNCTION void add_weighted(mdl_first_moment *moment, mdl_lanes weight, mdl_lanes3 place) {
  moment->weight = mdl_lanes_add_to(moment->weight, weight);
  moment->sum[0] = mdl_lanes_add_to(moment->sum[0], weight * place.x);
  moment->sum[1] = mdl_lanes_add_to(moment->sum[1], weight * place.y);
  moment->sum[2] = mdl_lanes_add_to(moment->sum[2], weight * place.z);
}

MDL_KERNEL mdl_first_moment surface_moment(const mdl_mesh_surface *surface) {
  mdl_first_moment moment = {0};
  for (size_t first = 0; first < surface->face_count; first += (size_t)BATCH * MDL_LANES) {
    triangles batch[BATCH];
    const size_t count = load_batch(surface, first, batch);
    for (const triangles *t = batch; t < batch + count; t++) {
      add_weighted(&moment, t->weight, t->centre);
    }
  }
  return moment;
}

MDL_KERNEL mdl_first_moment pyramid_moment(const mdl_mesh_surface *surface, mdl_mesh_inertia model,
                                           const double apex[3]) {
  const mdl_lanes3 top = mdl_lanes_repeat(apex);
  mdl_first_moment moment = {0};
  for (size_t first = 0; first < surface->face_count; first += (size_t)BATCH * MDL_LANES) {
    triangles batch[BATCH];
    const size_t count = load_batch(surface, first, batch);
    to_volumes(batch, count, model, apex);
    for (const triangles *t = batch; t < batch + count; t++) {
      const mdl_lanes3 centre = {t->centre.x * 3 / 4 + top.x / 4, t->centre.y * 3 / 4 + top.y / 4,
                                 t->centre.z * 3 / 4 + top.z / 4};
      add_weighted(&moment, t->weight, centre);
    }
  }
  return moment;
}

// `u` and `v` hold one coordinate each, at the three corners.
MDL_LANE_FUNCTION double add_product(double sum, mdl_lanes weight, mdl_lanes3 u, mdl_lanes3 v) {
  return mdl_lanes_add_to(sum, weight * (2 * mdl_lanes_dot(u, v) + u.x * v.y + v.x * u.y +
                                         u.x * v.z + v.x * u.z + u.y * v.z + v.y * u.z));
}

MDL_KERNEL double inertia_tensor(const mdl_mesh_surface *surface, mdl_mesh_inertia model,
                                 double tensor[9]) {
  const double divisor = mdl_product_divisor(model);
  double total = 0;
  double squares[3] = {0};   // xx, yy, zz
  double products[3] = {0};  // xy, xz, yz
  for (size_t first = 0; first < surface->face_count; first += (size_t)BATCH * MDL_LANES) {
    triangles batch[BATCH];
    const size_t count = load_batch(surface, first, batch);
    to_volumes(batch, count, model, (const double[3]){0});
    for (const triangles *t = batch; t < batch + count; t++) {
      const mdl_lanes weight = t->weight / divisor;
      const mdl_lanes3 x = {t->a.x, t->b.x, t->c.x};
      const mdl_lanes3 y = {t->a.y, t->b.y, t->c.y};
      const mdl_lanes3 z = {t->a.z, t->b.z, t->c.z};
      total = mdl_lanes_add_to(total, t->weight);
      squares[0] = add_product(squares[0], weight, x, x);
      squares[1] = add_product(squares[1], weight, y, y);
      squares[2] = add_product(squares[2], weight, z, z);
      products[0] = add_product(products[0], weight, x, y);
      products[1] = add_product(products[1], weight, x, z);
      products[2] = add_product(products[2], weight, y, z);
    }
  }
  mdl_set3(tensor, squares[1] + squares[2], -products[0], -products[1]);
  mdl_set3(tensor + 3, -products[0], squares[0] + squares[2], -products[2]);
  mdl_set3(tensor + 6, -products[1], -products[2], squares[0] + squares[1]);
  return total;
}

#endif
