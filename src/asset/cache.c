#include "asset/cache.h"

#include <string.h>

#include "base/names.h"

struct mdl_asset_cache {
  mdl_arena arena;
  mdl_names meshes;
  bool retains;
  bool outlives_call;
  MDL_VECTOR(mdl_finished_mesh) finished;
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
  for (size_t i = 0; i < cache->finished.count; i++) {
    mdl_arena_free(&cache->finished.items[i].arena);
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

void mdl_asset_cache_retain(mdl_asset_cache *cache) { cache->retains = true; }

bool mdl_asset_cache_retains(const mdl_asset_cache *cache) { return cache && cache->retains; }

void mdl_asset_cache_hand_out(mdl_asset_cache *cache) { cache->outlives_call = true; }

bool mdl_asset_cache_needs_versions(const mdl_asset_cache *cache, bool will_keep) {
  return cache && cache->outlives_call && (will_keep || cache->retains || cache->meshes.count);
}

const mdl_finished_mesh *mdl_asset_cache_finished(const mdl_asset_cache *cache, size_t slot,
                                                  const char *recipe) {
  const mdl_finished_mesh *mesh =
      cache && slot < cache->finished.count ? &cache->finished.items[slot] : NULL;
  return mesh && mesh->recipe && strcmp(mesh->recipe, recipe) == 0 ? mesh : NULL;
}

// NULL for no bytes. A refusal clears `ok`.
static void *copy(mdl_arena *arena, const void *bytes, size_t size, bool *ok) {
  void *copied = size ? mdl_arena_copy(arena, bytes, size, 1) : NULL;
  *ok = *ok && (copied || !size);
  return copied;
}

static bool copy_geometry(mdl_arena *arena, const mdl_mesh_geometry *from, mdl_mesh_geometry *to) {
  const mdl_mesh_data *data = &from->data;
  const size_t word = sizeof(int32_t);
  bool ok = true;
  *to = (mdl_mesh_geometry){.params = from->params,
                            .release = from->release,
                            .shape = from->shape,
                            .as_solid = from->as_solid,
                            .as_shell = from->as_shell,
                            .polygons = from->polygons};
  to->data = (mdl_mesh_data){.vertex_count = data->vertex_count,
                             .normal_count = data->normal_count,
                             .texcoord_count = data->texcoord_count,
                             .face_count = data->face_count};
  to->data.vertices = copy(arena, data->vertices, 3 * data->vertex_count * sizeof(float), &ok);
  to->data.faces = copy(arena, data->faces, 3 * data->face_count * word, &ok);
  to->polygons.sizes = copy(arena, from->polygons.sizes, from->polygons.count * word, &ok);
  to->polygons.vertices =
      copy(arena, from->polygons.vertices, from->polygons.vertex_count * word, &ok);
  int32_t *graph = copy(arena, from->hull.graph, from->hull.graph_size * word, &ok);
  if (graph) {
    to->hull = mdl_hull_of_graph(graph);
  }
  return ok;
}

mdl_heap_fault mdl_asset_cache_store(mdl_asset_cache *cache, size_t slot, const char *recipe,
                                     const mdl_mesh_geometry *geometry, const mdl_array_span *spans,
                                     size_t span_count) {
  const mdl_finished_mesh empty = {.arena = {.heap = cache->arena.heap}};
  while (cache->finished.count <= slot) {
    if (!MDL_PUSH(&cache->arena, &cache->finished, empty)) {
      return cache->arena.heap->fault;
    }
  }
  mdl_finished_mesh *mesh = &cache->finished.items[slot];
  mdl_arena_free(&mesh->arena);
  *mesh = empty;
  bool ok = copy_geometry(&mesh->arena, geometry, &mesh->geometry);
  mesh->spans = copy(&mesh->arena, spans, span_count * sizeof *spans, &ok);
  for (size_t i = 0; ok && i < span_count; i++) {
    mesh->spans[i].bytes = copy(&mesh->arena, spans[i].bytes, spans[i].size, &ok);
  }
  mesh->recipe = ok ? mdl_arena_string(&mesh->arena, recipe) : NULL;
  return mesh->recipe ? MDL_HEAP_OK : cache->arena.heap->fault;
}
