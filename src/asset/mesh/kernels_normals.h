// Sums are rounded to floats at each step, as in MuJoCo: where nearly all faces are left out, the
// normal is what that rounding leaves.
#ifndef MDL_ASSET_MESH_KERNELS_NORMALS_H
#define MDL_ASSET_MESH_KERNELS_NORMALS_H

#include "asset/mesh/lanes.h"
#include "asset/mesh/normals.h"
#include "base/linalg.h"

// Square roots and divisions overlap best in a loop of their own, over this many faces. Their
// corners, at four bits for each face, fill some words.
enum { NORMAL_BATCH = 64, FACES_PER_WORD = 16, BITS_PER_FACE = 4 };

// A vector and a lane of padding.
typedef float normal_sum __attribute__((vector_size(4 * sizeof(float))));
typedef double normal_term __attribute__((vector_size(4 * sizeof(double))));

// Both are zero for a face without area.
typedef struct face_normals {
  mdl_lanes3 directions[NORMAL_BATCH / MDL_LANES];
  normal_term weighted[NORMAL_BATCH];  // by twice the area
} face_normals;

// As mdl_normalize.
MDL_LANE_FUNCTION mdl_lanes3 normalize_lanes(mdl_lanes3 vector, mdl_lanes *length) {
  const mdl_lanes square = mdl_lanes_dot(vector, vector);
  const mdl_lanes root = mdl_lanes_sqrt(square);
  const mdl_lane_mask divides = ~(square < MDL_EPS) & (mdl_lanes_abs(root - 1) > MDL_EPS);
  *length = mdl_lanes_unless(square < MDL_EPS, root);
  return mdl_lanes_divide(vector, mdl_lanes_choose(divides, root, mdl_lanes_all(1)));
}

// The normals of the faces from `first` on; returns how many.
MDL_KERNEL size_t load_normals(const mdl_mesh_data *data, bool single, size_t first,
                               face_normals *batch) {
  const size_t rest = data->face_count - first;
  const size_t count = rest < NORMAL_BATCH ? rest : NORMAL_BATCH;
  for (size_t i = 0; i < count; i += MDL_LANES) {
    int32_t spare[3 * MDL_LANES];
    const int32_t *faces = mdl_lanes_faces(data->faces, first + i, data->face_count, spare);
    const mdl_lanes3 a = mdl_lanes_gather_floats(data->vertices, mdl_lanes_corner(faces, 0));
    const mdl_lanes3 to_b =
        mdl_lanes_sub(mdl_lanes_gather_floats(data->vertices, mdl_lanes_corner(faces, 1)), a);
    const mdl_lanes3 to_c =
        mdl_lanes_sub(mdl_lanes_gather_floats(data->vertices, mdl_lanes_corner(faces, 2)), a);
    batch->directions[i / MDL_LANES] =
        single ? mdl_lanes_cross(mdl_lanes_round3(to_b), mdl_lanes_round3(to_c))
               : mdl_lanes_cross(to_b, to_c);
  }
  for (size_t i = 0; i < count; i += MDL_LANES) {
    mdl_lanes3 *direction = &batch->directions[i / MDL_LANES];
    mdl_lanes length;
    const mdl_lanes3 unit = normalize_lanes(*direction, &length);
    *direction = mdl_lanes_choose3(length == 0, mdl_lanes_repeat((const double[3]){0}), unit);
    const mdl_lanes3 weighted = mdl_lanes_scale(*direction, length);
#pragma GCC unroll 4
    for (size_t lane = 0; lane < MDL_LANES; lane++) {
      batch->weighted[i + lane] =
          (normal_term){weighted.x[lane], weighted.y[lane], weighted.z[lane], 0};
    }
  }
  return count;
}

MDL_LANE_FUNCTION void accumulate(normal_sum *sum, const normal_term *term) {
  const normal_sum old = *sum;
  *sum = __builtin_convertvector((normal_term){old[0], old[1], old[2], old[3]} + *term, normal_sum);
}

MDL_KERNEL void sum_faces(const mdl_mesh_data *data, bool single, normal_sum *sums) {
  for (size_t first = 0; first < data->face_count; first += NORMAL_BATCH) {
    face_normals batch;
    const size_t count = load_normals(data, single, first, &batch);
    const int32_t *face = data->faces + 3 * first;
    for (size_t i = 0; i < count; i++, face += 3) {
      accumulate(&sums[face[0]], &batch.weighted[i]);
      accumulate(&sums[face[1]], &batch.weighted[i]);
      accumulate(&sums[face[2]], &batch.weighted[i]);
    }
  }
}

