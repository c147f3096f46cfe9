// Builds surfaces, sharing the vertices of corners that agree in everything.
#include "export/surface.h"

#include "base/linalg.h"
#include "base/points.h"

// Bounds the search at a position where very many sharp edges meet.
enum { MOST_VARIANTS_SEARCHED = 12 };

static const double crease_cosine = 0.8;

// The vertices at one position form a chain. Links count from 1.
typedef struct variants {
  uint32_t *latest;   // for each position
  uint32_t *earlier;  // for each vertex from `base` on
  uint32_t base;
} variants;

void mdl_surface_free(mdl_surface *surface) {
  mdl_buffer_free(&surface->vertices);
  mdl_buffer_free(&surface->corners);
}

static void make_unit(double normal[3]) {
  const double length = mdl_norm3(normal);
  if (isnormal(length)) {
    mdl_scale3(normal, normal, 1 / length);
  } else {
    mdl_set3(normal, 0, 0, 1);
  }
}

void mdl_surface_add_vertex(mdl_surface *surface, const double position[3], const double normal[3],
                            double u, double v) {
  double unit[3];
  mdl_copy3(unit, normal);
  make_unit(unit);
  mdl_surface_vertex vertex = {.uv = {(float)u, (float)v}};
  mdl_narrow3(vertex.position, position);
  mdl_narrow3(vertex.normal, unit);
  mdl_buffer_bytes(&surface->vertices, &vertex, sizeof vertex);
}

void mdl_surface_add_triangle(mdl_surface *surface, uint32_t a, uint32_t b, uint32_t c) {
  mdl_buffer_bytes(&surface->corners, (const uint32_t[]){a, b, c}, 3 * sizeof a);
}

bool mdl_facets_smooth(mdl_facets *facets, mdl_arena *arena) {
  float *normals = MDL_NEW(arena, float, 3 * facets->position_count);
  if (!normals) {
    return false;
  }
  double normal[3];
  for (size_t face = 0; face < facets->face_count; face++) {
    mdl_face_area_normal(normal, facets->positions, facets->faces + 3 * face);
    for (size_t i = 0; i < 9; i++) {
      normals[3 * (size_t)facets->faces[3 * face + i / 3] + i % 3] += (float)normal[i % 3];
    }
  }
  for (size_t i = 0; i < facets->position_count; i++) {
    mdl_widen3(normal, normals, i);
    make_unit(normal);
    mdl_narrow3(normals + 3 * i, normal);
  }
  facets->normals = normals;
  facets->face_normals = facets->faces;
  return true;
}

static mdl_surface_vertex corner_vertex(const mdl_facets *facets, size_t corner,
                                        const double flat[3]) {
  const float *position = facets->positions + 3 * (size_t)facets->faces[corner];
  mdl_surface_vertex vertex = {.position = {position[0], position[1], position[2]},
                               .uv = {(1 + position[0]) / 2, (1 - position[1]) / 2}};
  double smooth[3] = {0};
  if (facets->normals) {
    mdl_widen3(smooth, facets->normals, (size_t)facets->face_normals[corner]);
    make_unit(smooth);
  }
  mdl_narrow3(vertex.normal, mdl_dot3(smooth, flat) >= crease_cosine ? smooth : flat);
  if (facets->uvs && facets->face_uvs[corner] >= 0) {
    memcpy(vertex.uv, facets->uvs + 2 * (size_t)facets->face_uvs[corner], sizeof vertex.uv);
  }
  return vertex;
}

static bool look_alike(const mdl_surface_vertex *a, const mdl_surface_vertex *b) {
  return a->normal[0] == b->normal[0] && a->normal[1] == b->normal[1] &&
         a->normal[2] == b->normal[2] && a->uv[0] == b->uv[0] && a->uv[1] == b->uv[1];
}

static uint32_t share_vertex(mdl_surface *surface, const variants *known, int32_t position,
                             const mdl_surface_vertex *vertex) {
  uint32_t link = known->latest[position];
  for (int i = 0; link && i < MOST_VARIANTS_SEARCHED; i++, link = known->earlier[link - 1]) {
    if (look_alike(mdl_surface_at(surface, known->base + link - 1), vertex)) {
      return known->base + link - 1;
    }
  }
  const uint32_t index = mdl_surface_size(surface);
  mdl_buffer_bytes(&surface->vertices, vertex, sizeof *vertex);
  if (!surface->vertices.failed) {
    known->earlier[index - known->base] = known->latest[position];
    known->latest[position] = index - known->base + 1;
  }
  return index;
}

void mdl_surface_add_facets(mdl_surface *surface, const mdl_facets *facets) {
  mdl_heap *heap = surface->vertices.heap;
  const variants known = {mdl_heap_array(heap, facets->position_count, sizeof(uint32_t)),
                          mdl_heap_raw(heap, facets->face_count, 3 * sizeof(uint32_t)),
                          mdl_surface_size(surface)};
  for (size_t face = 0; known.latest && known.earlier && face < facets->face_count; face++) {
    double flat[3];
    mdl_face_area_normal(flat, facets->positions, facets->faces + 3 * face);
    make_unit(flat);
    uint32_t corners[3];
    for (size_t i = 0; i < 3; i++) {
      const mdl_surface_vertex vertex = corner_vertex(facets, 3 * face + i, flat);
      corners[i] = share_vertex(surface, &known, facets->faces[3 * face + i], &vertex);
    }
    mdl_surface_add_triangle(surface, corners[0], corners[1], corners[2]);
  }
  mdl_heap_free(heap, known.latest);
  mdl_heap_free(heap, known.earlier);
}
