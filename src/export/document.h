// A glTF document under construction: its JSON lists and its binary data.
//
// Nothing here returns a failure. After one, indices mean nothing and mdl_gltf_finish() fails.
#ifndef MDL_EXPORT_DOCUMENT_H
#define MDL_EXPORT_DOCUMENT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/context.h"
#include "base/names.h"
#include "export/surface.h"

typedef enum mdl_gltf_list {
  MDL_GLTF_MESHES,
  MDL_GLTF_SKINS,
  MDL_GLTF_MATERIALS,
  MDL_GLTF_TEXTURES,
  MDL_GLTF_IMAGES,
  MDL_GLTF_ACCESSORS,
  MDL_GLTF_VIEWS,
  MDL_GLTF_LIST_COUNT
} mdl_gltf_list;

// The numbers are the format's.
typedef enum mdl_gltf_component {
  MDL_GLTF_UINT16 = 5123,
  MDL_GLTF_UINT32 = 5125,
  MDL_GLTF_FLOAT = 5126,
} mdl_gltf_component;

typedef enum mdl_gltf_target {
  MDL_GLTF_OTHER_DATA = 0,
  MDL_GLTF_VERTEX_DATA = 34962,
  MDL_GLTF_INDEX_DATA = 34963,
} mdl_gltf_target;

// In place of a parent node, and of an index that there is none of.
enum { MDL_GLTF_NONE = -1 };

typedef struct mdl_gltf_node {
  const char *members;
  int32_t first_child;
  int32_t last_child;
  int32_t next;
} mdl_gltf_node;

typedef struct mdl_gltf {
  const mdl_context *context;
  mdl_arena arena;
  mdl_buffer item;  // the members of the object being written, each followed by a comma
  mdl_buffer binary;
  struct {
    mdl_buffer text;
    mdl_names indices;  // by text
  } lists[MDL_GLTF_LIST_COUNT];
  MDL_VECTOR(mdl_gltf_node) nodes;
  mdl_gltf_node scene;
  bool failed;
} mdl_gltf;

void mdl_gltf_init(mdl_gltf *gltf, const mdl_context *context);
void mdl_gltf_free(mdl_gltf *gltf);

// Add a member to the item. An empty name and an index of MDL_GLTF_NONE are left out; a single
// number stands without brackets.
void mdl_gltf_name(mdl_gltf *gltf, const char *name);
void mdl_gltf_index(mdl_gltf *gltf, const char *key, int32_t index);
void mdl_gltf_numbers(mdl_gltf *gltf, const char *key, const double *values, size_t count);

// End the item and return its text, which lasts as long as the document.
const char *mdl_gltf_take(mdl_gltf *gltf);

// End the item as an entry of a list, and return its index. Equal entries are one.
int32_t mdl_gltf_add(mdl_gltf *gltf, mdl_gltf_list list);

// End the item as a node. Nodes are numbered from 0 as they are added.
int32_t mdl_gltf_add_node(mdl_gltf *gltf, int32_t parent);

// Each returns an index. Of the functions from here on, only the accessor takes the item as its
// own; the others need it to be empty.
int32_t mdl_gltf_add_view(mdl_gltf *gltf, const void *data, size_t size, mdl_gltf_target target);
int32_t mdl_gltf_add_accessor(mdl_gltf *gltf, int32_t view, mdl_gltf_component component,
                              const char *type, size_t count);

// The accessors of a surface. `indices` is MDL_GLTF_NONE if it has no triangle.
typedef struct mdl_gltf_geometry {
  int32_t positions;
  int32_t normals;
  int32_t uvs;
  int32_t tangents;
  int32_t indices;
  int32_t joints;
  int32_t weights;
} mdl_gltf_geometry;

// How textures lie on a surface.
typedef struct mdl_gltf_mapping {
  bool textured;  // if not, the surface gets no texture coordinates
  bool has_normal_map;
  double repeat[2];  // multiplies the texture coordinates
  double offset[2];  // is added after that
} mdl_gltf_mapping;

mdl_gltf_geometry mdl_gltf_add_surface(mdl_gltf *gltf, const mdl_surface *surface,
                                       const mdl_gltf_mapping *mapping);

int32_t mdl_gltf_add_mesh(mdl_gltf *gltf, const char *name, const mdl_gltf_geometry *geometry,
                          int32_t material);

// Append the GLB file to `out`.
bool mdl_gltf_finish(mdl_gltf *gltf, mdl_buffer *out);

#endif
