// Gives the model the names of its elements and the paths of its assets.
#include "model/names.h"

#include "base/rules.h"
#include "compile/passes.h"

static const void *element_of(const mdl_compiler *c, mdl_entity entity, int32_t id) {
  const mdl_object kind = (mdl_object)mdl_entity_table[entity].object_type;
  return (size_t)id < mdl_count(c, kind) ? mdl_at(c, kind, (size_t)id) : NULL;
}

static const char *name_of(const void *compiler, mdl_entity entity, int32_t id) {
  const mdl_element *element = element_of(compiler, entity, id);
  return element ? element->name : NULL;
}

static const char *stored_path(const mdl_compiler *c, mdl_folder folder, const char *file) {
  return file && mdl_holds(c->context, MDL_RULE_RESOLVED_ASSET_PATHS)
             ? mdl_spec_path(c->spec, (mdl_arena *)&c->arena, folder, file)
             : file;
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
      return stored_path(compiler, MDL_FOLDER_MESHDIR, ((const mdl_hfield *)asset)->file);
    case MDL_ENTITY_MESH:
      return stored_path(compiler, MDL_FOLDER_MESHDIR, ((const mdl_mesh *)asset)->file);
    case MDL_ENTITY_SKIN:
      return stored_path(compiler, MDL_FOLDER_MESHDIR, ((const mdl_skin *)asset)->file);
    default:
      return stored_path(compiler, MDL_FOLDER_TEXTUREDIR, ((const mdl_texture *)asset)->file);
  }
}

bool mdl_compile_names(mdl_compiler *c) {
  return mdl_model_set_names(c->model, c->spec->root->model, name_of, c) &&
         mdl_model_set_paths(c->model, path_of, content_type_of, c) && !c->context->heap->fault;
}
