#include "asset/cache.h"

#include "base/names.h"

struct mdl_asset_cache {
  mdl_arena arena;
  mdl_names meshes;
  bool outlives_call;
};

mdl_asset_cache *mdl_asset_cache_new(mdl_heap *heap) {
  mdl_asset_cache *cache = mdl_heap_array(heap, 1, sizeof *cache);
  if (cache) {
    cache->arena.heap = heap;
  }
  return cache;
}

void mdl_asset_cache_free(mdl_asset_cache *cache) {
  if (!cache) {
    return;
  }
  mdl_heap *heap = cache->arena.heap;
  for (size_t i = 0; i < cache->meshes.capacity; i++) {
    if (cache->meshes.slots[i].name) {
      mdl_mesh_data_free(heap, cache->meshes.slots[i].value);
    }
  }
  mdl_arena_free(&cache->arena);
  mdl_heap_free(heap, cache);
}

const mdl_mesh_data *mdl_asset_cache_find(const mdl_asset_cache *cache, const char *key) {
  return cache ? mdl_names_find(&cache->meshes, key) : NULL;
}

bool mdl_asset_cache_keep(mdl_asset_cache *cache, const char *key, mdl_mesh_data *data) {
  const char *name = mdl_arena_string(&cache->arena, key);
  mdl_mesh_data *entry = mdl_arena_copy(&cache->arena, data, 1, sizeof *data);
  const void *kept =
      name && entry ? mdl_names_add(&cache->meshes, &cache->arena, name, entry) : NULL;
  if (kept && kept == entry) {
    *data = mdl_mesh_data_view(data);
  }
  return kept != NULL;
}

void mdl_asset_cache_hand_out(mdl_asset_cache *cache) { cache->outlives_call = true; }

bool mdl_asset_cache_may_be_stale(const mdl_asset_cache *cache, bool will_keep) {
  return cache && cache->outlives_call && (will_keep || cache->meshes.count);
}
