// From mesh elements to measured meshes. Meshes that name one file share its decoding, and those
// that also have the same parameters, as the copies of an attached model do, share everything.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "asset/cache.h"
#include "asset/mesh/builtin.h"
#include "base/file.h"
#include "base/file_digest.h"
#include "base/linalg.h"
#include "base/parallel.h"
#include "compile/meshes.h"
#include "compile/plugin_shapes.h"

enum { MIN_HULL_VERTICES = 4, KEY_SIZE = 64 };

// A file, or the one mesh that needs none.
struct mdl_mesh_source {
  const char *path;
  const char *key;  // among decoded files: the format, and the path or else the contents
  char contents_key[KEY_SIZE];
  bool is_done;         // the cache had all its meshes, and it was not even read
  bool knows_contents;  // the cache remembers their digest
  mdl_digest contents;
  mdl_mesh_format format;
  mdl_mesh_data data;
  bool fresh_and_clean;  // decoded just now, without a warning that a cached copy would hide
  mdl_compiled_mesh *first;
  mdl_compiled_mesh *last;
};

typedef struct loader {
  const mdl_context *context;
  const mdl_spec *spec;
  mdl_arena *arena;
  mdl_compiled_meshes *meshes;
  bool by_contents;     // files may have changed since they were last read
  mdl_names sources;    // by format and path
  mdl_names originals;  // by source and parameters
} loader;

mdl_compiled_meshes *mdl_meshes_new(mdl_arena *arena, const mdl_spec *spec) {
  const size_t count = mdl_spec_count(spec, MDL_OBJ_MESH);
  mdl_compiled_meshes *meshes = MDL_NEW(arena, mdl_compiled_meshes, 1);
  mdl_compiled_mesh *items = MDL_NEW(arena, mdl_compiled_mesh, count);
  if (!meshes || !items) {
    return NULL;
  }
  *meshes = (mdl_compiled_meshes){.items = items, .count = count};
  for (size_t i = 0; i < count; i++) {
    items[i].element = mdl_spec_at(spec, MDL_OBJ_MESH, i);
  }
  return meshes;
}

static mdl_mesh_label label_of(const mdl_mesh *mesh, const void *field) {
  return (mdl_mesh_label){mdl_field_loc(&mesh->base, field),
                          mesh->base.name ? mesh->base.name : ""};
}

static bool has_inline_data(const mdl_mesh *mesh) {
  return mesh->vertex.count || mesh->normal.count || mesh->texcoord.count || mesh->face.count ||
         mesh->facetexcoord.count;
}

static bool is_plugin_shape(const mdl_mesh *mesh) {
  return !mesh->file && mdl_seek_tag(mesh->base.first_child, MDL_TAG_PLUGIN);
}

static mdl_mesh_inertia inertia_of(const mdl_mesh *mesh) {
  mdl_simplex_shape shape;
  const bool sheet =
      mdl_builtin_simplex_shape(mesh->builtin, mesh->params.items, mesh->params.count, &shape) &&
      shape.dim == 2 && mesh->inertia == MDL_MESH_INERTIA_LEGACY;
  return sheet || mesh->builtin == MDL_MESH_BUILTIN_PLATE ? MDL_MESH_INERTIA_SHELL : mesh->inertia;
}

static mdl_mesh_params params_of(const mdl_mesh *mesh) {
  mdl_mesh_params params = {.inertia = inertia_of(mesh),
                            .max_hull_vertices = mesh->maxhullvert,
                            .is_builtin = mesh->builtin != MDL_MESH_BUILTIN_NONE,
                            .smooth_normals = mesh->smoothnormal,
                            .keep_frame = is_plugin_shape(mesh)};
  mdl_copy3(params.scale, mesh->scale);
  mdl_copy3(params.ref_pos, mesh->refpos);
  mdl_copy4(params.ref_quat, mesh->refquat);
  return params;
}

// One inline list, and the array of the mesh's data that it may supply.
typedef struct inline_list {
  const void *field;
  size_t numbers;
  size_t width;
  size_t *count;
} inline_list;

