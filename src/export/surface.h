// Triangles with a position, a normal and texture coordinates at each vertex.
#ifndef MDL_EXPORT_SURFACE_H
#define MDL_EXPORT_SURFACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/buffer.h"

typedef struct mdl_surface_vertex {
  float position[3];
  float normal[3];
  float uv[2];
} mdl_surface_vertex;

// Like a buffer, it ignores what is added after a refused allocation. The heap has the fault.
typedef struct mdl_surface {
  mdl_buffer vertices;  // of mdl_surface_vertex
  mdl_buffer corners;   // of uint32_t, three to a triangle, counter-clockwise from outside
} mdl_surface;

static inline mdl_surface mdl_surface_empty(mdl_heap *heap) {
  return (mdl_surface){{.heap = heap}, {.heap = heap}};
}

static inline uint32_t mdl_surface_size(const mdl_surface *surface) {
  return (uint32_t)(surface->vertices.size / sizeof(mdl_surface_vertex));
}

static inline mdl_surface_vertex *mdl_surface_at(const mdl_surface *surface, size_t index) {
  return (mdl_surface_vertex *)surface->vertices.data + index;
}

void mdl_surface_free(mdl_surface *surface);

// `normal` may have any length.
void mdl_surface_add_vertex(mdl_surface *surface, const double position[3], const double normal[3],
                            double u, double v);
void mdl_surface_add_triangle(mdl_surface *surface, uint32_t a, uint32_t b, uint32_t c);

// Fill in four floats for each vertex, as glTF's TANGENT has them: a unit vector, and -1 if the
// texture is mirrored there or else 1.
void mdl_surface_tangents(const mdl_surface *surface, float *tangents);

// Triangles whose corners index three arrays, as a model stores them.
typedef struct mdl_facets {
  const float *positions;
  size_t position_count;
  const int32_t *faces;
  size_t face_count;
  const float *normals;  // NULL for flat shading
  const int32_t *face_normals;
  const float *uvs;  // NULL to project the unit square onto x and y from -1 to 1
  const int32_t *face_uvs;
} mdl_facets;

// Give `facets` a normal at each position: the mean of its faces', by area.
bool mdl_facets_smooth(mdl_facets *facets, mdl_arena *arena);

// A corner whose normal is far from its face's takes the face's, which keeps edges sharp.
void mdl_surface_add_facets(mdl_surface *surface, const mdl_facets *facets);

#endif
