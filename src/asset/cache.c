#include "asset/cache.h"

#include "base/names.h"

typedef struct entry {
  mdl_mesh_data data;
  bool is_measured;
  mdl_digest recipe;
  mdl_mesh_geometry geometry;
} entry;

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
      mdl_mesh_data_free(heap, &((entry *)cache->meshes.slots[i].value)->data);
    }
  }
  mdl_arena_free(&cache->arena);
  mdl_heap_free(heap, cache);
}

static entry *find(const mdl_asset_cache *cache, const char *key) {
  return cache ? mdl_names_find(&cache->meshes, key) : NULL;
}

const mdl_mesh_data *mdl_asset_cache_find(const mdl_asset_cache *cache, const char *key) {
  const entry *found = find(cache, key);
  return found ? &found->data : NULL;
}

bool mdl_asset_cache_keep(mdl_asset_cache *cache, const char *key, mdl_mesh_data *data) {
  const char *name = mdl_arena_string(&cache->arena, key);
  entry *added = mdl_arena_copy(&cache->arena, &(entry){.data = *data}, 1, sizeof *added);
  const void *kept =
      name && added ? mdl_names_add(&cache->meshes, &cache->arena, name, added) : NULL;
  if (kept && kept == added) {
    *data = mdl_mesh_data_view(data);
  }
  return kept != NULL;
}

static bool has_same_arrays(const mdl_mesh_data *a, const mdl_mesh_data *b) {
  return a->vertices == b->vertices && a->normals == b->normals && a->texcoords == b->texcoords &&
         a->faces == b->faces && a->face_normals == b->face_normals &&
         a->face_texcoords == b->face_texcoords;
}

void mdl_asset_cache_note_measured(mdl_asset_cache *cache, const char *key, mdl_digest recipe,
                                   const mdl_mesh_geometry *mesh) {
  entry *found = find(cache, key);
  if (found && has_same_arrays(&found->data, &mesh->data) && !mesh->hull.graph) {
    found->is_measured = true;
    found->recipe = recipe;
    found->geometry = *mesh;
    found->geometry.label = (mdl_mesh_label){0};
  }
}

const mdl_mesh_geometry *mdl_asset_cache_find_measured(const mdl_asset_cache *cache,
                                                       const char *key, mdl_digest recipe) {
  const entry *found = find(cache, key);
  return found && found->is_measured && mdl_digests_equal(found->recipe, recipe) ? &found->geometry
                                                                                 : NULL;
}

void mdl_asset_cache_hand_out(mdl_asset_cache *cache) { cache->outlives_call = true; }

bool mdl_asset_cache_may_be_stale(const mdl_asset_cache *cache, bool will_keep) {
  return cache && cache->outlives_call && (will_keep || cache->meshes.count);
}
