// The steps of placement.h, for all vertices and normals of a mesh.
#ifndef MDL_ASSET_MESH_KERNELS_PLACEMENT_H
#define MDL_ASSET_MESH_KERNELS_PLACEMENT_H

#include "asset/mesh/lanes.h"
#include "asset/mesh/placement.h"

MDL_LANE_FUNCTION mdl_lanes3 turn(const double matrix[9], mdl_lanes3 a) {
  return (mdl_lanes3){mdl_lanes_dot(mdl_lanes_repeat(matrix), a),
                      mdl_lanes_dot(mdl_lanes_repeat(matrix + 3), a),
                      mdl_lanes_dot(mdl_lanes_repeat(matrix + 6), a)};
}

MDL_LANE_FUNCTION mdl_lanes3 turn_back(const double m[9], mdl_lanes3 a) {
  return turn((const double[9]){m[0], m[3], m[6], m[1], m[4], m[7], m[2], m[5], m[8]}, a);
}

MDL_LANE_FUNCTION mdl_lanes3 stretch(mdl_lanes3 a, const double scale[3]) {
  return (mdl_lanes3){a.x * scale[0], a.y * scale[1], a.z * scale[2]};
}

MDL_LANE_FUNCTION mdl_lanes3 round_if(bool single, mdl_lanes3 a) {
  return single ? mdl_lanes_round3(a) : a;
}

// As mdl_scaled_vertex.
MDL_LANE_FUNCTION mdl_lanes3 scaled_vertices(const mdl_placement *p, const float *vertices,
                                             mdl_lane_indices which) {
  const mdl_lanes3 origin = round_if(p->single, mdl_lanes_repeat(p->ref_pos));
  mdl_lanes3 point =
      round_if(p->single, mdl_lanes_sub(mdl_lanes_gather_floats(vertices, which), origin));
  if (p->turned) {
    point = round_if(p->single, turn_back(p->ref_matrix, point));
  }
  return round_if(p->single, stretch(point, p->scale));
}

// As mdl_finished_vertex.
MDL_LANE_FUNCTION mdl_lanes3 finished_vertices(const mdl_placement *p, const float *vertices,
                                               mdl_lane_indices which) {
  const mdl_lanes3 centred =
      mdl_lanes_sub(scaled_vertices(p, vertices, which), mdl_lanes_repeat(p->centre));
  return turn(p->to_principal, round_if(p->single, centred));
}

MDL_KERNEL void scale_vertices(const mdl_placement *placement, const mdl_mesh_data *data,
                               double *points) {
  for (size_t i = 0; i < data->vertex_count; i += MDL_LANES) {
    const mdl_lane_indices which = mdl_lanes_from(i, data->vertex_count);
    mdl_lanes_scatter(points, which, scaled_vertices(placement, data->vertices, which));
  }
}

MDL_KERNEL void finish_vertices(const mdl_placement *placement, const mdl_mesh_data *data,
                                float *out) {
  for (size_t i = 0; i < data->vertex_count; i += MDL_LANES) {
    const mdl_lane_indices which = mdl_lanes_from(i, data->vertex_count);
    mdl_lanes_scatter_floats(out, which, finished_vertices(placement, data->vertices, which));
  }
}

typedef struct lane_range {
  mdl_lanes least;
  mdl_lanes most;
} lane_range;

MDL_LANE_FUNCTION lane_range extend(lane_range range, mdl_lanes value) {
  return (lane_range){mdl_lanes_choose(value < range.least, value, range.least),
                      mdl_lanes_choose(value > range.most, value, range.most)};
}

// Where a bound is zero, the first vertex there gives it its sign.
MDL_KERNEL double first_zero(const mdl_placement *placement, const mdl_mesh_data *data,
                             size_t axis) {
  double point[3] = {1, 1, 1};
  for (size_t i = 0; i < data->vertex_count && point[axis] != 0; i++) {
    mdl_finished_vertex(point, placement, data->vertices, i);
  }
  return point[axis];
}

MDL_KERNEL void find_bounds(const mdl_placement *placement, const mdl_mesh_data *data,
                            double lower[3], double upper[3]) {
  const lane_range empty = {mdl_lanes_all(INFINITY), mdl_lanes_all(-INFINITY)};
  lane_range ranges[3] = {empty, empty, empty};
  for (size_t i = 0; i < data->vertex_count; i += MDL_LANES) {
    const mdl_lanes3 point =
        finished_vertices(placement, data->vertices, mdl_lanes_from(i, data->vertex_count));
    ranges[0] = extend(ranges[0], point.x);
    ranges[1] = extend(ranges[1], point.y);
    ranges[2] = extend(ranges[2], point.z);
  }
  for (size_t axis = 0; axis < 3; axis++) {
    double least = INFINITY;
    double most = -INFINITY;
    for (size_t lane = 0; lane < MDL_LANES; lane++) {
      least = fmin(least, ranges[axis].least[lane]);
      most = fmax(most, ranges[axis].most[lane]);
    }
    lower[axis] = least == 0 ? first_zero(placement, data, axis) : least;
    upper[axis] = most == 0 ? first_zero(placement, data, axis) : most;
  }
}

// Normals pass through floats at each step, as in MuJoCo.
MDL_KERNEL void finish_normals(const mdl_placement *placement, bool inversely, const float *normals,
                               size_t count, float *out) {
  const double *scale = placement->scale;
  const mdl_lanes3 up = mdl_lanes_repeat((const double[3]){0, 0, 1});
  for (size_t i = 0; i < count; i += MDL_LANES) {
    const mdl_lane_indices which = mdl_lanes_from(i, count);
    mdl_lanes3 n = mdl_lanes_gather_floats(normals, which);
    if (placement->turned) {
      n = mdl_lanes_round3(turn_back(placement->ref_matrix, n));
    }
    n = mdl_lanes_round3(inversely ? (mdl_lanes3){n.x / scale[0], n.y / scale[1], n.z / scale[2]}
                                   : stretch(n, scale));
    const mdl_lanes square = mdl_lanes_float_square(n);
    const mdl_lanes factor = mdl_lanes_round(1 / mdl_lanes_round(mdl_lanes_sqrt(square)));
    n = mdl_lanes_choose3(square > MDL_MINVAL, mdl_lanes_round3(mdl_lanes_scale(n, factor)), up);
    mdl_lanes_scatter_floats(out, which, turn(placement->to_principal, n));
  }
}

#endif
