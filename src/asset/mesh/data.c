// Choosing a decoder, and the checks that all mesh data passes.
#include "asset/mesh/data.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "asset/mesh/formats.h"
#include "base/file.h"
#include "base/missing.h"
#include "base/path.h"

// The tree over this many faces, and three indices for each, can still be counted in 32 bits.
enum { MAX_COUNT = INT32_MAX / 8 };

// Parameters may follow the type after a semicolon.
static bool has_type(const char *content_type, const char *type) {
  return content_type && strcspn(content_type, ";") == strlen(type) &&
         strncmp(content_type, type, strlen(type)) == 0;
}

mdl_mesh_format mdl_mesh_format_of(const char *path, const char *content_type) {
  if (has_type(content_type, "model/vnd.mujoco.msh")) {
    return MDL_MESH_MSH;
  }
  if (mdl_path_has_extension(path, ".stl")) {
    return MDL_MESH_STL;
  }
  if (mdl_path_has_extension(path, ".obj")) {
    return MDL_MESH_OBJ;
  }
  if (has_type(content_type, "model/stl")) {
    return MDL_MESH_STL;
  }
  if (has_type(content_type, "model/obj")) {
    return MDL_MESH_OBJ;
  }
  if (has_type(content_type, "model/vnd.gmsh") || mdl_path_has_extension(path, ".gmsh")) {
    return MDL_MESH_GMSH;
  }
  return mdl_path_has_extension(path, ".msh") ? MDL_MESH_MSH : MDL_MESH_NO_FORMAT;
}

size_t mdl_mesh_file_line(const mdl_mesh_file *file, const char *place) {
  size_t line = 1;
  for (const char *at = file->bytes; at < place; at++) {
    line += *at == '\n' || (*at == '\r' && (at + 1 == place || at[1] != '\n'));
  }
  return line;
}

bool mdl_mesh_size_allowed(const mdl_context *context, mdl_loc loc, uint64_t count,
                           const char *what) {
  const uint64_t limit = context->options->max_asset_size;
  return mdl_within_limit(context, loc, count, what, limit < MAX_COUNT ? limit : MAX_COUNT,
                          "max_asset_size");
}

typedef int32_t words __attribute__((vector_size(4 * sizeof(int32_t))));

// Skip, four at a time, words that lie from `lowest` to `highest` once `mask` is applied. Returns
// where a closer look must start.
static size_t skip_in_range(const void *items, size_t count, int32_t mask, int32_t lowest,
                            int32_t highest) {
  words outside = {0};
  size_t i = 0;
  for (; i + 4 <= count; i += 4) {
    words four;
    memcpy(&four, (const int32_t *)items + i, sizeof four);
    outside |= ((four & mask) < lowest) | ((four & mask) > highest);
  }
  return outside[0] | outside[1] | outside[2] | outside[3] ? 0 : i;
}

size_t mdl_skip_smaller(const float *values, size_t count, float bound) {
  int32_t bits = 0;
  memcpy(&bits, &bound, sizeof bits);
  return skip_in_range(values, count, INT32_MAX, 0, bits);
}

static bool check_finite(const mdl_context *context, mdl_mesh_label label,
                         const mdl_mesh_data *data) {
  const size_t count = 3 * data->vertex_count;
  for (size_t i = mdl_skip_smaller(data->vertices, count, FLT_MAX); i < count; i++) {
    if (!isfinite(data->vertices[i])) {
      return mdl_report(context->diags, MDL_E_BAD_ASSET, label.loc,
                        "vertex %zu of mesh '%s' is not finite", i / 3, label.name);
    }
  }
  return true;
}

typedef struct index_range {
  const char *what;
  int32_t lowest;
  size_t count;
} index_range;

