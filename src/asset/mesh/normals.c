// Sums are rounded to floats at each step, as in MuJoCo: where nearly all faces are left out, the
// normal is what that rounding leaves.
#include "asset/mesh/normals.h"

#include "asset/mesh/points.h"

static const double crease_cosine = 0.8;

typedef struct crease_state {
  double direction[3];  // of the sum over all faces
  float left_out[3];
} crease_state;

// A face's direction, and that scaled back to twice its area. False for a face without area.
static inline bool face_normal(const mdl_mesh_data *data, const int32_t face[3],
                               double direction[3], double weighted[3]) {
  mdl_face_area_normal(direction, data->vertices, face);
  const double square = mdl_dot3(direction, direction);
  if (square < MDL_EPS) {
    return false;
  }
  const double length = sqrt(square);
  if (fabs(length - 1) > MDL_EPS) {
    mdl_divide3(direction, direction, length);
  }
  mdl_scale3(weighted, direction, length);
  return true;
}

static inline void accumulate(float sum[3], const double term[3]) {
  sum[0] = (float)(sum[0] + term[0]);
  sum[1] = (float)(sum[1] + term[1]);
  sum[2] = (float)(sum[2] + term[2]);
}

static void sum_faces(const mdl_mesh_data *data, float *normals) {
  memset(normals, 0, 3 * data->vertex_count * sizeof *normals);
  for (size_t i = 0; i < data->face_count; i++) {
    const int32_t *face = data->faces + 3 * i;
    double direction[3];
    double weighted[3];
    if (face_normal(data, face, direction, weighted)) {
      accumulate(normals + 3 * (size_t)face[0], weighted);
      accumulate(normals + 3 * (size_t)face[1], weighted);
      accumulate(normals + 3 * (size_t)face[2], weighted);
    }
  }
}

static void leave_out_creases(const mdl_mesh_data *data, crease_state *states, float *normals) {
  for (size_t i = 0; i < data->vertex_count; i++) {
    states[i] = (crease_state){0};
    mdl_widen3(states[i].direction, normals, i);
    mdl_normalize(states[i].direction, 3);
  }
  for (size_t i = 0; i < data->face_count; i++) {
    const int32_t *face = data->faces + 3 * i;
    double direction[3];
    double weighted[3];
    if (!face_normal(data, face, direction, weighted)) {
      continue;
    }
    for (size_t corner = 0; corner < 3; corner++) {
      crease_state *state = &states[face[corner]];
      if (mdl_dot3(direction, state->direction) < crease_cosine) {
        accumulate(state->left_out, weighted);
      }
    }
  }
  for (size_t i = 0; i < data->vertex_count; i++) {
    for (size_t k = 0; k < 3; k++) {
      normals[3 * i + k] -= states[i].left_out[k];
    }
  }
}

bool mdl_vertex_normals(mdl_heap *heap, const mdl_mesh_data *data, bool smooth, float *normals) {
  sum_faces(data, normals);
  if (!smooth) {
    crease_state *states = mdl_heap_raw(heap, data->vertex_count, sizeof *states);
    if (!states) {
      return false;
    }
    leave_out_creases(data, states, normals);
    mdl_heap_free(heap, states);
  }
  for (float *n = normals; n < normals + 3 * data->vertex_count; n += 3) {
    const float length = sqrtf(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
    const bool usable = length > MDL_MINVAL;
    n[0] = usable ? n[0] / length : 0;
    n[1] = usable ? n[1] / length : 0;
    n[2] = usable ? n[2] / length : 1;
  }
  return true;
}
