// Support points of geoms.
#include "check/collision/shape.h"

#include "base/linalg.h"
#include "derive/arrays.h"

static bool take_mesh(mdl_shape *shape, const mdl_model *model, int32_t mesh) {
  if (mesh < 0 || model->mesh_vertnum[mesh] == 0) {
    return false;
  }
  shape->vertices = MDL_AT(model->mesh_vert, 3, model->mesh_vertadr[mesh]);
  shape->vertex_count = model->mesh_vertnum[mesh];
  if (model->mesh_graphadr[mesh] >= 0) {
    shape->hull = mdl_hull_of_graph(model->mesh_graph + model->mesh_graphadr[mesh]);
  }
  return true;
}

bool mdl_shape_of_geom(mdl_shape *shape, const mdl_model *model, int32_t geom,
                       const mdl_world_pose *pose) {
  *shape = (mdl_shape){
      .type = model->geom_type[geom], .pose = pose, .size = MDL_AT(model->geom_size, 3, geom)};
  switch (shape->type) {
    case MDL_GEOM_SPHERE:
    case MDL_GEOM_CAPSULE:
      shape->radius = shape->size[0];
      return true;
    case MDL_GEOM_ELLIPSOID:
    case MDL_GEOM_CYLINDER:
    case MDL_GEOM_BOX:
      return true;
    case MDL_GEOM_MESH:
      return take_mesh(shape, model, model->geom_dataid[geom]);
    default:
      return false;
  }
}

static void get_vertex(double out[3], const mdl_shape *shape, int32_t vertex) {
  if (shape->corners) {
    mdl_copy3(out, MDL_AT(shape->corners, 3, vertex));
  } else {
    const float *at = MDL_AT(shape->vertices, 3, vertex);
    mdl_set3(out, at[0], at[1], at[2]);
  }
}

static double height_of(const mdl_shape *shape, int32_t vertex, const double up[3]) {
  double point[3];
  get_vertex(point, shape, vertex);
  return mdl_dot3(point, up);
}

static int32_t highest_vertex(const mdl_shape *shape, const double up[3]) {
  int32_t best = 0;
  double top = -INFINITY;
  for (int32_t vertex = 0; vertex < shape->vertex_count; vertex++) {
    const double height = height_of(shape, vertex, up);
    if (height > top) {
      top = height;
      best = vertex;
    }
  }
  return best;
}

// On a convex hull, a vertex with no higher neighbour is the highest of all.
static int32_t climb_hull(mdl_shape *shape, const double up[3]) {
  const mdl_hull *hull = &shape->hull;
  int32_t best = shape->last_vertex;
  double top = height_of(shape, hull->vertices[best], up);
  do {
    shape->last_vertex = best;
    for (const int32_t *next = hull->neighbours + hull->neighbour_starts[best];
         next < hull->faces && *next >= 0; next++) {
      const double height = height_of(shape, hull->vertices[*next], up);
      if (height > top) {
        top = height;
        best = *next;
      }
    }
  } while (best != shape->last_vertex);
  return hull->vertices[best];
}

static void ellipsoid_support(double point[3], const double size[3], const double up[3]) {
  const double stretched[3] = {size[0] * up[0], size[1] * up[1], size[2] * up[2]};
  const double length = mdl_norm3(stretched);
  for (size_t i = 0; i < 3; i++) {
    point[i] = length > 0 ? size[i] * stretched[i] / length : 0;
  }
}

static void cylinder_support(double point[3], const double size[3], const double up[3]) {
  const double across = sqrt(up[0] * up[0] + up[1] * up[1]);
  const double scale = across > 0 ? size[0] / across : 0;
  mdl_set3(point, up[0] * scale, up[1] * scale, copysign(size[1], up[2]));
}

void mdl_shape_support(double point[3], mdl_shape *shape, const double direction[3]) {
  const double *size = shape->size;
  double up[3];
  mdl_matrix_apply_transposed(up, shape->pose->mat, direction);
  switch (shape->type) {
    case MDL_GEOM_SPHERE:
      mdl_set3(point, 0, 0, 0);
      break;
    case MDL_GEOM_CAPSULE:
      mdl_set3(point, 0, 0, copysign(size[1], up[2]));
      break;
    case MDL_GEOM_ELLIPSOID:
      ellipsoid_support(point, size, up);
      break;
    case MDL_GEOM_CYLINDER:
      cylinder_support(point, size, up);
      break;
    case MDL_GEOM_BOX:
      mdl_set3(point, copysign(size[0], up[0]), copysign(size[1], up[1]), copysign(size[2], up[2]));
      break;
    default:
      get_vertex(point, shape,
                 shape->hull.vertex_count ? climb_hull(shape, up) : highest_vertex(shape, up));
      break;
  }
  mdl_world_point(point, shape->pose, point);
}

double mdl_shape_reach(mdl_shape *shape, const double direction[3]) {
  double point[3];
  mdl_shape_support(point, shape, direction);
  return mdl_dot3(point, direction) + shape->radius;
}
