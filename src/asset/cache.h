// Mesh files that lowering has decoded, kept so that compiling need not decode them again.
// Only lowering adds to it. Finished assets are kept elsewhere: see compile/stock.h.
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

// Say that the cache goes to the caller with its spec, so that files may change between its uses.
void mdl_asset_cache_hand_out(mdl_asset_cache *cache);

// Whether keys must tell the contents of a file: the cache is handed out, and holds meshes or is
// about to. Accepts NULL.
bool mdl_asset_cache_may_be_stale(const mdl_asset_cache *cache, bool will_keep);

#endif
