// Decoding, checking and normalising skins.
#include "asset/skin.h"

#include <string.h>

#include "base/linalg.h"
#include "xml/locate.h"

// An SKN file is four counts, the vertices, texture coordinates and faces, and then the bones.
typedef struct skn_header {
  int32_t vertices;
  int32_t texcoords;
  int32_t faces;
  int32_t bones;
} skn_header;

// Followed by `count` vertex indices and `count` weights.
typedef struct skn_bone {
  char body[40];
  float bind_pos[3];
  float bind_quat[4];
  int32_t count;
} skn_bone;

typedef struct skn_reader {
  const char *next;
  size_t left;
  bool overrun;
} skn_reader;

// Step over `count` items. A negative count is an overrun too.
static const void *take(skn_reader *reader, int32_t count, size_t item_size) {
  if (reader->overrun || count < 0 || (size_t)count > reader->left / item_size) {
    reader->overrun = true;
    return NULL;
  }
  const char *items = reader->next;
  reader->next += (size_t)count * item_size;
  reader->left -= (size_t)count * item_size;
  return items;
}

// False when memory is refused.
static bool read_bones(skn_reader *reader, mdl_arena *arena, mdl_skin_data *skin) {
  mdl_bone_data *bones = MDL_NEW(arena, mdl_bone_data, skin->bone_count);
  skin->bones = bones;
  for (size_t i = 0; bones && i < skin->bone_count; i++) {
    const skn_bone *record = take(reader, 1, sizeof *record);
    if (!record) {
      break;
    }
    mdl_bone_data *bone = &bones[i];
    bone->loc = skin->loc;
    bone->count = (size_t)record->count;
    bone->vertices = take(reader, record->count, sizeof(int32_t));
    bone->weights = take(reader, record->count, sizeof(float));
    memcpy(bone->bind_pos, record->bind_pos, sizeof bone->bind_pos);
    memcpy(bone->bind_quat, record->bind_quat, sizeof bone->bind_quat);
    bone->body =
        mdl_arena_text(arena, record->body, strnlen(record->body, sizeof record->body - 1));
    if (!bone->body) {
      return false;
    }
  }
  return bones != NULL;
}

static bool report_length(const mdl_context *context, const mdl_media *file, const char *relation) {
  return mdl_report(context->diags, MDL_E_BAD_ASSET, file->loc,
                    "SKN file '%s' is %s than its counts call for", file->path, relation);
}

bool mdl_skin_decode(const mdl_context *context, mdl_arena *arena, const mdl_media *file,
                     mdl_skin_data *skin) {
  // The copy is aligned, so the arrays can stay where they are in it.
  skn_reader reader = {mdl_arena_copy(arena, file->bytes, file->size, 1), file->size, false};
  if (!reader.next) {
    return false;
  }
  const skn_header *header = take(&reader, 1, sizeof *header);
  if (!header) {
    return report_length(context, file, "shorter");
  }
  *skin = (mdl_skin_data){.loc = file->loc,
                          .vertex_count = (size_t)header->vertices,
                          .texcoord_count = (size_t)header->texcoords,
                          .face_count = (size_t)header->faces,
                          .bone_count = (size_t)header->bones};
  skin->vertices = take(&reader, header->vertices, 3 * sizeof(float));
  skin->texcoords = take(&reader, header->texcoords, 2 * sizeof(float));
  skin->faces = take(&reader, header->faces, 3 * sizeof(int32_t));
  if (reader.overrun || skin->bone_count > reader.left / sizeof(skn_bone)) {
    return report_length(context, file, "shorter");
  }
  if (!read_bones(&reader, arena, skin)) {
    return false;
  }
  if (reader.overrun) {
    return report_length(context, file, "shorter");
  }
  return reader.left == 0 || report_length(context, file, "longer");
}

