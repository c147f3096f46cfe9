// Allocating a model's arrays, pass by pass.
#include "model/model.h"

#include <string.h>

#include "support/allocator.h"
#include "support/env.h"

TEST(allocates_in_steps_and_keeps_what_is_filled) {
  test_env *env = test_env_new(NULL);
  mdl_model *model = mdl_model_new(&env->context);
  model->nbody = 2;
  ck_assert(mdl_model_allocate(model));
  ck_assert_ptr_null(model->geom_size);
  ck_assert_ptr_null(model->body_user);
  double *positions = model->body_pos;
  positions[5] = 7;
  model->ngeom = 3;
  model->nuser_body = 2;
  ck_assert(mdl_model_allocate(model));
  ck_assert_ptr_eq(model->body_pos, positions);
  ck_assert_double_eq(model->geom_size[8] + model->body_user[3], 0);
  model->nbody = 3;
  ck_assert(mdl_model_finish(model));
  ck_assert_double_eq(model->body_pos[5], 7);
  ck_assert_double_eq(model->body_pos[8], 0);
  ck_assert_ptr_nonnull(model->site_pos);
  test_env_free(env);
  mdl_model_free(model);
}

TEST(buffer_size_aligns_every_array) {
  test_env *env = test_env_new(NULL);
  mdl_model *model = mdl_model_new(&env->context);
  model->nq = 9;
  ck_assert(mdl_model_finish(model));
  ck_assert_int_eq(model->nbuffer, 256);
  mdl_model_free(model);
  test_env_free(env);
}

TEST(refuses_sizes_beyond_an_address) {
  test_env *env = test_env_new(NULL);
  mdl_model *model = mdl_model_new(&env->context);
  model->nmeshvert = INT32_MAX;
  ck_assert(!mdl_model_allocate(model));
  ASSERT_DIAG(env->diags, "limit", "nmeshvert is 2147483647", 0);
  model->nmeshvert = 0;
  model->nkey = model->nq = INT32_MAX - 1;
  ck_assert_ptr_null(mdl_model_allocate_raw(model, MDL_ARRAY_KEY_QPOS));
  ASSERT_DIAG(env->diags, "limit", "key_qpos is too large", 0);
  mdl_model_free(model);
  test_env_free(env);
}

TEST(a_fault_reaches_the_callers_heap) {
  test_env *env = test_env_new(&(mdl_options){.size = sizeof(mdl_options), .max_memory = 1 << 20});
  mdl_model *model = mdl_model_new(&env->context);
  model->ntexdata = 2 << 20;
  ck_assert(!mdl_model_allocate(model));
  ck_assert_int_eq(env->heap.fault, MDL_HEAP_OVER_LIMIT);
  mdl_model_free(model);
  test_env_free(env);
}

static bool build_with_raw_block(const mdl_options *options, void *user) {
  (void)user;
  test_env *env = test_env_new(options);
  mdl_model *model = mdl_model_new(&env->context);
  bool ok = model != NULL;
  if (ok) {
    model->ntexdata = 1 << 16;
    ok = mdl_model_allocate_raw(model, MDL_ARRAY_TEX_DATA) != NULL;
  }
  if (ok) {
    model->tex_data[model->ntexdata - 1] = 9;
    ok = mdl_model_finish(model);
  }
  if (ok) {
    ck_assert_int_eq(model->tex_data[model->ntexdata - 1], 9);
  }
  ck_assert_int_eq(env->heap.fault, ok ? MDL_HEAP_OK : MDL_HEAP_EXHAUSTED);
  test_env_free(env);
  mdl_model_free(model);
  return ok;
}

TEST(raw_blocks_survive_and_never_leak) { test_each_allocation(build_with_raw_block, NULL); }
