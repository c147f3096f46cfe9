// Gives the model the names of its elements and the paths of its assets.
#include "model/names.h"

#include "compile/passes.h"

static const void *element_of(const mdl_compiler *c, mdl_entity entity, int32_t id) {
  const mdl_object kind = (mdl_object)mdl_entity_table[entity].object_type;
  return (size_t)id < mdl_count(c, kind) ? mdl_at(c, kind, (size_t)id) : NULL;
}

static const char *name_of(const void *compiler, mdl_entity entity, int32_t id) {
  const mdl_element *element = element_of(compiler, entity, id);
  return element ? element->name : NULL;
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
      return ((const mdl_texture *)asset)->file;
  }
}

bool mdl_compile_names(mdl_compiler *c) {
  return mdl_model_set_names(c->model, c->spec->root->model, name_of, c) &&
         mdl_model_set_paths(c->model, path_of, c);
}
