// Meshing a distance function, one layer of grid cells at a time.
//
// This is marching cubes: a vertex lies on each grid edge whose ends differ in sign, and the signs
// at the corners of a cell pick its triangles.
#include "asset/isosurface.h"

#include <float.h>

#include "asset/isosurface_cases.h"
#include "base/buffer.h"
#include "base/linalg.h"
#include "base/number.h"
#include "base/points.h"

enum {
  GRID_CELLS = 300,  // along the three axes together
  CORNERS = 8,
};

typedef struct sample {
  float distance;       // as in MuJoCo, whose rounding shows in the normals of small faces
  int32_t vertices[3];  // on the edges that lead up each axis from here
} sample;

typedef struct mesher {
  const mdl_distance_field *field;
  size_t counts[3];   // of samples
  sample *layers[2];  // of even and odd z
  mdl_buffer vertices;
  mdl_buffer places;  // of the vertices in the grid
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
  const float end = sample_at(m, at)->distance;
  if ((start->distance < 0) == (end < 0)) {
    return;
  }
  float vertex[3];
  float place[3];
  for (size_t i = 0; i < 3; i++) {
    const float fraction = i == axis ? start->distance / (start->distance - end) : 0;
    place[i] = (float)from[i] + fraction;
    vertex[i] = (float)coordinate(m, i, place[i]);
  }
  start->vertices[axis] = (int32_t)(m->vertices.size / sizeof vertex);
  mdl_buffer_bytes(&m->vertices, vertex, sizeof vertex);
  mdl_buffer_bytes(&m->places, place, sizeof place);
}

// The outermost samples never count as inside. False if the distance is not finite.
static bool take_sample(mesher *m, const size_t at[3], double point[3]) {
  bool outermost = false;
  for (size_t axis = 0; axis < 3; axis++) {
    point[axis] = coordinate(m, axis, (double)at[axis]);
    outermost = outermost || at[axis] == 0 || at[axis] == m->counts[axis] - 1;
  }
  const double distance = m->field->distance(m->field->user, point);
  if (!(fabs(distance) <= FLT_MAX)) {
    return false;
  }
  sample_at(m, at)->distance = outermost && distance < 0 ? 0 : (float)distance;
  for (size_t axis = 0; axis < 3; axis++) {
    if (at[axis] > 0) {
      cross_edge(m, at, axis);
    }
  }
  return true;
}

static int32_t vertex_on(const mesher *m, const size_t cell[3], char edge) {
  static const uint8_t lower_corners[3][4] = {{0, 2, 4, 6}, {0, 1, 4, 5}, {0, 1, 2, 3}};
  const int axis = (edge - 'a') / 4;
  return corner_at(m, cell, lower_corners[axis][(edge - 'a') % 4])->vertices[axis];
}

static void mesh_cell(mesher *m, const size_t cell[3]) {
  unsigned inside = 0;
  for (unsigned corner = 0; corner < CORNERS; corner++) {
    inside |= (unsigned)(corner_at(m, cell, corner)->distance < 0) << corner;
  }
  for (const char *edge = mdl_cell_triangles[inside]; *edge; edge++) {
    const int32_t vertex = vertex_on(m, cell, *edge);
    mdl_buffer_bytes(&m->faces, &vertex, sizeof vertex);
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
  if (m->vertices.failed || m->places.failed || m->faces.failed) {
    return false;
  }
  return m->faces.size > 0 ||
         mdl_report(context->diags, MDL_E_PLUGIN, label.loc,
                    "mesh '%s' is empty: no sample in its bounding box lies inside the shape",
                    label.name);
}

// As in MuJoCo, normals are those of the surface in the grid's units, whose cells are not quite
// cubes. They are sums over the faces by area, and are scaled to unit length later.
static bool add_normals(mdl_heap *heap, const mesher *m, mdl_mesh_data *mesh) {
  float *normals =
      mdl_mesh_data_own(mesh, mdl_heap_array(heap, mesh->vertex_count, sizeof(float[3])));
  const float *places = (const float *)m->places.data;
  for (size_t i = 0; normals && places && i < mesh->face_count; i++) {
    const int32_t *face = mesh->faces + 3 * i;
    double normal[3];
    mdl_face_area_normal(normal, places, face);
    for (size_t k = 0; k < 9; k++) {
      normals[3 * (size_t)face[k / 3] + k % 3] += (float)normal[k % 3];
    }
  }
  mesh->normals = normals;
  mesh->normal_count = mesh->vertex_count;
  return normals != NULL;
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
  mesher m = {.field = field,
              .vertices.heap = context->heap,
              .places.heap = context->heap,
              .faces.heap = context->heap};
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
  bool ok = sweep(context, label, &m);
  mdl_heap_free(context->heap, samples);
  *mesh = (mdl_mesh_data){.vertex_count = m.vertices.size / sizeof(float[3]),
                          .face_count = m.faces.size / sizeof(int32_t[3]),
                          .vertices = (const float *)m.vertices.data,
                          .faces = (const int32_t *)m.faces.data,
                          .owned = {m.vertices.data, m.faces.data}};
  ok = ok && add_normals(context->heap, &m, mesh);
  mdl_buffer_free(&m.places);
  if (!ok) {
    mdl_mesh_data_free(context->heap, mesh);
  }
  return ok;
}
