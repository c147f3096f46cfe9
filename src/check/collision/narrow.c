// Planes and height fields against convex shapes.
#include "check/collision/narrow.h"

#include "base/linalg.h"
#include "derive/arrays.h"

static const mdl_overlap apart = {.depth = -INFINITY};

static void get_axis(double axis[3], const mdl_world_pose *frame, size_t index, double sign) {
  const double *column = frame->mat + index;
  mdl_set3(axis, sign * column[0], sign * column[3], sign * column[6]);
}

// How far the shape reaches from the frame's origin, along one of its axes or against it.
static double reach_in(const mdl_world_pose *frame, mdl_shape *shape, size_t index, double sign) {
  double axis[3];
  get_axis(axis, frame, index, sign);
  return mdl_shape_reach(shape, axis) - mdl_dot3(axis, frame->pos);
}

static mdl_overlap plane_overlap(const mdl_world_pose *plane, mdl_shape *shape) {
  mdl_overlap overlap = {.depth = reach_in(plane, shape, 2, -1)};
  get_axis(overlap.normal, plane, 2, 1);
  return overlap;
}

typedef struct terrain {
  const mdl_world_pose *pose;
  const double *size;  // half widths, height, and depth of the base
  const float *elevations;
  int32_t cells[2];  // along x and y
} terrain;

// The cell under a coordinate, or the nearest one.
static int32_t cell_at(const terrain *field, size_t axis, double coordinate) {
  const double share = (coordinate / field->size[axis] + 1) / 2;
  return (int32_t)fmin(fmax(share * field->cells[axis], 0), field->cells[axis] - 1);
}

static void get_grid_point(double point[3], const terrain *field, int32_t column, int32_t row) {
  mdl_set3(point, field->size[0] * (2.0 * column / field->cells[0] - 1),
           field->size[1] * (2.0 * row / field->cells[1] - 1),
           field->size[2] * MDL_AT(field->elevations, field->cells[0] + 1, row)[column]);
}

// A cell is two prisms that meet on its rising diagonal; `half` is 0 or 1. Returns the top height.
static double get_prism(double corners[6][3], const terrain *field, int32_t column, int32_t row,
                        int32_t half) {
  get_grid_point(corners[0], field, column, row);
  get_grid_point(corners[1], field, column + half, row + 1 - half);
  get_grid_point(corners[2], field, column + 1, row + 1);
  for (size_t i = 0; i < 3; i++) {
    mdl_set3(corners[3 + i], corners[i][0], corners[i][1], -field->size[3]);
  }
  return fmax(corners[0][2], fmax(corners[1][2], corners[2][2]));
}

static mdl_overlap terrain_overlap(const terrain *field, mdl_shape *shape, double min_depth) {
  double corners[6][3];
  mdl_shape prism = {
      .type = MDL_GEOM_HFIELD, .pose = field->pose, .corners = *corners, .vertex_count = 6};
  int32_t first[2];
  int32_t last[2];
  for (size_t axis = 0; axis < 2; axis++) {
    first[axis] = cell_at(field, axis, -reach_in(field->pose, shape, axis, -1));
    last[axis] = cell_at(field, axis, reach_in(field->pose, shape, axis, 1));
  }
  const double bottom = -reach_in(field->pose, shape, 2, -1);
  mdl_overlap deepest = apart;
  for (int32_t row = first[1]; row <= last[1]; row++) {
    for (int32_t half = 2 * first[0]; half <= 2 * last[0] + 1; half++) {
      const double to_beat = fmax(min_depth, deepest.depth);
      if (get_prism(corners, field, half / 2, row, half % 2) - bottom > to_beat) {
        const mdl_overlap overlap = mdl_convex_overlap(&prism, shape, to_beat);
        deepest = overlap.depth > to_beat ? overlap : deepest;
      }
    }
  }
  return deepest;
}

static mdl_overlap hfield_overlap(const mdl_model *model, int32_t hfield,
                                  const mdl_world_pose *pose, mdl_shape *shape, double min_depth) {
  if (hfield < 0 || model->hfield_ncol[hfield] < 2 || model->hfield_nrow[hfield] < 2) {
    return apart;
  }
  const terrain field = {
      .pose = pose,
      .size = MDL_AT(model->hfield_size, 4, hfield),
      .elevations = model->hfield_data + model->hfield_adr[hfield],
      .cells = {model->hfield_ncol[hfield] - 1, model->hfield_nrow[hfield] - 1},
  };
  return terrain_overlap(&field, shape, min_depth);
}

static mdl_overlap overlap_with(const mdl_model *model, int32_t geom, const mdl_world_pose *pose,
                                mdl_shape *shape, double min_depth) {
  if (model->geom_type[geom] == MDL_GEOM_PLANE) {
    return plane_overlap(pose, shape);
  }
  if (model->geom_type[geom] == MDL_GEOM_HFIELD) {
    return hfield_overlap(model, model->geom_dataid[geom], pose, shape, min_depth);
  }
  mdl_shape own;
  return mdl_shape_of_geom(&own, model, geom, pose) ? mdl_convex_overlap(&own, shape, min_depth)
                                                    : apart;
}

mdl_overlap mdl_geom_overlap(const mdl_model *model, const mdl_world_pose *poses, int32_t geom1,
                             int32_t geom2, double min_depth) {
  mdl_shape shape;
  mdl_overlap overlap = apart;
  if (mdl_shape_of_geom(&shape, model, geom2, &poses[geom2])) {
    overlap = overlap_with(model, geom1, &poses[geom1], &shape, min_depth);
  } else if (mdl_shape_of_geom(&shape, model, geom1, &poses[geom1])) {
    overlap = overlap_with(model, geom2, &poses[geom2], &shape, min_depth);
    mdl_scale3(overlap.normal, overlap.normal, -1);
  }
  return isfinite(overlap.depth) ? overlap : apart;
}
