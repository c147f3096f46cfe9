// Hulls that differ only in their order, and in how flat sides are cut into triangles.
#include <float.h>

#include "asset/mesh/hull.h"
#include "base/points.h"
#include "model/diff/diff.h"

typedef struct hull_volume {
  double volume;
  double doubt;  // what rounding the vertices to floats can change
} hull_volume;

static hull_volume measure_hull(const mdl_model *model, int32_t mesh) {
  const mdl_hull hull = mdl_hull_of_graph(model->mesh_graph + model->mesh_graphadr[mesh]);
  const float *vertices = model->mesh_vert + 3 * (size_t)model->mesh_vertadr[mesh];
  const double pyramid = 1.0 / 6;
  double volume = 0;
  double area = 0;
  double reach = 0;
  for (const int32_t *face = hull.faces; face < hull.faces + 3 * hull.face_count; face += 3) {
    double normal[3];
    double corner[3];
    mdl_face_area_normal(normal, vertices, face);
    mdl_widen3(corner, vertices, (size_t)face[0]);
    volume += pyramid * mdl_dot3(normal, corner);
    area += mdl_norm3(normal) / 2;
    reach = fmax(reach, mdl_norm3(corner));
  }
  return (hull_volume){volume, FLT_EPSILON * reach * area};
}

// A hull that leaves out a corner is smaller. If the vertices have moved, that is listed anyway.
bool mdl_diff_same_hull(const mdl_differ *differ, int32_t old_id, int32_t new_id) {
  if (differ->tolerance == 0 || differ->before.model->mesh_graphadr[old_id] < 0 ||
      differ->after.model->mesh_graphadr[new_id] < 0) {
    return false;
  }
  const hull_volume before = measure_hull(differ->before.model, old_id);
  const hull_volume after = measure_hull(differ->after.model, new_id);
  return fabs(before.volume - after.volume) <= fmax(before.doubt, after.doubt);
}
