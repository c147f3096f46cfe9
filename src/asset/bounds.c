// Boxes around points and elements.
#include "asset/bounds.h"

#include "base/linalg.h"

void mdl_bounds_include(mdl_bounds *bounds, const double point[3]) {
  for (size_t axis = 0; axis < 3; axis++) {
    bounds->min[axis] = point[axis] < bounds->min[axis] ? point[axis] : bounds->min[axis];
    bounds->max[axis] = point[axis] > bounds->max[axis] ? point[axis] : bounds->max[axis];
  }
}

mdl_bounds mdl_bounds_of_points(const double *points, size_t count) {
  mdl_bounds bounds;
  mdl_copy3(bounds.min, points);
  mdl_copy3(bounds.max, points);
  for (size_t i = 1; i < count; i++) {
    mdl_bounds_include(&bounds, points + 3 * i);
  }
  return bounds;
}

mdl_bounds mdl_bounds_of_element(const mdl_simplices *mesh, size_t element) {
  const int32_t *corners = mesh->elements + mesh->corners * element;
  mdl_bounds bounds = mdl_bounds_of_points(mesh->points + 3 * (size_t)corners[0], 1);
  for (size_t i = 1; i < mesh->corners; i++) {
    mdl_bounds_include(&bounds, mesh->points + 3 * (size_t)corners[i]);
  }
  return bounds;
}
