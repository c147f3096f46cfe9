// The tables of names and paths.
#include "model/names.h"

#include <string.h>

#include "model/model.h"
#include "model/sample.h"
#include "support/env.h"

static const char *name_in(const void *model, mdl_entity entity, int32_t id) {
  return mdl_entity_name(model, entity, id);
}

TEST(builds_the_tables_that_mujoco_builds) {
  test_env *env = test_env_new(NULL);
  mdl_model *sample = load_sample();
  mdl_model *model = mdl_model_new(&env->context);
  for (mdl_entity entity = 0; entity < MDL_ENTITY_COUNT; entity++) {
    model->sizes[mdl_entity_table[entity].count] = mdl_entity_count(sample, entity);
  }
  ck_assert(mdl_model_set_names(model, "sample", name_in, sample));
  ck_assert_int_eq(model->nnames, sample->nnames);
  ck_assert_int_eq(model->nnames_map, sample->nnames_map);
  ck_assert_mem_eq(model->names, sample->names, (size_t)sample->nnames);
  ck_assert_mem_eq(model->names_map, sample->names_map, sizeof(int32_t) * sample->nnames_map);
  ck_assert_int_eq(model->name_keyadr[0], sample->name_keyadr[0]);
  mdl_model_free(model);
  mdl_model_free(sample);
  test_env_free(env);
}

static const char *listed_name(const void *names, mdl_entity entity, int32_t id) {
  return entity == MDL_ENTITY_GEOM ? ((const char *const *)names)[id] : NULL;
}

TEST(finds_each_of_many_similar_names) {
  enum { COUNT = 1500 };
  test_env *env = test_env_new(NULL);
  const char *names[COUNT];
  for (int32_t id = 0; id < COUNT; id++) {
    names[id] = id % 7 ? mdl_arena_format(&env->arena, "g_%d_%d", id / 40, id % 40) : NULL;
  }
  mdl_model *model = mdl_model_new(&env->context);
  model->ngeom = COUNT;
  model->nsite = 1;
  ck_assert(mdl_model_set_names(model, NULL, listed_name, (const void *)names));
  for (int32_t id = 0; id < COUNT; id++) {
    const char *name = names[id] ? names[id] : "";
    ck_assert_str_eq(mdl_entity_name(model, MDL_ENTITY_GEOM, id), name);
    ck_assert_int_eq(mdl_entity_find(model, MDL_ENTITY_GEOM, name), *name ? id : -1);
  }
  ck_assert_int_eq(mdl_entity_find(model, MDL_ENTITY_SITE, "g_0_1"), -1);
  ck_assert_int_eq(mdl_entity_find(model, MDL_ENTITY_KEY, "g_0_1"), -1);
  ck_assert_ptr_null(mdl_find_name_fault(model).expected);
  mdl_model_free(model);
  test_env_free(env);
}

static const char *no_text(const void *user, mdl_entity entity, int32_t id) {
  (void)user, (void)entity, (void)id;
  return NULL;
}

static const char *path_of(const void *user, mdl_entity entity, int32_t id) {
  return user && id == 0 ? mdl_entity_table[entity].name : NULL;
}

TEST(paths_list_height_fields_first_and_are_never_empty) {
  test_env *env = test_env_new(NULL);
  mdl_model *model = mdl_model_new(&env->context);
  model->nmesh = 2;
  model->nhfield = model->ntex = 1;
  ck_assert(mdl_model_set_paths(model, path_of, no_text, NULL));
  ck_assert_int_eq(model->npaths, 1);
  ck_assert_int_eq(model->mesh_pathadr[0], -1);
  ck_assert(mdl_model_set_paths(model, path_of, no_text, model));
  static const char expected[] = "hfield\0mesh\0texture";
  ck_assert_int_eq(model->npaths, sizeof expected);
  ck_assert_mem_eq(model->paths, expected, sizeof expected);
  ck_assert_int_eq(model->mesh_pathadr[0], 7);
  ck_assert_int_eq(model->mesh_pathadr[1], -1);
  ck_assert_int_eq(model->tex_pathadr[0], 12);
  mdl_model_free(model);
  test_env_free(env);
}
