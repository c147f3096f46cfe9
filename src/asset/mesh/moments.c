// Rounding in these sums decides the principal frame of a symmetric mesh. Each term is therefore
// evaluated in MuJoCo's order, and the terms are added face by face. The speed comes from working
// out the terms of several faces at once, which changes no bit.
#include "asset/mesh/moments.h"

#include "asset/mesh/lanes.h"
#include "base/linalg.h"

// The weights in the integral of a product of coordinates over a triangle and over a tetrahedron.
enum { TRIANGLE_DIVISOR = 12, TETRAHEDRON_DIVISOR = 20 };

typedef struct triangles {
  mdl_lanes3 a;
  mdl_lanes3 b;
  mdl_lanes3 c;
  mdl_lanes3 centre;
  mdl_lanes3 normal;  // as long as `twice_area`
  mdl_lanes twice_area;
  mdl_lanes area;  // zero when it is negligible
} triangles;

MDL_LANE_FUNCTION void load_triangles(const mdl_surface *surface, size_t first, triangles *t) {
  int32_t corners[3][MDL_LANES];
  mdl_lanes_corners(corners, surface->faces, first, surface->face_count);
  t->a = mdl_lanes_gather(surface->points, corners[0]);
  t->b = mdl_lanes_gather(surface->points, corners[surface->reversed ? 2 : 1]);
  t->c = mdl_lanes_gather(surface->points, corners[surface->reversed ? 1 : 2]);
  t->centre = (mdl_lanes3){(t->a.x + t->b.x + t->c.x) / 3, (t->a.y + t->b.y + t->c.y) / 3,
                           (t->a.z + t->b.z + t->c.z) / 3};
  t->normal = mdl_lanes_cross(mdl_lanes_sub(t->b, t->a), mdl_lanes_sub(t->c, t->a));
  t->twice_area = mdl_lanes_sqrt(mdl_lanes_dot(t->normal, t->normal));
  t->area = mdl_lanes_unless(t->twice_area < MDL_MINVAL, t->twice_area / 2);
}

// `offset` leads from the apex to the face's centre.
MDL_LANE_FUNCTION mdl_lanes weigh(const triangles *t, mdl_mesh_inertia model, mdl_lanes3 offset) {
  if (model == MDL_MESH_INERTIA_SHELL) {
    return t->area;
  }
  const mdl_lanes height = mdl_lanes_dot(offset, mdl_lanes_divide(t->normal, t->twice_area));
  const mdl_lanes volume = mdl_lanes_unless(t->twice_area < MDL_MINVAL, height * t->area / 3);
  return model == MDL_MESH_INERTIA_LEGACY ? mdl_lanes_abs(volume) : volume;
}

MDL_LANE_FUNCTION void add_weighted(mdl_first_moment *moment, mdl_lanes weight, mdl_lanes3 place) {
  moment->weight = mdl_lanes_add_to(moment->weight, weight);
  moment->sum[0] = mdl_lanes_add_to(moment->sum[0], weight * place.x);
  moment->sum[1] = mdl_lanes_add_to(moment->sum[1], weight * place.y);
  moment->sum[2] = mdl_lanes_add_to(moment->sum[2], weight * place.z);
}

mdl_first_moment mdl_surface_moment(const mdl_surface *surface) {
  mdl_first_moment moment = {0};
  for (size_t first = 0; first < surface->face_count; first += MDL_LANES) {
    triangles t;
    load_triangles(surface, first, &t);
    add_weighted(&moment, t.area, t.centre);
  }
  return moment;
}

mdl_first_moment mdl_pyramid_moment(const mdl_surface *surface, mdl_mesh_inertia model,
                                    const double apex[3]) {
  const mdl_lanes3 top = mdl_lanes_repeat(apex);
  mdl_first_moment moment = {0};
  for (size_t first = 0; first < surface->face_count; first += MDL_LANES) {
    triangles t;
    load_triangles(surface, first, &t);
    const mdl_lanes3 centre = {t.centre.x * 3 / 4 + top.x / 4, t.centre.y * 3 / 4 + top.y / 4,
                               t.centre.z * 3 / 4 + top.z / 4};
    add_weighted(&moment, weigh(&t, model, mdl_lanes_sub(t.centre, top)), centre);
  }
  return moment;
}

// `u` and `v` hold one coordinate each, at the three corners.
MDL_LANE_FUNCTION double add_product(double sum, mdl_lanes weight, mdl_lanes3 u, mdl_lanes3 v) {
  return mdl_lanes_add_to(sum, weight * (2 * mdl_lanes_dot(u, v) + u.x * v.y + v.x * u.y +
                                         u.x * v.z + v.x * u.z + u.y * v.z + v.y * u.z));
}

double mdl_inertia_tensor(const mdl_surface *surface, mdl_mesh_inertia model, double tensor[9]) {
  const double divisor = model == MDL_MESH_INERTIA_SHELL ? TRIANGLE_DIVISOR : TETRAHEDRON_DIVISOR;
  double total = 0;
  double squares[3] = {0};   // xx, yy, zz
  double products[3] = {0};  // xy, xz, yz
  for (size_t first = 0; first < surface->face_count; first += MDL_LANES) {
    triangles t;
    load_triangles(surface, first, &t);
    const mdl_lanes measure = weigh(&t, model, t.centre);
    const mdl_lanes weight = measure / divisor;
    const mdl_lanes3 x = {t.a.x, t.b.x, t.c.x};
    const mdl_lanes3 y = {t.a.y, t.b.y, t.c.y};
    const mdl_lanes3 z = {t.a.z, t.b.z, t.c.z};
    total = mdl_lanes_add_to(total, measure);
    squares[0] = add_product(squares[0], weight, x, x);
    squares[1] = add_product(squares[1], weight, y, y);
    squares[2] = add_product(squares[2], weight, z, z);
    products[0] = add_product(products[0], weight, x, y);
    products[1] = add_product(products[1], weight, x, z);
    products[2] = add_product(products[2], weight, y, z);
  }
  mdl_set3(tensor, squares[1] + squares[2], -products[0], -products[1]);
  mdl_set3(tensor + 3, -products[0], squares[0] + squares[2], -products[2]);
  mdl_set3(tensor + 6, -products[1], -products[2], squares[0] + squares[1]);
  return total;
}
