// Sums are rounded to floats at each step, as in MuJoCo: where nearly all faces are left out, the
// normal is what that rounding leaves.
#include "asset/mesh/normals.h"

#include "base/points.h"

static const double crease_cosine = 0.8;

typedef struct crease_state {
  double direction[3];  // of the sum over all faces
  float left_out[3];
} crease_state;

// Square roots and divisions overlap best in a loop of their own, over this many faces.
enum { BATCH = 128 };

// Both are zero for a face without area.
typedef struct face_normal {
  double direction[3];
  double length;  // twice the area
} face_normal;

static void area_normal_single(double out[3], const float *vertices, const int32_t face[3]) {
  double sides[2][3];
  for (size_t k = 0; k < 3; k++) {
    const float origin = vertices[3 * (size_t)face[0] + k];
    sides[0][k] = vertices[3 * (size_t)face[1] + k] - origin;
    sides[1][k] = vertices[3 * (size_t)face[2] + k] - origin;
  }
  mdl_cross3(out, sides[0], sides[1]);
}

// The normals of the faces from `first` on; returns how many.
static size_t load_batch(const mdl_mesh_data *data, bool single, size_t first,
                         face_normal batch[BATCH]) {
  const size_t count = data->face_count - first < BATCH ? data->face_count - first : BATCH;
  for (size_t i = 0; i < count; i++) {
    const int32_t *face = data->faces + 3 * (first + i);
    if (single) {
      area_normal_single(batch[i].direction, data->vertices, face);
    } else {
      mdl_face_area_normal(batch[i].direction, data->vertices, face);
    }
  }
  for (face_normal *n = batch; n < batch + count; n++) {
    const double square = mdl_dot3(n->direction, n->direction);
    n->length = sqrt(square);
    if (square < MDL_EPS) {
      *n = (face_normal){0};
    } else if (fabs(n->length - 1) > MDL_EPS) {
      mdl_divide3(n->direction, n->direction, n->length);
    }
  }
  return count;
}

static inline void accumulate(float sum[3], const double term[3]) {
  sum[0] = (float)(sum[0] + term[0]);
  sum[1] = (float)(sum[1] + term[1]);
  sum[2] = (float)(sum[2] + term[2]);
}

static void sum_faces(const mdl_mesh_data *data, bool single, float *normals) {
  memset(normals, 0, 3 * data->vertex_count * sizeof *normals);
  for (size_t first = 0; first < data->face_count; first += BATCH) {
    face_normal batch[BATCH];
    const size_t count = load_batch(data, single, first, batch);
    for (size_t i = 0; i < count; i++) {
      const int32_t *face = data->faces + 3 * (first + i);
      double weighted[3];
      mdl_scale3(weighted, batch[i].direction, batch[i].length);
      accumulate(normals + 3 * (size_t)face[0], weighted);
      accumulate(normals + 3 * (size_t)face[1], weighted);
      accumulate(normals + 3 * (size_t)face[2], weighted);
    }
  }
}

// Adding zero for the other faces is faster than a branch that cannot be predicted.
static inline void note_crease(crease_state *state, const face_normal *normal) {
  const bool sharp = mdl_dot3(normal->direction, state->direction) < crease_cosine;
  double weighted[3];
  mdl_scale3(weighted, normal->direction, normal->length * sharp);
  accumulate(state->left_out, weighted);
}

static void leave_out_creases(const mdl_mesh_data *data, bool single, crease_state *states,
                              float *normals) {
  for (size_t i = 0; i < data->vertex_count; i++) {
    states[i] = (crease_state){0};
    mdl_widen3(states[i].direction, normals, i);
    mdl_normalize(states[i].direction, 3);
  }
  for (size_t first = 0; first < data->face_count; first += BATCH) {
    face_normal batch[BATCH];
    const size_t count = load_batch(data, single, first, batch);
    for (size_t i = 0; i < count; i++) {
      const int32_t *face = data->faces + 3 * (first + i);
      note_crease(&states[face[0]], &batch[i]);
      note_crease(&states[face[1]], &batch[i]);
      note_crease(&states[face[2]], &batch[i]);
    }
  }
  for (size_t i = 0; i < data->vertex_count; i++) {
    for (size_t k = 0; k < 3; k++) {
      normals[3 * i + k] -= states[i].left_out[k];
    }
  }
}

bool mdl_vertex_normals(mdl_heap *heap, const mdl_mesh_data *data, mdl_normal_style style,
                        float *normals) {
  sum_faces(data, style.single, normals);
  if (!style.smooth) {
    crease_state *states = mdl_heap_raw(heap, data->vertex_count, sizeof *states);
    if (!states) {
      return false;
    }
    leave_out_creases(data, style.single, states, normals);
    mdl_heap_free(heap, states);
  }
  for (float *n = normals; n < normals + 3 * data->vertex_count; n += 3) {
    const float length = sqrtf(n[0] * n[0] + n[1] * n[1] + n[2] * n[2]);
    const bool usable = length > MDL_MINVAL;
    const float divisor = style.reversed ? -length : length;
    n[0] = usable ? n[0] / divisor : 0;
    n[1] = usable ? n[1] / divisor : 0;
    n[2] = usable ? n[2] / divisor : 1;
  }
  return true;
}
