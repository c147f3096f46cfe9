// What the cache keeps of a mesh besides its arrays, and the key that it is kept under.
#include "compile/meshes.h"

mdl_digest mdl_mesh_recipe(const mdl_context *context, const mdl_compiled_mesh *item) {
  const mdl_mesh *m = item->element;
  const int32_t choices[] = {m->inertia,     m->maxhullvert,     m->smoothnormal, m->builtin,
                             item->collides, item->needs_octree, m->file != NULL};
  mdl_digest key = mdl_stock_key(context, "mesh");
  MDL_DIGEST(&key, choices);
  mdl_digest_word(&key, context->options->qhull != 0);
  MDL_DIGEST(&key, m->scale);
  MDL_DIGEST(&key, m->refpos);
  MDL_DIGEST(&key, m->refquat);
  mdl_digest_bytes(&key, m->params.items, m->params.count * sizeof *m->params.items);
  mdl_digest_bytes(&key, m->vertex.items, m->vertex.count * sizeof *m->vertex.items);
  mdl_digest_bytes(&key, m->normal.items, m->normal.count * sizeof *m->normal.items);
  mdl_digest_bytes(&key, m->texcoord.items, m->texcoord.count * sizeof *m->texcoord.items);
  mdl_digest_bytes(&key, m->face.items, m->face.count * sizeof *m->face.items);
  return key;
}

bool mdl_recall_mesh(const mdl_context *context, mdl_compiled_mesh *item, mdl_digest contents) {
  mdl_digest key = item->recipe;
  MDL_DIGEST(&key, contents);
  const mdl_mesh_note *note = mdl_stock_find(context, &item->stock, key);
  if (note) {
    const mdl_element *element = &item->element->base;
    item->geometry = note->geometry;
    item->geometry.label = (mdl_mesh_label){element->loc, element->name ? element->name : ""};
    item->octree_nodes = note->octree_nodes;
    item->recalled = true;
    item->measured = true;
  }
  return note != NULL;
}

typedef struct copier {
  const mdl_context *context;
  mdl_entry *entry;
} copier;

// Every array of a mesh has items of four bytes.
static void *copy(copier to, const void *items, size_t count) {
  void *block = items ? mdl_entry_allocate(to.context, to.entry, count * sizeof(int32_t)) : NULL;
  return block ? memcpy(block, items, count * sizeof(int32_t)) : NULL;
}

bool mdl_note_mesh(const mdl_context *context, const mdl_compiled_mesh *item) {
  const copier to = {context, item->stock.entry};
  const mdl_mesh_geometry *from = &item->geometry;
  mdl_mesh_note *note = mdl_stock_note(&item->stock);
  *note = (mdl_mesh_note){*from, item->octree_nodes};
  mdl_mesh_geometry *kept = &note->geometry;
  int32_t *graph = copy(to, from->hull.graph, from->hull.graph_size);
  kept->label = (mdl_mesh_label){0};
  kept->hull = graph ? mdl_hull_of_graph(graph) : (mdl_hull){0};
  kept->polygons.sizes = copy(to, from->polygons.sizes, from->polygons.count);
  kept->polygons.vertices = copy(to, from->polygons.vertices, from->polygons.vertex_count);
  mdl_mesh_data *data = &kept->data;
  const size_t corners = 3 * data->face_count;
  *data = mdl_mesh_data_view(data);
  data->vertices = copy(to, data->vertices, 3 * data->vertex_count);
  data->normals = copy(to, data->normals, 3 * data->normal_count);
  data->texcoords = copy(to, data->texcoords, 2 * data->texcoord_count);
  data->faces = data->faces == from->hull.faces ? kept->hull.faces : copy(to, data->faces, corners);
  data->face_normals = copy(to, data->face_normals, corners);
  data->face_texcoords = copy(to, data->face_texcoords, corners);
  return !context->heap->fault;
}
