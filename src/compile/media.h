// What the passes for assets have in common.
#ifndef MDL_COMPILE_MEDIA_H
#define MDL_COMPILE_MEDIA_H

#include "asset/media.h"
#include "compile/compiler.h"

// Describe the file that the member `file` of `element` names, if any, without opening it. False
// when memory is refused.
static inline bool mdl_locate_media(mdl_compiler *c, const mdl_element *element, mdl_folder folder,
                                    const char *const *file, const char *content_type,
                                    mdl_media *media) {
  if (!*file) {
    return true;
  }
  *media = (mdl_media){.path = mdl_spec_path(c->spec, &c->arena, folder, *file),
                       .loc = mdl_field_loc(element, file),
                       .kind = folder == MDL_FOLDER_MESHDIR ? MDL_FILE_MESH : MDL_FILE_TEXTURE,
                       .type = mdl_media_type_of(*file, content_type)};
  return media->path != NULL;
}

// An asset without a name is a mistake, even one that discardvisual leaves out. Only a skybox has
// a use without being referred to.
static inline void mdl_require_names(const mdl_compiler *c, mdl_object kind) {
  for (size_t i = 0; i < mdl_spec_count(c->spec, kind); i++) {
    const mdl_element *asset = mdl_spec_at(c->spec, kind, i);
    const bool sky =
        kind == MDL_OBJ_TEXTURE && ((const mdl_texture *)asset)->type == MDL_TEXTURE_SKYBOX;
    if (!asset->name && !sky) {
      mdl_report_at(c->context, asset, NULL, MDL_E_MISSING, "%s needs a name", mdl_kind_name(kind));
    }
  }
}

// Whether a pass may go on after a step that fails alike on a mistake and on refused memory.
static inline bool mdl_memory_holds(const mdl_compiler *c) {
  return c->context->heap->fault == MDL_HEAP_OK;
}

#endif