// A bit for each corner at which a face turns far from the vertex's mean, for the faces of one
// word. `first` counts from the start of the batch, whose faces are `faces`.
MDL_LANE_FUNCTION uint64_t find_creases(const int32_t *faces, size_t first, size_t count,
                                        const face_normals *batch, const double *means) {
  const double crease_cosine = 0.8;
#define MDL_VALUE(lane) ((int64_t)1 << BITS_PER_FACE * (lane))
  mdl_lane_mask bits = MDL_EACH_LANE(MDL_VALUE);
#undef MDL_VALUE
  mdl_lane_mask creases = {0};
  const size_t end = first + FACES_PER_WORD < count ? first + FACES_PER_WORD : count;
  for (size_t i = first; i < end; i += MDL_LANES, bits <<= BITS_PER_FACE * MDL_LANES) {
    int32_t spare[3 * MDL_LANES];
    const int32_t *some = mdl_lanes_faces(faces, i, count, spare);
#pragma GCC unroll 3
    for (int corner = 0; corner < 3; corner++) {
      const mdl_lanes3 mean = mdl_lanes_gather(means, mdl_lanes_corner(some, (size_t)corner));
      creases |=
          (mdl_lanes_dot(batch->directions[i / MDL_LANES], mean) < crease_cosine) & bits << corner;
    }
  }
  uint64_t word = 0;
  for (size_t lane = 0; lane < MDL_LANES; lane++) {
    word |= (uint64_t)creases[lane];
  }
  return word & UINT64_MAX >> BITS_PER_FACE * (first + FACES_PER_WORD - end);
}

MDL_KERNEL void sum_creases(const mdl_mesh_data *data, bool single, const double *means,
                            normal_sum *sums) {
  for (size_t first = 0; first < data->face_count; first += NORMAL_BATCH) {
    face_normals batch;
    const size_t count = load_normals(data, single, first, &batch);
    const int32_t *faces = data->faces + 3 * first;
    for (size_t i = 0; i < count; i += FACES_PER_WORD) {
      for (uint64_t word = find_creases(faces, i, count, &batch, means); word; word &= word - 1) {
        const size_t bit = (size_t)__builtin_ctzll(word);
        const size_t face = i + bit / BITS_PER_FACE;
        accumulate(&sums[faces[3 * face + bit % BITS_PER_FACE]], &batch.weighted[face]);
      }
    }
  }
}

// `sums` has zeros.
MDL_KERNEL void leave_out_creases(const mdl_mesh_data *data, bool single, double *means,
                                  normal_sum *sums, float *normals) {
  for (size_t i = 0; i < data->vertex_count; i += MDL_LANES) {
    const mdl_lane_indices which = mdl_lanes_from(i, data->vertex_count);
    mdl_lanes length;
    mdl_lanes_scatter(means, which,
                      normalize_lanes(mdl_lanes_gather_floats(normals, which), &length));
  }
  sum_creases(data, single, means, sums);
  for (size_t i = 0; i < data->vertex_count; i++) {
    normals[3 * i] -= sums[i][0];
    normals[3 * i + 1] -= sums[i][1];
    normals[3 * i + 2] -= sums[i][2];
  }
}

MDL_KERNEL void to_unit_length(float *normals, size_t count, bool reversed) {
  const mdl_lanes3 up = mdl_lanes_repeat((const double[3]){0, 0, 1});
  for (size_t i = 0; i < count; i += MDL_LANES) {
    const mdl_lane_indices which = mdl_lanes_from(i, count);
    const mdl_lanes3 sum = mdl_lanes_gather_floats(normals, which);
    const mdl_lanes length = mdl_lanes_round(mdl_lanes_sqrt(mdl_lanes_float_square(sum)));
    const mdl_lanes3 unit = mdl_lanes_divide(sum, reversed ? -length : length);
    mdl_lanes_scatter_floats(normals, which, mdl_lanes_choose3(length > MDL_MINVAL, unit, up));
  }
}

MDL_KERNEL bool vertex_normals(mdl_heap *heap, const mdl_mesh_data *data, mdl_normal_style style,
                               float *normals) {
  const size_t count = data->vertex_count;
  normal_sum *sums =
      mdl_heap_raw(heap, count, sizeof *sums + (style.smooth ? 0 : 3 * sizeof(double)));
  if (!sums) {
    return false;
  }
  memset(sums, 0, count * sizeof *sums);
  sum_faces(data, style.single, sums);
  for (size_t i = 0; i < count; i++) {
    memcpy(normals + 3 * i, &sums[i], 3 * sizeof *normals);
    sums[i] = (normal_sum){0};
  }
  if (!style.smooth) {
    leave_out_creases(data, style.single, (double *)(sums + count), sums, normals);
  }
  to_unit_length(normals, count, style.reversed);
  mdl_heap_free(heap, sums);
  return true;
}

#endif
