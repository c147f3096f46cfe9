// Gives the model the names of its elements and the paths of its assets.
#include "model/names.h"

#include "base/rules.h"
#include "compile/media.h"
#include "compile/passes.h"

static const void *element_of(const mdl_compiler *c, mdl_entity entity, int32_t id) {
  const mdl_object kind = (mdl_object)mdl_entity_table[entity].object_type;
  return (size_t)id < mdl_count(c, kind) ? mdl_at(c, kind, (size_t)id) : NULL;
}

static const char *name_of(const void *compiler, mdl_entity entity, int32_t id) {
  const mdl_element *element = element_of(compiler, entity, id);
  return element ? element->name : NULL;
}

// A texture by reference is opened by this path, so it is complete. All others stay as they are
// written, so that a binary does not depend on where its sources lie.
static const char *texture_path(const mdl_compiler *c, const mdl_texture *texture) {
  return mdl_texture_is_by_reference(c, texture)
             ? mdl_spec_path(c->spec, (mdl_arena *)&c->arena, MDL_FOLDER_TEXTUREDIR, texture->file)
             : texture->file;
}

static const char *content_type_of(const void *compiler, mdl_entity entity, int32_t id) {
  const mdl_compiler *c = compiler;
  const mdl_texture *texture = element_of(c, entity, id);
  return mdl_holds(c->context, MDL_RULE_TEXTURES_BY_REFERENCE) ? texture->content_type : NULL;
}

static const char *path_of(const void *compiler, mdl_entity entity, int32_t id) {
  const void *asset = element_of(compiler, entity, id);
  switch (entity) {
    case MDL_ENTITY_HFIELD:
      return ((const mdl_hfield *)asset)->file;
    case MDL_ENTITY_MESH:
      return ((const mdl_mesh *)asset)->file;
    case MDL_ENTITY_SKIN:
      return ((const mdl_skin *)asset)->file;
    default:
      return texture_path(compiler, asset);
  }
}

bool mdl_compile_names(mdl_compiler *c) {
  return mdl_model_set_names(c->model, c->spec->root->model, name_of, c) &&
         mdl_model_set_paths(c->model, path_of, content_type_of, c);
}