static bool check_indices(const mdl_context *context, mdl_mesh_label label, const int32_t *indices,
                          size_t face_count, index_range range) {
  const size_t count = indices ? 3 * face_count : 0;
  for (size_t i = skip_in_range(indices, count, -1, range.lowest, (int32_t)range.count - 1);
       i < count; i++) {
    if (indices[i] < range.lowest || indices[i] >= (int32_t)range.count) {
      return mdl_report(context->diags, MDL_E_BAD_ASSET, label.loc,
                        "face %zu of mesh '%s' uses %s %d, but there are %zu, counted from 0",
                        i / 3, label.name, range.what, indices[i], range.count);
    }
  }
  return true;
}

bool mdl_mesh_validate(const mdl_context *context, mdl_mesh_label label,
                       const mdl_mesh_data *data) {
  const size_t faces = data->face_count;
  return mdl_mesh_size_allowed(context, label.loc, data->vertex_count, "vertices") &&
         mdl_mesh_size_allowed(context, label.loc, data->normal_count, "normals") &&
         mdl_mesh_size_allowed(context, label.loc, data->texcoord_count, "texture coordinates") &&
         mdl_mesh_size_allowed(context, label.loc, faces, "faces") &&
         check_finite(context, label, data) &&
         check_indices(context, label, data->faces, faces,
                       (index_range){"vertex", 0, data->vertex_count}) &&
         check_indices(context, label, data->face_normals, faces,
                       (index_range){"normal", -1, data->normal_count}) &&
         check_indices(context, label, data->face_texcoords, faces,
                       (index_range){"texture coordinate", -1, data->texcoord_count});
}

static bool run_decoder(const mdl_mesh_file *file, mdl_mesh_format format, mdl_mesh_data *data) {
  switch (format) {
    case MDL_MESH_STL:
      return mdl_decode_stl(file, data);
    case MDL_MESH_OBJ:
      return mdl_decode_obj(file, data);
    case MDL_MESH_MSH:
      return mdl_decode_msh(file, data);
    case MDL_MESH_GMSH:
      return mdl_decode_gmsh(file, data);
    case MDL_MESH_NO_FORMAT:
      break;
  }
  mdl_report(file->context->diags, MDL_E_WRONG_FORMAT, file->label.loc,
             "mesh file '%s' is not named as an STL, OBJ or MSH file", file->label.name);
  mdl_hint(file->context->diags, "convert it to one of these, or %s if it is one",
           mdl_wording(file->label.loc, "set content_type", "rename it"));
  return false;
}

bool mdl_mesh_decode(const mdl_context *context, mdl_mesh_label label, mdl_mesh_format format,
                     const void *bytes, size_t size, mdl_mesh_data *data) {
  const mdl_mesh_file file = {.context = context, .label = label, .bytes = bytes, .size = size};
  *data = (mdl_mesh_data){.format = format};
  if (run_decoder(&file, format, data) && mdl_mesh_validate(context, label, data)) {
    return true;
  }
  mdl_mesh_data_free(context->heap, data);
  return false;
}

bool mdl_mesh_read(const mdl_context *context, mdl_loc loc, const char *path,
                   mdl_mesh_format format, mdl_mesh_data *data) {
  mdl_file file;
  *data = (mdl_mesh_data){0};
  if (!mdl_file_open(context, path, loc, "mesh", &file)) {
    mdl_explain_missing(context, path, loc, MDL_FILE_MESH);
    return false;
  }
  const mdl_mesh_label label = {.loc = loc, .name = path};
  const bool ok = mdl_mesh_decode(context, label, format, file.data, file.size, data);
  mdl_file_close(context, &file);
  return ok;
}

mdl_mesh_data mdl_mesh_data_view(const mdl_mesh_data *data) {
  mdl_mesh_data view = *data;
  memset((void *)view.owned, 0, sizeof view.owned);
  return view;
}

void *mdl_mesh_data_own(mdl_mesh_data *data, void *block) {
  size_t slot = 0;
  while (data->owned[slot]) {
    slot++;
  }
  data->owned[slot] = block;
  return block;
}

void mdl_mesh_data_free(mdl_heap *heap, mdl_mesh_data *data) {
  for (size_t i = 0; i < MDL_MESH_ARRAYS; i++) {
    mdl_heap_free(heap, data->owned[i]);
  }
  *data = (mdl_mesh_data){0};
}
