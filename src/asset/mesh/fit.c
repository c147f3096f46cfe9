// Simple shapes that stand in for a mesh.
#include "asset/mesh/mesh.h"
#include "asset/mesh/placement.h"
#include "base/linalg.h"

double mdl_mesh_radius(const mdl_mesh_shape *shape) {
  double corner[3];
  for (size_t k = 0; k < 3; k++) {
    corner[k] = fmax(fabs(shape->lower[k]), fabs(shape->upper[k]));
  }
  return mdl_norm3(corner);
}

static void fit_inertia(const double box[3], mdl_geom_type kind, double size[3]) {
  if (kind == MDL_GEOM_BOX || kind == MDL_GEOM_ELLIPSOID) {
    mdl_copy3(size, box);
  } else if (kind == MDL_GEOM_SPHERE) {
    size[0] = (box[0] + box[1] + box[2]) / 3;
  } else {
    size[0] = (box[0] + box[1]) / 2;
    size[1] = kind == MDL_GEOM_CAPSULE ? fmax(box[2] - size[0] / 2, 0) : box[2];
  }
}

// The smallest primitive whose own bounds hold a box with these half sizes.
static void fit_bounds(const double box[3], mdl_geom_type kind, double size[3]) {
  if (kind == MDL_GEOM_BOX || kind == MDL_GEOM_ELLIPSOID) {
    mdl_copy3(size, box);
  } else if (kind == MDL_GEOM_SPHERE) {
    size[0] = fmax(fmax(box[0], box[1]), box[2]);
  } else {
    size[0] = fmax(box[0], box[1]);
    size[1] = kind == MDL_GEOM_CAPSULE ? box[2] - size[0] : box[2];
  }
}

void mdl_mesh_fit(const mdl_mesh_shape *shape, mdl_geom_type kind, bool to_bounds, double scale,
                  double size[3], double pos[3]) {
  double centre[3] = {0};
  if (to_bounds) {
    double box[3];
    for (size_t k = 0; k < 3; k++) {
      centre[k] = (shape->lower[k] + shape->upper[k]) / 2;
      box[k] = shape->upper[k] - centre[k];
    }
    fit_bounds(box, kind, size);
  } else {
    fit_inertia(shape->box, kind, size);
  }
  mdl_scale3(size, size, scale);
  mdl_quat_rotate(centre, shape->quat, centre);
  mdl_add3(pos, centre, shape->pos);
}

// A vertex's distance from the z axis through `centre`, and from the plane across it.
static void distances(const mdl_mesh_geometry *mesh, const mdl_placement *placement, size_t vertex,
                      const double centre[3], double *radial, double *axial) {
  double point[3];
  mdl_finished_vertex(point, placement, mesh->data.vertices, vertex);
  mdl_sub3(point, point, centre);
  *radial = sqrt(point[0] * point[0] + point[1] * point[1]);
  *axial = fabs(point[2]);
}

static void enclose_round(const mdl_mesh_geometry *mesh, mdl_geom_type kind, const double centre[3],
                          double size[3]) {
  const mdl_placement placement = mdl_mesh_placement(mesh);
  double radial = 0;
  double axial = 0;
  double radius = 0;
  for (size_t i = 0; i < mesh->data.vertex_count; i++) {
    distances(mesh, &placement, i, centre, &radial, &axial);
    radius = fmax(radius, kind == MDL_GEOM_SPHERE ? sqrt(radial * radial + axial * axial) : radial);
  }
  size[0] = radius;
  if (kind == MDL_GEOM_SPHERE) {
    return;
  }
  size[1] = 0;
  for (size_t i = 0; i < mesh->data.vertex_count; i++) {
    distances(mesh, &placement, i, centre, &radial, &axial);
    const double cap = kind == MDL_GEOM_CAPSULE ? sqrt(radius * radius - radial * radial) : 0;
    size[1] = fmax(size[1], axial - cap);
  }
}

void mdl_mesh_enclose(const mdl_mesh_geometry *mesh, mdl_geom_type kind, double scale,
                      double size[3], double offset[3]) {
  mdl_add3(offset, mesh->shape.lower, mesh->shape.upper);
  mdl_divide3(offset, offset, 2);
  if (kind == MDL_GEOM_BOX || kind == MDL_GEOM_ELLIPSOID) {
    mdl_sub3(size, mesh->shape.upper, offset);
  } else {
    enclose_round(mesh, kind, offset, size);
  }
  mdl_scale3(size, size, scale);
}