static bool check_indices(const mdl_context *context, mdl_loc loc, const char *owner,
                          const int32_t *indices, size_t count, size_t vertex_count) {
  for (size_t i = 0; i < count; i++) {
    if (indices[i] < 0 || (size_t)indices[i] >= vertex_count) {
      return mdl_report(context->diags, MDL_E_BAD_ASSET, loc,
                        "%s refers to vertex %d, but the skin has vertices 0 to %zu", owner,
                        indices[i], vertex_count - 1);
    }
  }
  return true;
}

static bool check_surface(const mdl_context *context, const mdl_skin_data *skin) {
  bool ok = check_indices(context, mdl_loc_value(skin->loc, "face"), "a face", skin->faces,
                          3 * skin->face_count, skin->vertex_count);
  if (skin->texcoord_count != 0 && skin->texcoord_count != skin->vertex_count) {
    ok = mdl_report(context->diags, MDL_E_WRONG_COUNT, mdl_loc_value(skin->loc, "texcoord"),
                    "skin has %zu vertices, but texture coordinates for %zu", skin->vertex_count,
                    skin->texcoord_count);
  }
  for (size_t i = 0; i < 3 * skin->vertex_count; i++) {
    if (!isfinite(skin->vertices[i])) {
      return mdl_report(context->diags, MDL_E_BAD_ASSET, mdl_loc_value(skin->loc, "vertex"),
                        "vertex %zu of the skin is not finite", i / 3);
    }
  }
  return ok;
}

static bool add_weights(const mdl_context *context, const mdl_bone_data *bone, size_t vertex_count,
                        float *totals) {
  if (bone->count == 0) {
    return mdl_report(context->diags, MDL_E_BAD_ASSET, bone->loc,
                      "the bone on body '%s' moves no vertex", bone->body);
  }
  if (!check_indices(context, mdl_loc_value(bone->loc, "vertid"), "a bone", bone->vertices,
                     bone->count, vertex_count)) {
    return false;
  }
  for (size_t i = 0; i < bone->count; i++) {
    totals[bone->vertices[i]] += bone->weights[i];
  }
  return true;
}

static bool check_weights(const mdl_context *context, const mdl_skin_data *skin, float *totals) {
  memset(totals, 0, skin->vertex_count * sizeof *totals);
  bool ok = true;
  for (size_t i = 0; i < skin->bone_count; i++) {
    ok = add_weights(context, &skin->bones[i], skin->vertex_count, totals) && ok;
  }
  for (size_t i = 0; ok && i < skin->vertex_count; i++) {
    if (!(totals[i] > MDL_MINVAL && isfinite(totals[i]))) {
      ok = mdl_report(context->diags, MDL_E_BAD_ASSET, skin->loc,
                      "the weights of skin vertex %zu do not add up to a positive number", i);
      mdl_hint(context->diags, "every vertex must follow at least one bone");
    }
  }
  return ok;
}

bool mdl_skin_check(const mdl_context *context, const mdl_skin_data *skin, float *totals) {
  if (skin->vertex_count == 0 || skin->face_count == 0 || skin->bone_count == 0) {
    return mdl_report(context->diags, MDL_E_MISSING, skin->loc,
                      "a skin needs vertices, faces and bones; this one has %zu, %zu and %zu",
                      skin->vertex_count, skin->face_count, skin->bone_count);
  }
  const bool ok = check_surface(context, skin);
  return check_weights(context, skin, totals) && ok;
}

void mdl_bone_normalize(const mdl_bone_data *bone, const float *totals, float quat[4],
                        float *weights) {
  double unit[4];
  mdl_set4(unit, bone->bind_quat[0], bone->bind_quat[1], bone->bind_quat[2], bone->bind_quat[3]);
  mdl_normalize(unit, 4);
  for (size_t i = 0; i < 4; i++) {
    quat[i] = (float)unit[i];
  }
  for (size_t i = 0; i < bone->count; i++) {
    weights[i] = bone->weights[i] / totals[bone->vertices[i]];
  }
}