// Whether the list supplies its array. `ok` is cleared if it is at fault.
static bool takes_inline(const mdl_context *context, const mdl_mesh *mesh, inline_list list,
                         bool *ok) {
  if (list.numbers == 0) {
    return false;
  }
  const char *attribute = mdl_element_row(&mesh->base, list.field)->name;
  if (*list.count && mesh->file) {
    *ok = MDL_FAIL(context, &mesh->base, list.field, MDL_E_CONFLICT,
                   "%s has %s data both inline and in its file", mdl_describe(&mesh->base).text,
                   attribute);
  } else if (*list.count) {
    mdl_report_at(context, &mesh->base, list.field, MDL_W_DROPPED,
                  "the generated %s data of %s replaces this", attribute,
                  mdl_describe(&mesh->base).text);
  } else if (list.numbers % list.width) {
    *ok = MDL_FAIL(context, &mesh->base, list.field, MDL_E_WRONG_COUNT,
                   "%s needs a multiple of %zu numbers, and has %zu", attribute, list.width,
                   list.numbers);
  } else {
    *list.count = list.numbers / list.width;
    return true;
  }
  return false;
}

static bool add_face_texcoords(const mdl_context *context, const mdl_mesh *m, mdl_mesh_data *data) {
  const mdl_ints *corners = &m->facetexcoord;
  if (!corners->count) {
    return true;
  }
  if (data->face_texcoords || !data->texcoord_count) {
    return MDL_FAIL(context, &m->base, corners, MDL_E_CONFLICT, "%s",
                    data->face_texcoords ? "the mesh's file has 'facetexcoord' already"
                                         : "'facetexcoord' needs 'texcoord'");
  }
  data->face_texcoords = corners->items;
  return corners->count == 3 * data->face_count ||
         MDL_FAIL(context, &m->base, corners, MDL_E_WRONG_COUNT,
                  "'facetexcoord' needs three indices for each of %zu faces, but has %zu",
                  data->face_count, corners->count);
}

static bool add_inline_data(const mdl_context *context, const mdl_mesh *m, mdl_mesh_data *data) {
  bool ok = true;
  const inline_list vertices = {&m->vertex, m->vertex.count, 3, &data->vertex_count};
  const inline_list normals = {&m->normal, m->normal.count, 3, &data->normal_count};
  const inline_list texcoords = {&m->texcoord, m->texcoord.count, 2, &data->texcoord_count};
  const inline_list faces = {&m->face, m->face.count, 3, &data->face_count};
  if (takes_inline(context, m, vertices, &ok)) {
    data->vertices = m->vertex.items;
  }
  if (takes_inline(context, m, normals, &ok)) {
    data->normals = m->normal.items;
  }
  if (takes_inline(context, m, texcoords, &ok)) {
    data->texcoords = m->texcoord.items;
  }
  if (takes_inline(context, m, faces, &ok)) {
    data->faces = m->face.items;
  }
  return ok && add_face_texcoords(context, m, data) &&
         mdl_mesh_validate(context, label_of(m, NULL), data);
}

static bool measure(const mdl_context *context, const mdl_mesh_source *source,
                    mdl_compiled_mesh *item) {
  const mdl_mesh *mesh = item->element;
  const mdl_mesh_params params = params_of(mesh);
  mdl_mesh_data data = mdl_mesh_data_view(&source->data);
  if (mesh->maxhullvert >= 0 && mesh->maxhullvert < MIN_HULL_VERTICES) {
    return MDL_FAIL(context, &mesh->base, &mesh->maxhullvert, MDL_E_BAD_VALUE,
                    "maxhullvert must be at least 4, or -1 for no limit");
  }
  if (has_inline_data(mesh) && !add_inline_data(context, mesh, &data)) {
    return false;
  }
  // The hull comes first: the advice for a flat mesh, to make it a shell, would not let it collide.
  const mdl_hull_request hull = {
      .label = label_of(mesh, NULL), .vertices = data.vertices, .vertex_count = data.vertex_count};
  return (!item->collides || data.vertex_count < MIN_HULL_VERTICES ||
          mdl_hull_check(context, &hull)) &&
         mdl_mesh_measure(context, hull.label, &data, &params, &item->geometry);
}

// Take what lowering has measured already, as it does to find a body's inertia.
static bool find_measured(const mdl_spec *spec, const mdl_mesh_source *source,
                          mdl_compiled_mesh *item) {
  const mdl_mesh_geometry *measured =
      source->path && !has_inline_data(item->element)
          ? mdl_asset_cache_find_measured(spec->assets, source->key, item->recipe)
          : NULL;
  if (measured) {
    item->geometry = *measured;
    item->geometry.label = label_of(item->element, NULL);
  }
  return measured != NULL;
}

