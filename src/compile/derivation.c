// Hands the finished arrays to the derivation, and tells it where elements were written.
#include "compile/passes.h"
#include "derive/derive.h"
#include "derive/lengthrange/lengthrange.h"

static mdl_loc locate(const void *compiler, int type, int id, const char *attribute) {
  const mdl_compiler *c = compiler;
  const mdl_object kind = (mdl_object)type;
  if ((size_t)id >= mdl_count(c, kind)) {
    return c->spec->root->base.loc;
  }
  const mdl_element *element = mdl_at(c, kind, (size_t)id);
  return attribute ? mdl_loc_value(element->loc, attribute) : element->loc;
}

bool mdl_compile_derived(mdl_compiler *c) {
  const size_t bodies = mdl_count(c, MDL_OBJ_BODY);
  int *sleep = mdl_arena_raw(&c->arena, bodies, sizeof *sleep);
  if (!sleep) {
    return false;
  }
  for (size_t id = 0; id < bodies; id++) {
    sleep[id] = (int)((const mdl_body *)mdl_at(c, MDL_OBJ_BODY, id))->sleep;
  }
  const mdl_root *root = c->spec->root;
  const mdl_derive_settings settings = {.total_mass = root->compiler->settotalmass,
                                        .memory = root->size->memory,
                                        .nstack = root->size->nstack,
                                        .body_sleep = sleep,
                                        .locator = {locate, c}};
  return c->goal == MDL_GOAL_DOF_WEIGHTS ? mdl_derive_dof_weights(c->context, c->model, &settings)
                                         : mdl_derive(c->context, c->model, &settings);
}

bool mdl_compile_length_ranges(mdl_compiler *c) {
  const mdl_length_range *given = c->spec->root->compiler->lengthrange;
  const mdl_lengthrange_settings settings = {.mode = (int)given->mode,
                                             .useexisting = given->useexisting,
                                             .uselimit = given->uselimit,
                                             .accel = given->accel,
                                             .maxforce = given->maxforce,
                                             .timeconst = given->timeconst,
                                             .timestep = given->timestep,
                                             .inttotal = given->inttotal,
                                             .interval = given->interval,
                                             .tolrange = given->tolrange,
                                             .locator = {locate, c}};
  return mdl_derive_length_ranges(c->context, c->model, &settings);
}
