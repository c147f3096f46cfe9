// Mesh files that lowering has decoded, kept so that compiling need not decode them again.
// Only lowering adds to a cache, so a finished spec can be compiled from several threads, until
// the cache is told to retain finished meshes too.
#ifndef MDL_ASSET_CACHE_H
#define MDL_ASSET_CACHE_H

#include "asset/mesh/mesh.h"

typedef struct mdl_asset_cache mdl_asset_cache;

// NULL when memory is refused.
mdl_asset_cache *mdl_asset_cache_new(mdl_heap *heap);

// Accepts NULL.
void mdl_asset_cache_free(mdl_asset_cache *cache);

// NULL if there is no such entry, or no cache.
const mdl_mesh_data *mdl_asset_cache_find(const mdl_asset_cache *cache, const char *key);

// Take over the blocks of `data`, which then borrows them. They must come from the cache's heap.
// False, with `data` unchanged, when memory is refused.
bool mdl_asset_cache_keep(mdl_asset_cache *cache, const char *key, mdl_mesh_data *data);

// From now on, keep the meshes that compiling finishes from files.
// The cache then belongs to one thread at a time.
void mdl_asset_cache_retain(mdl_asset_cache *cache);

// Accepts NULL.
bool mdl_asset_cache_retains(const mdl_asset_cache *cache);

// Say that the cache goes to the caller with its spec, so that files may change between its uses.
void mdl_asset_cache_hand_out(mdl_asset_cache *cache);

// Whether keys must tell the versions of a file apart: the cache is handed out, and holds meshes or
// is about to. Accepts NULL.
bool mdl_asset_cache_needs_versions(const mdl_asset_cache *cache, bool will_keep);

// One mesh's part of a model array.
typedef struct mdl_array_span {
  void *bytes;
  size_t size;
} mdl_array_span;

typedef struct mdl_finished_mesh {
  mdl_arena arena;
  const char *recipe;          // everything that decides the rest
  mdl_mesh_geometry geometry;  // of its data's arrays, only the vertices and faces
  mdl_array_span *spans;
} mdl_finished_mesh;

// Each slot holds one mesh, so the cache grows no larger than the largest model. NULL unless the
// slot's recipe is `recipe`. The result lasts until the next store.
const mdl_finished_mesh *mdl_asset_cache_finished(const mdl_asset_cache *cache, size_t slot,
                                                  const char *recipe);

// Put copies into a slot. Returns the fault of the cache's heap.
mdl_heap_fault mdl_asset_cache_store(mdl_asset_cache *cache, size_t slot, const char *recipe,
                                     const mdl_mesh_geometry *geometry, const mdl_array_span *spans,
                                     size_t span_count);

#endif
