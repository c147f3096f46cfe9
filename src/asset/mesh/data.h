// A mesh as its author gave it: decoded from a file, generated, or written inline.
#ifndef MDL_ASSET_MESH_DATA_H
#define MDL_ASSET_MESH_DATA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/context.h"

typedef enum mdl_mesh_format {
  MDL_MESH_NO_FORMAT,
  MDL_MESH_STL,
  MDL_MESH_OBJ,
  MDL_MESH_MSH,
  MDL_MESH_GMSH,
} mdl_mesh_format;

// Whom a diagnostic is about.
typedef struct mdl_mesh_label {
  mdl_loc loc;
  const char *name;  // of the mesh; for a decoder, the file's path
} mdl_mesh_label;

enum { MDL_MESH_ARRAYS = 6 };

// Immutable once made. The segment (a, b) of an OBJ line element is the triangle (a, b, b).
typedef struct mdl_mesh_data {
  mdl_mesh_format format;
  bool has_unread_objects;  // an OBJ file has faces after its first object or group
  size_t vertex_count;
  size_t normal_count;
  size_t texcoord_count;
  size_t face_count;
  const float *vertices;          // 3 each
  const float *normals;           // 3 each
  const float *texcoords;         // 2 each
  const int32_t *faces;           // 3 each
  const int32_t *face_normals;    // like `faces`, -1 for none; NULL to follow the vertices
  const int32_t *face_texcoords;  // likewise
  void *owned[MDL_MESH_ARRAYS];   // heap blocks; all NULL when the arrays are borrowed
} mdl_mesh_data;

// The format that a file's extension or else its content type, which may be NULL, stands for.
mdl_mesh_format mdl_mesh_format_of(const char *path, const char *content_type);

// Decode and validate the bytes of a file; MDL_MESH_NO_FORMAT is reported as an error. Here and
// below, a failure leaves nothing to free.
bool mdl_mesh_decode(const mdl_context *context, mdl_mesh_label label, mdl_mesh_format format,
                     const void *bytes, size_t size, mdl_mesh_data *data);

// The same for the file at `path`, which the XML at `loc` asks for.
bool mdl_mesh_read(const mdl_context *context, mdl_loc loc, const char *path,
                   mdl_mesh_format format, mdl_mesh_data *data);

// Check arrays that did not come from a decoder: sizes, finite vertices and indices in range.
bool mdl_mesh_validate(const mdl_context *context, mdl_mesh_label label, const mdl_mesh_data *data);

// Merge vertices of equal value, in order of first appearance. `welded` borrows its normals and
// texture coordinates, with their indices, from `data`.
bool mdl_mesh_weld(mdl_heap *heap, const mdl_mesh_data *data, mdl_mesh_data *welded);

// A copy that borrows the arrays.
mdl_mesh_data mdl_mesh_data_view(const mdl_mesh_data *data);

// Make `data` the owner of a heap block, which may be NULL, and return the block.
void *mdl_mesh_data_own(mdl_mesh_data *data, void *block);

// Whether a mesh may have `count` of `what`, such as "faces"; if not, report it.
bool mdl_mesh_size_allowed(const mdl_context *context, mdl_loc loc, uint64_t count,
                           const char *what);

void mdl_mesh_data_free(mdl_heap *heap, mdl_mesh_data *data);

#endif
