// Mesh files that lowering has decoded and measured, kept so that compiling need not do so again.
// Only lowering adds to it. Finished assets are kept elsewhere: see compile/stock.h.
#ifndef MDL_ASSET_CACHE_H
#define MDL_ASSET_CACHE_H

#include "asset/mesh/mesh.h"
#include "base/digest.h"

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

// Note what measuring the data under `key` gave for the parameters that `recipe` stands for. Each
// file has one such note. Nothing happens if `mesh` has other data, or blocks of its own.
void mdl_asset_cache_note_measured(mdl_asset_cache *cache, const char *key, mdl_digest recipe,
                                   const mdl_mesh_geometry *mesh);

// That geometry, without a label. NULL if the note is for another recipe, or there is none.
const mdl_mesh_geometry *mdl_asset_cache_find_measured(const mdl_asset_cache *cache,
                                                       const char *key, mdl_digest recipe);

// Say that the cache goes to the caller with its spec, so that files may change between its uses.
void mdl_asset_cache_hand_out(mdl_asset_cache *cache);

// Whether keys must tell the contents of a file: the cache is handed out, and holds meshes or is
// about to. Accepts NULL.
bool mdl_asset_cache_may_be_stale(const mdl_asset_cache *cache, bool will_keep);

#endif