// Returns whether the cache had every mesh of the source.
static bool recall_all(const mdl_context *context, const mdl_mesh_source *source) {
  mdl_digest contents = source->contents;
  mdl_digest_word(&contents, source->format);
  bool all = mdl_has_cache(context);
  for (mdl_compiled_mesh *item = source->first; mdl_has_cache(context) && item;
       item = item->next_of_source) {
    all = (item->recalled || mdl_recall_mesh(context, item, contents)) && all;
  }
  return all;
}

static bool find_decoded(const mdl_spec *spec, mdl_mesh_source *source) {
  const mdl_mesh_data *decoded = mdl_asset_cache_find(spec->assets, source->key);
  if (decoded) {
    source->data = mdl_mesh_data_view(decoded);
  }
  return decoded != NULL;
}

static void key_by_contents(mdl_mesh_source *source) {
  (void)snprintf(source->contents_key, KEY_SIZE, "%d:%" PRIx64 ":%" PRIx64, source->format,
                 source->contents.words[0], source->contents.words[1]);
  source->key = source->contents_key;
}

static bool read_file(const mdl_context *context, const loader *l, mdl_mesh_source *source) {
  const mdl_mesh *mesh = source->first->element;
  const mdl_mesh_label label = {mdl_field_loc(&mesh->base, (const void *)&mesh->file),
                                source->path};
  const size_t reported = mdl_diags_count(context->diags);
  if (!l->by_contents) {
    if (find_decoded(l->spec, source)) {
      return true;
    }
    const bool ok = mdl_mesh_read(context, label.loc, source->path, source->format, &source->data);
    source->fresh_and_clean = ok && mdl_diags_count(context->diags) == reported;
    return ok;
  }
  if (source->knows_contents) {
    key_by_contents(source);
    if (find_decoded(l->spec, source)) {
      return true;
    }
  }
  mdl_file file;
  if (!mdl_file_open_digested(context, source->path, label.loc, "mesh", &file, &source->contents)) {
    return false;
  }
  key_by_contents(source);
  bool ok = recall_all(context, source) || find_decoded(l->spec, source);
  if (!ok) {
    ok = mdl_mesh_decode(context, label, source->format, file.data, file.size, &source->data);
    source->fresh_and_clean = ok && mdl_diags_count(context->diags) == reported;
  }
  mdl_file_close(context, &file);
  return ok;
}

// A cone gets its faces from its hull.
static bool cone_fits(const mdl_context *context, const mdl_mesh *mesh) {
  if (mesh->builtin != MDL_MESH_BUILTIN_CONE || mesh->maxhullvert >= 0 || mesh->face.count) {
    return true;
  }
  const mdl_shape_size size =
      mdl_mesh_foresee(context, mesh->builtin, mesh->params.items, mesh->params.count);
  return size.vertices == 0 || mdl_hull_side_fits(context, label_of(mesh, &mesh->params),
                                                  mdl_amount(mesh->params.items[0]));
}

static bool make_data(const mdl_context *context, const loader *l, mdl_mesh_source *source) {
  const mdl_mesh *mesh = source->first->element;
  if (source->path) {
    return read_file(context, l, source);
  }
  if (is_plugin_shape(mesh)) {
    return mdl_make_plugin_shape(context, l->spec, mesh, &source->data);
  }
  return mesh->builtin == MDL_MESH_BUILTIN_NONE ||
         (cone_fits(context, mesh) &&
          mdl_mesh_generate(context, label_of(mesh, &mesh->params), mesh->builtin,
                            mesh->params.items, mesh->params.count, &source->data));
}

static bool load_source(const mdl_context *context, void *shared, size_t index) {
  const loader *l = shared;
  mdl_mesh_source *source = l->meshes->sources.items[index];
  if (!source->is_done && make_data(context, l, source)) {
    for (mdl_compiled_mesh *item = source->first; item; item = item->next_of_source) {
      item->measured =
          item->recalled || find_measured(l->spec, source, item) || measure(context, source, item);
    }
  }
  return context->heap->fault == MDL_HEAP_OK;
}

