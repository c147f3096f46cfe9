// Meshing a distance function, one layer of grid cells at a time.
//
// A vertex lies on each grid edge whose ends differ in sign. On every face of a cell, segments
// join these vertices so as to cut off the inside corners; two cells agree on the face they share,
// so the surface is closed. Within a cell the segments form loops, which are filled with triangles.
#include "asset/isosurface.h"

#include "base/buffer.h"
#include "base/linalg.h"
#include "base/number.h"

enum {
  GRID_CELLS = 300,  // along the three axes together
  CORNERS = 8,
  EDGE_NAMES = 3 * CORNERS,  // an edge is named by its lower corner and its axis
  NO_EDGE = -1,
};

typedef struct sample {
  double distance;
  int32_t vertices[3];  // on the edges that lead up each axis from here
} sample;

typedef struct mesher {
  const mdl_distance_field *field;
  size_t counts[3];   // of samples
  sample *layers[2];  // of even and odd z
  mdl_buffer vertices;
  mdl_buffer faces;
} mesher;

static double coordinate(const mesher *m, size_t axis, double index) {
  const double *box = m->field->aabb;
  return box[axis] - box[3 + axis] + 2 * box[3 + axis] * index / (double)(m->counts[axis] - 1);
}

static sample *sample_at(const mesher *m, const size_t at[3]) {
  return &m->layers[at[2] % 2][at[1] * m->counts[0] + at[0]];
}

static sample *corner_at(const mesher *m, const size_t cell[3], unsigned corner) {
  const size_t at[3] = {cell[0] + (corner & 1), cell[1] + (corner >> 1 & 1), cell[2] + corner / 4};
  return sample_at(m, at);
}

// Put a vertex on the edge that arrives at `at` along `axis`, if the surface crosses it.
static void cross_edge(mesher *m, const size_t at[3], size_t axis) {
  size_t from[3] = {at[0], at[1], at[2]};
  from[axis]--;
  sample *start = sample_at(m, from);
  const double end = sample_at(m, at)->distance;
  if ((start->distance < 0) == (end < 0)) {
    return;
  }
  float vertex[3];
  for (size_t i = 0; i < 3; i++) {
    const double fraction = i == axis ? start->distance / (start->distance - end) : 0;
    vertex[i] = (float)coordinate(m, i, (double)from[i] + fraction);
  }
  start->vertices[axis] = (int32_t)(m->vertices.size / sizeof vertex);
  mdl_buffer_bytes(&m->vertices, vertex, sizeof vertex);
}

// The outermost samples never count as inside. False if the distance is not finite.
static bool take_sample(mesher *m, const size_t at[3], double point[3]) {
  bool outermost = false;
  for (size_t axis = 0; axis < 3; axis++) {
    point[axis] = coordinate(m, axis, (double)at[axis]);
    outermost = outermost || at[axis] == 0 || at[axis] == m->counts[axis] - 1;
  }
  const double distance = m->field->distance(m->field->user, point);
  if (!isfinite(distance)) {
    return false;
  }
  sample_at(m, at)->distance = outermost && distance < 0 ? 0 : distance;
  for (size_t axis = 0; axis < 3; axis++) {
    if (at[axis] > 0) {
      cross_edge(m, at, axis);
    }
  }
  return true;
}

static int edge_between(unsigned a, unsigned b) { return (int)(3 * (a & b) + (a ^ b) / 2); }

// Going anticlockwise round a face as seen from outside the cell, join each edge that enters the
// shape to the next that leaves it. `inside` has a bit for each corner.
static void join_on_face(unsigned inside, unsigned axis, bool upper, int next[EDGE_NAMES]) {
  const unsigned base = upper ? 1U << axis : 0;
  const unsigned u = 1U << (axis + (upper ? 1 : 2)) % 3;
  const unsigned v = 1U << (axis + (upper ? 2 : 1)) % 3;
  const unsigned ring[4] = {base, base | u, base | u | v, base | v};
  for (size_t i = 0; i < 4; i++) {
    size_t last = (i + 1) % 4;
    if (inside >> ring[i] & 1 || !(inside >> ring[last] & 1)) {
      continue;
    }
    const int entry = edge_between(ring[i], ring[last]);
    while (inside >> ring[(last + 1) % 4] & 1) {
      last = (last + 1) % 4;
    }
    next[entry] = edge_between(ring[last], ring[(last + 1) % 4]);
  }
}

