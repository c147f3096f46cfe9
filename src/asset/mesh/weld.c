// Welding through an open-addressed table of vertex indices.
#include "asset/mesh/weld.h"

#include <string.h>

enum { MIN_TABLE_BITS = 6, WORD_BITS = 32 };

// Multiplying by it spreads each bit over all higher ones, so a slot comes from the top bits.
static const uint64_t spreader = 0xD6E8FEB86659FD93U;

typedef struct vertex_bits {
  uint32_t x;
  uint32_t y;
  uint32_t z;
} vertex_bits;

typedef struct welder {
  mdl_heap *heap;
  vertex_bits *vertices;
  size_t count;
  size_t capacity;  // a quarter of the table, which keeps probes short
  uint32_t *table;  // an index plus one, or zero
  unsigned table_bits;
} welder;

static inline uint32_t *find_slot(const welder *w, vertex_bits vertex) {
  const uint64_t mixed = ((uint64_t)vertex.y << WORD_BITS | vertex.x) * spreader + vertex.z;
  const size_t mask = ((size_t)1 << w->table_bits) - 1;
  size_t slot = (mixed ^ mixed >> WORD_BITS) * spreader >> (2 * WORD_BITS - w->table_bits);
  while (w->table[slot] && memcmp(&w->vertices[w->table[slot] - 1], &vertex, sizeof vertex) != 0) {
    slot = (slot + 1) & mask;
  }
  return &w->table[slot];
}

static bool make_room(welder *w, size_t wanted) {
  w->table_bits = MIN_TABLE_BITS;
  while (((size_t)1 << w->table_bits) / 4 < wanted) {
    w->table_bits++;
  }
  w->capacity = ((size_t)1 << w->table_bits) / 4;
  mdl_heap_free(w->heap, w->table);
  w->table = mdl_heap_raw(w->heap, 4 * w->capacity, sizeof *w->table);
  vertex_bits *vertices =
      w->table ? mdl_heap_resize(w->heap, w->vertices, w->capacity, sizeof *vertices) : NULL;
  if (!vertices) {
    return false;
  }
  w->vertices = vertices;
  // Fresh pages that are read before they are written would fault twice.
  memset(w->table, 0, 4 * w->capacity * sizeof *w->table);
  for (size_t i = 0; i < w->count; i++) {
    *find_slot(w, vertices[i]) = (uint32_t)i + 1;
  }
  return true;
}

static inline bool add_vertex(welder *w, const void *bytes, int32_t *index) {
  if (w->count == w->capacity && !make_room(w, 2 * w->capacity)) {
    return false;
  }
  vertex_bits vertex;
  memcpy(&vertex, bytes, sizeof vertex);
  uint32_t *slot = find_slot(w, vertex);
  if (!*slot) {
    memcpy(&w->vertices[w->count++], &vertex, sizeof vertex);
    *slot = (uint32_t)w->count;
  }
  *index = (int32_t)(*slot - 1);
  return true;
}

static void hand_over(welder *w, mdl_mesh_data *data) {
  mdl_heap_free(w->heap, w->table);
  data->vertices = mdl_mesh_data_own(data, w->vertices);
  data->vertex_count = w->count;
}

bool mdl_weld_soup(mdl_heap *heap, mdl_triangle_soup soup, mdl_mesh_data *data) {
  int32_t *faces = mdl_mesh_data_own(data, mdl_heap_raw(heap, soup.count, 3 * sizeof *faces));
  welder w = {.heap = heap};
  // A closed surface has half as many vertices as faces.
  bool ok = faces && make_room(&w, soup.count / 2 + soup.count / 32);
  for (size_t i = 0; ok && i < soup.count; i++) {
    const char *corners = soup.first + i * soup.stride;
    for (size_t k = 0; ok && k < 3; k++) {
      ok = add_vertex(&w, corners + k * sizeof(vertex_bits), &faces[3 * i + k]);
    }
  }
  hand_over(&w, data);
  data->faces = faces;
  data->face_count = soup.count;
  return ok;
}

bool mdl_mesh_weld(mdl_heap *heap, const mdl_mesh_data *data, mdl_mesh_data *welded) {
  *welded = mdl_mesh_data_view(data);
  int32_t *faces = mdl_heap_raw(heap, data->face_count, 3 * sizeof *faces);
  int32_t *renumbered = mdl_heap_raw(heap, data->vertex_count, sizeof *renumbered);
  welder w = {.heap = heap};
  bool ok = faces && renumbered && make_room(&w, data->vertex_count);
  for (size_t i = 0; ok && i < data->vertex_count; i++) {
    // Adding zero gives both zeros the same bits.
    const float *given = data->vertices + 3 * i;
    const float vertex[3] = {given[0] + 0.0F, given[1] + 0.0F, given[2] + 0.0F};
    ok = add_vertex(&w, vertex, &renumbered[i]);
  }
  for (size_t i = 0; ok && i < 3 * data->face_count; i++) {
    faces[i] = renumbered[data->faces[i]];
  }
  mdl_heap_free(heap, renumbered);
  hand_over(&w, welded);
  welded->faces = mdl_mesh_data_own(welded, faces);
  if (!ok) {
    mdl_mesh_data_free(heap, welded);
  }
  return ok;
}
