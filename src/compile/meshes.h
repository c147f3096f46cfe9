// The meshes of a spec, loaded and measured.
#ifndef MDL_COMPILE_MESHES_H
#define MDL_COMPILE_MESHES_H

#include "asset/cache.h"
#include "asset/mesh/mesh.h"
#include "asset/octree.h"
#include "compile/compiler.h"
#include "compile/stock.h"

typedef struct mdl_mesh_source mdl_mesh_source;

typedef struct mdl_compiled_mesh {
  const mdl_mesh *element;
  // Set before loading.
  bool wanted;
  bool collides;
  bool needs_octree;
  const mdl_geom *last_user;  // or NULL
  // The first mesh with the same source and parameters, often this one. Only that has a geometry.
  struct mdl_compiled_mesh *original;
  struct mdl_compiled_mesh *next_of_source;
  bool measured;
  mdl_digest recipe;  // of all that decides it, but for the contents of its file
  mdl_stock stock;
  bool recalled;  // from the cache, which then lends the geometry
  size_t octree_nodes;
  mdl_mesh_geometry geometry;
  mdl_octree *octree;  // a heap block, or NULL
} mdl_compiled_mesh;

typedef struct mdl_compiled_meshes {
  mdl_compiled_mesh *items;  // by index in the spec
  size_t count;
  MDL_VECTOR(mdl_mesh_source *) sources;
} mdl_compiled_meshes;

// One item for each mesh of an indexed spec, none of them wanted. NULL when memory is refused.
mdl_compiled_meshes *mdl_meshes_new(mdl_arena *arena, const mdl_spec *spec);

// Decode and measure the wanted meshes on all cores, reporting those that fail. With `keep`, their
// files go into the spec's cache. False only when memory is refused.
bool mdl_meshes_load(const mdl_context *context, mdl_arena *arena, const mdl_spec *spec, bool keep,
                     mdl_compiled_meshes *meshes);

// Accepts NULL.
void mdl_meshes_free(mdl_heap *heap, mdl_compiled_meshes *meshes);

// NULL if `mesh` is NULL, or has a mistake that was reported. Meshes that the model leaves out
// have a shape too.
static inline const mdl_mesh_geometry *mdl_meshes_geometry(const mdl_compiled_meshes *meshes,
                                                           const mdl_mesh *mesh) {
  const mdl_compiled_mesh *original = mesh ? meshes->items[mesh->base.index].original : NULL;
  return original && original->measured ? &original->geometry : NULL;
}

// Report that `geom` needs the volume of a mesh that has none. Returns false.
bool mdl_refuse_flat_mesh(const mdl_context *context, const mdl_geom *geom,
                          const mdl_element *mesh);

static inline mdl_compiled_mesh *mdl_original_mesh(const mdl_compiler *c, size_t id) {
  const mdl_mesh *mesh = mdl_at(c, MDL_OBJ_MESH, id);
  return c->meshes->items[mesh->base.index].original;
}

// Add rows to one of the model's sizes and return the first. Allocating checks the total.
static inline int32_t mdl_claim_rows(int64_t *size, size_t rows) {
  const int64_t first = *size;
  *size += (int64_t)rows;
  return (int32_t)first;
}

// Hulls have arrays with a row for each vertex. With a cache, this keeps them from being zeroed.
bool mdl_reserve_hull_maps(mdl_model *model);

// Put the hulls into the model, once they are built.
bool mdl_write_hulls(mdl_compiler *c);

// What an entry of the cache has besides the arrays.
typedef struct mdl_mesh_note {
  mdl_mesh_geometry geometry;
  size_t octree_nodes;
} mdl_mesh_note;

mdl_digest mdl_mesh_recipe(const mdl_context *context, const mdl_compiled_mesh *item);

// Take the finished mesh from the cache, if it has one for these contents of the file.
bool mdl_recall_mesh(const mdl_context *context, mdl_compiled_mesh *item, mdl_digest contents);

// Fill the note of a finished mesh's fresh entry. False when memory is refused.
bool mdl_note_mesh(const mdl_context *context, const mdl_compiled_mesh *item);

// Move a geom's own frame to (`frame_pos`, `frame_quat`), given in that frame, and re-express its
// surface velocity there.
void mdl_absorb_mesh_frame(double pos[3], double quat[4], double surfacevel[6],
                           const double frame_pos[3], const double frame_quat[4]);

#endif
