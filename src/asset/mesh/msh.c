// MuJoCo's MSH: four counts, then the vertices, normals, texture coordinates and faces.
#include <string.h>

#include "asset/mesh/formats.h"

enum { MIN_VERTICES = 4, WORD_SIZE = 4 };

typedef struct msh_header {
  int32_t vertices;
  int32_t normals;
  int32_t texcoords;
  int32_t faces;
} msh_header;

static bool check_header(const mdl_mesh_file *file, const msh_header *header) {
  mdl_diags *diags = file->context->diags;
  if (header->vertices < MIN_VERTICES || header->faces < 0 ||
      (header->normals && header->normals != header->vertices) ||
      (header->texcoords && header->texcoords != header->vertices)) {
    mdl_report(diags, MDL_E_BAD_ASSET, file->label.loc,
               "MSH file '%s' declares %d vertices, %d normals, %d texture coordinates and %d "
               "faces, which cannot be",
               file->label.name, header->vertices, header->normals, header->texcoords,
               header->faces);
    mdl_hint(diags, file->bytes[0] == '$' ? "this looks like a Gmsh file, which only flexcomp reads"
                                          : "it needs at least 4 vertices, and a normal and "
                                            "texture coordinates for each or for none");
    return false;
  }
  const int64_t triples = (int64_t)header->vertices + header->normals + header->faces;
  const uint64_t size = sizeof *header + WORD_SIZE * (3 * triples + 2 * (int64_t)header->texcoords);
  return size == file->size || mdl_report(diags, MDL_E_BAD_ASSET, file->label.loc,
                                          "MSH file '%s' has %zu bytes, but its counts take %llu",
                                          file->label.name, file->size, (unsigned long long)size);
}

// A copy of the next `words` words, or NULL when memory is refused.
static const void *take(mdl_heap *heap, const char **cursor, size_t words, mdl_mesh_data *data) {
  void *copy = mdl_mesh_data_own(data, mdl_heap_raw(heap, words, WORD_SIZE));
  if (copy) {
    memcpy(copy, *cursor, words * WORD_SIZE);
  }
  *cursor += words * WORD_SIZE;
  return copy;
}

bool mdl_decode_msh(const mdl_mesh_file *file, mdl_mesh_data *data) {
  msh_header header;
  if (file->size < sizeof header) {
    return mdl_report(file->context->diags, MDL_E_BAD_ASSET, file->label.loc,
                      "MSH file '%s' has %zu bytes, fewer than a header", file->label.name,
                      file->size);
  }
  memcpy(&header, file->bytes, sizeof header);
  if (!check_header(file, &header)) {
    return false;
  }
  mdl_heap *heap = file->context->heap;
  const char *cursor = file->bytes + sizeof header;
  data->vertex_count = (size_t)header.vertices;
  data->normal_count = (size_t)header.normals;
  data->texcoord_count = (size_t)header.texcoords;
  data->face_count = (size_t)header.faces;
  data->vertices = take(heap, &cursor, 3 * data->vertex_count, data);
  data->normals = take(heap, &cursor, 3 * data->normal_count, data);
  data->texcoords = take(heap, &cursor, 2 * data->texcoord_count, data);
  data->faces = take(heap, &cursor, 3 * data->face_count, data);
  data->face_normals = data->normal_count && data->face_count ? data->faces : NULL;
  data->face_texcoords = data->texcoord_count && data->face_count ? data->faces : NULL;
  return data->vertices && data->normals && data->texcoords && data->faces;
}
