// Boxes along the axes, around points and around the elements of a flex.
#ifndef MDL_ASSET_BOUNDS_H
#define MDL_ASSET_BOUNDS_H

#include <stddef.h>
#include <stdint.h>

typedef struct mdl_bounds {
  double min[3];
  double max[3];
} mdl_bounds;

// Lines, triangles or tetrahedra.
typedef struct mdl_simplices {
  size_t corners;  // of each element
  size_t point_count;
  size_t element_count;
  double *points;     // 3 each
  int32_t *elements;  // `corners` each
} mdl_simplices;

// Of at least one point, and of one element.
mdl_bounds mdl_bounds_of_points(const double *points, size_t count);
mdl_bounds mdl_bounds_of_element(const mdl_simplices *mesh, size_t element);

void mdl_bounds_include(mdl_bounds *bounds, const double point[3]);

#endif