static mdl_mesh_source *find_source(loader *l, const mdl_mesh *mesh) {
  mdl_mesh_source fresh = {0};
  const char *name = NULL;
  if (mesh->file) {
    fresh.format = mdl_mesh_format_of(mesh->file, mesh->content_type);
    fresh.path = mdl_spec_path(l->spec, l->arena, MDL_FOLDER_MESHDIR, mesh->file);
    name = fresh.path ? mdl_arena_format(l->arena, "%d%s", fresh.format, fresh.path) : NULL;
    mdl_mesh_source *known = name ? mdl_names_find(&l->sources, name) : NULL;
    if (known || !name) {
      return known;
    }
    fresh.key = name;
  }
  mdl_mesh_source *source = mdl_arena_copy(l->arena, &fresh, 1, sizeof fresh);
  const bool ok = source && MDL_PUSH(l->arena, &l->meshes->sources, source) &&
                  (!name || mdl_names_add(&l->sources, l->arena, name, source));
  return ok ? source : NULL;
}

static bool enlist(loader *l, mdl_compiled_mesh *item) {
  mdl_mesh_source *source = find_source(l, item->element);
  if (!source) {
    return false;
  }
  item->original = item;
  if (source->path || mdl_has_cache(l->context)) {
    item->recipe = mdl_mesh_recipe(l->context, item);
  }
  if (source->path && !has_inline_data(item->element)) {
    const char *name = mdl_arena_format(l->arena, "%" PRIx64 " %" PRIx64 " %s",
                                        item->recipe.words[0], item->recipe.words[1], source->key);
    item->original = name ? mdl_names_add(&l->originals, l->arena, name, item) : NULL;
  }
  if (item->original == item) {
    *(source->last ? &source->last->next_of_source : &source->first) = item;
    source->last = item;
  }
  return item->original != NULL;
}

// The shape of a plugin depends on code, so it has no key.
static bool is_in_cache(const mdl_context *context, mdl_mesh_source *source) {
  source->knows_contents = mdl_has_cache(context) && source->path &&
                           mdl_file_recall_digest(context, source->path, &source->contents);
  return (source->path ? source->knows_contents : !is_plugin_shape(source->first->element)) &&
         recall_all(context, source);
}

static bool keep_source(mdl_asset_cache *cache, mdl_mesh_source *source) {
  if (source->fresh_and_clean && !mdl_asset_cache_keep(cache, source->key, &source->data)) {
    return false;
  }
  if (source->path && source->first->measured) {
    mdl_asset_cache_note_measured(cache, source->key, source->first->recipe,
                                  &source->first->geometry);
  }
  return true;
}

bool mdl_meshes_load(const mdl_context *context, mdl_arena *arena, const mdl_spec *spec, bool keep,
                     mdl_compiled_meshes *meshes) {
  loader l = {
      .context = context,
      .by_contents = mdl_has_cache(context) || mdl_asset_cache_may_be_stale(spec->assets, keep),
      .spec = spec,
      .arena = arena,
      .meshes = meshes};
  for (size_t i = 0; i < meshes->count; i++) {
    mdl_compiled_mesh *item = &meshes->items[i];
    if (item->wanted && !item->element->base.broken && !enlist(&l, item)) {
      return false;
    }
  }
  size_t pending = 0;
  for (size_t i = 0; i < meshes->sources.count; i++) {
    mdl_mesh_source *source = meshes->sources.items[i];
    source->is_done = is_in_cache(context, source);
    pending += !source->is_done;
  }
  bool ok = mdl_parallel_if(pending > 0, context, meshes->sources.count, load_source, &l);
  for (size_t i = 0; ok && keep && spec->assets && i < meshes->sources.count; i++) {
    ok = keep_source(spec->assets, meshes->sources.items[i]);
  }
  return ok;
}

void mdl_meshes_free(mdl_heap *heap, mdl_compiled_meshes *meshes) {
  if (!meshes) {
    return;
  }
  for (size_t i = 0; i < meshes->count; i++) {
    mdl_compiled_mesh *item = &meshes->items[i];
    if (!item->recalled) {
      mdl_mesh_geometry_free(heap, &item->geometry);
    }
    mdl_stock_release(&item->stock);
    if (item->octree) {
      mdl_octree_free(heap, item->octree);
      mdl_heap_free(heap, item->octree);
    }
  }
  for (size_t i = 0; i < meshes->sources.count; i++) {
    mdl_mesh_data_free(heap, &meshes->sources.items[i]->data);
  }
}
