// Turning the file of a skin into attributes and bones.
#include "lower/skins.h"

#include <string.h>

#define COPY_LIST(arena, list, values, number) \
  ((list).count = (number),                    \
   (list).items = (list).count ? mdl_arena_copy(arena, values, number, sizeof *(values)) : NULL)

bool mdl_spell_out_skin(mdl_spec *spec, mdl_skin *skin, const mdl_skin_data *data) {
  mdl_arena *arena = spec->arena;
  skin->file = NULL;
  COPY_LIST(arena, skin->vertex, data->vertices, 3 * data->vertex_count);
  COPY_LIST(arena, skin->texcoord, data->texcoords, 2 * data->texcoord_count);
  COPY_LIST(arena, skin->face, data->faces, 3 * data->face_count);
  for (size_t i = 0; i < data->bone_count; i++) {
    const mdl_bone_data *read = &data->bones[i];
    mdl_bone *bone =
        (mdl_bone *)mdl_spec_append(spec, &skin->base, MDL_TAG_BONE, NULL, skin->base.loc);
    if (!bone) {
      return false;
    }
    bone->body = mdl_arena_join(arena, read->body, "", "");
    memcpy(bone->bindpos, read->bind_pos, sizeof bone->bindpos);
    memcpy(bone->bindquat, read->bind_quat, sizeof bone->bindquat);
    COPY_LIST(arena, bone->vertid, read->vertices, read->count);
    COPY_LIST(arena, bone->vertweight, read->weights, read->count);
  }
  return !arena->heap->fault;
}