// Fill the loop through `edge` with a fan of triangles, and take it out of `next`.
static void fill_loop(mesher *m, const size_t cell[3], int edge, int next[EDGE_NAMES]) {
  int32_t face[3] = {0, 0, 0};
  for (size_t count = 0; next[edge] != NO_EDGE; count++) {
    face[1] = face[2];
    face[count ? 2 : 0] = corner_at(m, cell, (unsigned)edge / 3)->vertices[edge % 3];
    if (count >= 2) {
      mdl_buffer_bytes(&m->faces, face, sizeof face);
    }
    const int following = next[edge];
    next[edge] = NO_EDGE;
    edge = following;
  }
}

static void mesh_cell(mesher *m, const size_t cell[3]) {
  unsigned inside = 0;
  for (unsigned corner = 0; corner < CORNERS; corner++) {
    inside |= (unsigned)(corner_at(m, cell, corner)->distance < 0) << corner;
  }
  if (inside == 0 || inside == (1U << CORNERS) - 1) {
    return;
  }
  int next[EDGE_NAMES];
  for (int edge = 0; edge < EDGE_NAMES; edge++) {
    next[edge] = NO_EDGE;
  }
  for (unsigned axis = 0; axis < 3; axis++) {
    join_on_face(inside, axis, false, next);
    join_on_face(inside, axis, true, next);
  }
  for (int edge = 0; edge < EDGE_NAMES; edge++) {
    fill_loop(m, cell, edge, next);
  }
}

// Each sample completes the cell below and behind it.
static bool sweep(const mdl_context *context, mdl_mesh_label label, mesher *m) {
  for (size_t z = 0; z < m->counts[2]; z++) {
    for (size_t y = 0; y < m->counts[1]; y++) {
      for (size_t x = 0; x < m->counts[0]; x++) {
        double point[3];
        if (!take_sample(m, (const size_t[3]){x, y, z}, point)) {
          return mdl_report(context->diags, MDL_E_PLUGIN, label.loc,
                            "the distance to mesh '%s' is not finite at %s %s %s", label.name,
                            mdl_show(point[0]).text, mdl_show(point[1]).text,
                            mdl_show(point[2]).text);
        }
        if (x > 0 && y > 0 && z > 0) {
          mesh_cell(m, (const size_t[3]){x - 1, y - 1, z - 1});
        }
      }
    }
  }
  if (m->vertices.failed || m->faces.failed) {
    return false;
  }
  return m->faces.size > 0 ||
         mdl_report(context->diags, MDL_E_PLUGIN, label.loc,
                    "mesh '%s' is empty: no sample in its bounding box lies inside the shape",
                    label.name);
}

static bool choose_grid(const double aabb[6], size_t counts[3]) {
  const double density = GRID_CELLS / (aabb[3] + aabb[4] + aabb[5]);
  for (size_t axis = 0; axis < 3; axis++) {
    const double half = aabb[3 + axis];
    if (!(half > 0 && isfinite(density) && isfinite((float)(fabs(aabb[axis]) + half)))) {
      return false;
    }
    // Two cells are the fewest that have a sample between them.
    counts[axis] = (size_t)fmin(fmax(density * half, 2), GRID_CELLS) + 1;
  }
  return true;
}

bool mdl_isosurface(const mdl_context *context, mdl_mesh_label label,
                    const mdl_distance_field *field, mdl_mesh_data *mesh) {
  mesher m = {.field = field, .vertices.heap = context->heap, .faces.heap = context->heap};
  if (!choose_grid(field->aabb, m.counts)) {
    return mdl_report(context->diags, MDL_E_PLUGIN, label.loc,
                      "the bounding box of mesh '%s' is not finite with positive sizes",
                      label.name);
  }
  const size_t layer_size = m.counts[0] * m.counts[1];
  sample *samples = mdl_heap_array(context->heap, 2 * layer_size, sizeof *samples);
  if (!samples) {
    return false;
  }
  m.layers[0] = samples;
  m.layers[1] = samples + layer_size;
  const bool ok = sweep(context, label, &m);
  mdl_heap_free(context->heap, samples);
  if (!ok) {
    mdl_buffer_free(&m.vertices);
    mdl_buffer_free(&m.faces);
    return false;
  }
  *mesh = (mdl_mesh_data){.vertex_count = m.vertices.size / sizeof(float[3]),
                          .face_count = m.faces.size / sizeof(int32_t[3]),
                          .vertices = (const float *)m.vertices.data,
                          .faces = (const int32_t *)m.faces.data,
                          .owned = {m.vertices.data, m.faces.data}};
  return true;
}
