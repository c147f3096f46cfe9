// Tangents for normal maps: at each vertex, the direction in which the texture's u grows.
#include "base/linalg.h"
#include "base/points.h"
#include "export/surface.h"

// Summed over the triangles at a vertex.
typedef struct texture_axes {
  double right[3];
  double up[3];  // in glTF, v grows downwards
} texture_axes;

static void add_triangle(texture_axes *axes, const mdl_surface *surface,
                         const uint32_t corners[3]) {
  const mdl_surface_vertex *origin = mdl_surface_at(surface, corners[0]);
  const mdl_surface_vertex *a = mdl_surface_at(surface, corners[1]);
  const mdl_surface_vertex *b = mdl_surface_at(surface, corners[2]);
  const double u[] = {(double)a->uv[0] - origin->uv[0], (double)b->uv[0] - origin->uv[0]};
  const double v[] = {(double)a->uv[1] - origin->uv[1], (double)b->uv[1] - origin->uv[1]};
  // Only the sign of the determinant is used, so a triangle counts by its size.
  const double determinant = u[0] * v[1] - u[1] * v[0];
  const double sign = (determinant > 0) - (determinant < 0);
  for (size_t axis = 0; axis < 3; axis++) {
    const double to_a = (double)a->position[axis] - origin->position[axis];
    const double to_b = (double)b->position[axis] - origin->position[axis];
    for (size_t i = 0; i < 3; i++) {
      axes[corners[i]].right[axis] += sign * (to_a * v[1] - to_b * v[0]);
      axes[corners[i]].up[axis] += sign * (to_a * u[1] - to_b * u[0]);
    }
  }
}

static void finish_tangent(float tangent[4], const texture_axes *axes,
                           const float vertex_normal[3]) {
  double normal[3];
  double across[3];
  double along[3];
  mdl_widen3(normal, vertex_normal, 0);
  mdl_cross3(across, normal, axes->right);
  // Where the texture is degenerate, any direction in the surface will do.
  if (!isnormal(mdl_norm3(across))) {
    const bool is_near_x = fabs(normal[0]) > fabs(normal[1]);
    mdl_cross3(across, normal, (const double[]){!is_near_x, is_near_x, 0});
  }
  mdl_cross3(along, across, normal);
  mdl_scale3(along, along, 1 / mdl_norm3(along));
  mdl_narrow3(tangent, along);
  tangent[3] = mdl_dot3(across, axes->up) < 0 ? -1 : 1;
}

void mdl_surface_tangents(const mdl_surface *surface, float *tangents) {
  mdl_heap *heap = surface->vertices.heap;
  const uint32_t *corners = (const uint32_t *)surface->corners.data;
  texture_axes *axes = mdl_heap_array(heap, mdl_surface_size(surface), sizeof *axes);
  for (size_t i = 0; axes && i < surface->corners.size / sizeof *corners; i += 3) {
    add_triangle(axes, surface, corners + i);
  }
  for (size_t i = 0; axes && i < mdl_surface_size(surface); i++) {
    finish_tangent(tangents + 4 * i, &axes[i], mdl_surface_at(surface, i)->normal);
  }
  mdl_heap_free(heap, axes);
}
