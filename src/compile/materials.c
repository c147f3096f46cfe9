// Materials, and the textures of their layers.
#include "compile/media.h"
#include "compile/passes.h"

static void write_material(const mdl_compiler *c, const mdl_material *material, size_t id) {
  mdl_model *m = c->model;
  for (size_t role = 0; role < MDL_TEXROLE_COUNT; role++) {
    m->mat_texid[MDL_TEXROLE_COUNT * id + role] =
        mdl_forgets_textures(c) ? -1
                                : mdl_resolve_name_id(c, &material->base, material->layers,
                                                      MDL_OBJ_TEXTURE, material->layers[role]);
  }
  m->mat_texuniform[id] = material->texuniform;
  m->mat_emission[id] = material->emission;
  m->mat_specular[id] = material->specular;
  m->mat_shininess[id] = material->shininess;
  m->mat_reflectance[id] = material->reflectance;
  m->mat_metallic[id] = material->metallic;
  m->mat_roughness[id] = material->roughness;
  MDL_SET_ROW(m->mat_texrepeat, id, material->texrepeat);
  MDL_SET_ROW(m->mat_rgba, id, material->rgba);
}

bool mdl_compile_materials(mdl_compiler *c) {
  mdl_require_names(c, MDL_OBJ_MATERIAL);
  for (size_t id = 0; id < mdl_count(c, MDL_OBJ_MATERIAL); id++) {
    write_material(c, mdl_at(c, MDL_OBJ_MATERIAL, id), id);
  }
  return true;
}
