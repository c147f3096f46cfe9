// Arithmetic on two faces at once, in the vector registers that every 64-bit processor has. Each
// lane is rounded exactly as a scalar would be.
#ifndef MDL_ASSET_MESH_LANES_H
#define MDL_ASSET_MESH_LANES_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MDL_LANES = 2 };

#define MDL_LANE_FUNCTION static inline __attribute__((always_inline))

typedef double mdl_lanes __attribute__((vector_size(MDL_LANES * sizeof(double))));
typedef int64_t mdl_lane_mask __attribute__((vector_size(MDL_LANES * sizeof(int64_t))));

typedef struct mdl_lanes3 {
  mdl_lanes x;
  mdl_lanes y;
  mdl_lanes z;
} mdl_lanes3;

// The face for the second lane: the one after `face`, or if there is none, one without area.
MDL_LANE_FUNCTION const int32_t *mdl_lanes_next_face(const int32_t *face, bool exists,
                                                     int32_t spare[3]) {
  if (exists) {
    return face + 3;
  }
  spare[0] = spare[1] = spare[2] = face[0];
  return spare;
}

MDL_LANE_FUNCTION mdl_lanes3 mdl_lanes_pair(const double first[3], const double second[3]) {
  return (mdl_lanes3){{first[0], second[0]}, {first[1], second[1]}, {first[2], second[2]}};
}

MDL_LANE_FUNCTION mdl_lanes3 mdl_lanes_repeat(const double point[3]) {
  return mdl_lanes_pair(point, point);
}

MDL_LANE_FUNCTION mdl_lanes3 mdl_lanes_gather(const double *points, int32_t first, int32_t second) {
  return mdl_lanes_pair(points + 3 * (size_t)first, points + 3 * (size_t)second);
}

// `value`, or zero in the lanes where `condition` holds.
MDL_LANE_FUNCTION mdl_lanes mdl_lanes_unless(mdl_lane_mask condition, mdl_lanes value) {
  return (mdl_lanes)(~condition & (mdl_lane_mask)value);
}

MDL_LANE_FUNCTION mdl_lanes mdl_lanes_abs(mdl_lanes value) {
  return (mdl_lanes)((mdl_lane_mask)value & INT64_MAX);
}

MDL_LANE_FUNCTION mdl_lanes mdl_lanes_sqrt(mdl_lanes value) {
  return (mdl_lanes){sqrt(value[0]), sqrt(value[1])};
}

// Add the lanes one after the other.
MDL_LANE_FUNCTION double mdl_lanes_add_to(double sum, mdl_lanes terms) {
  return sum + terms[0] + terms[1];
}

MDL_LANE_FUNCTION mdl_lanes3 mdl_lanes_sub(mdl_lanes3 a, mdl_lanes3 b) {
  return (mdl_lanes3){a.x - b.x, a.y - b.y, a.z - b.z};
}

MDL_LANE_FUNCTION mdl_lanes3 mdl_lanes_divide(mdl_lanes3 a, mdl_lanes divisor) {
  return (mdl_lanes3){a.x / divisor, a.y / divisor, a.z / divisor};
}

MDL_LANE_FUNCTION mdl_lanes mdl_lanes_dot(mdl_lanes3 a, mdl_lanes3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

MDL_LANE_FUNCTION mdl_lanes3 mdl_lanes_cross(mdl_lanes3 a, mdl_lanes3 b) {
  return (mdl_lanes3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

#endif
