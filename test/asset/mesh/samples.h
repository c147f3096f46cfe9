// Mesh files made from numbers that are exact in binary, and shorthand for the mesh tests.
#ifndef MDL_TEST_ASSET_MESH_SAMPLES_H
#define MDL_TEST_ASSET_MESH_SAMPLES_H

#include "asset/mesh/mesh.h"
#include "base/buffer.h"
#include "support/env.h"

enum { MAX_OUTLINE = 6 };

// An anticlockwise outline, all of which its first corner sees, raised from z = 0 to `height`.
typedef struct prism {
  int32_t corners;
  float outline[MAX_OUTLINE][2];
  float height;
} prism;

// 1/8 by 1/4 by 1/2, with a corner at the origin.
extern const prism block;

// Three squares of side 1/8 in an L, 1/16 high.
extern const prism bracket;

typedef enum sample_format {
  SAMPLE_STL,  // binary, though its header starts with "solid"
  SAMPLE_TEXT_STL,
  SAMPLE_OBJ,  // polygons, with normals, texture coordinates and negative indices
  SAMPLE_MSH,
  SAMPLE_FORMATS,
} sample_format;

// The caller frees the buffer.
mdl_buffer sample_file(mdl_heap *heap, const prism *shape, sample_format format);

mdl_mesh_format sample_decoder(sample_format format);

// Fails the test if decoding does.
mdl_mesh_data sample_data(test_env *env, const prism *shape, sample_format format);

static const mdl_mesh_label sample_label = {.name = "sample"};

// No scaling, reference pose or limit.
mdl_mesh_params plain_params(mdl_mesh_inertia inertia);

typedef struct written_mesh {
  mdl_surface_arrays surface;
  mdl_hull_arrays hull;
} written_mesh;

// Write all arrays into the arena; polygons' vertices are counted from `first_polygon_vertex`.
written_mesh write_mesh(test_env *env, const mdl_mesh_geometry *mesh, int32_t first_polygon_vertex);

void assert_near3(const double actual[3], double x, double y, double z);

#endif
