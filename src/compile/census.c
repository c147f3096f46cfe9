// Decides which elements reach the model, and counts them.
#include <stddef.h>

#include "compile/passes.h"
#include "compile/prune.h"

static bool order_as_written(mdl_compiler *c, mdl_object kind) {
  mdl_order *order = &c->orders[kind];
  order->count = mdl_spec_count(c->spec, kind);
  order->elements = mdl_arena_raw(&c->arena, order->count, sizeof(const mdl_element *));
  order->ids = mdl_arena_raw(&c->arena, order->count, sizeof *order->ids);
  if (!order->elements || !order->ids) {
    return false;
  }
  for (size_t i = 0; i < order->count; i++) {
    order->elements[i] = mdl_spec_at(c->spec, kind, i);
    order->ids[i] = (int32_t)i;
  }
  return true;
}

static void count_elements(mdl_compiler *c) {
  for (size_t i = 0; i < MDL_ENTITY_COUNT; i++) {
    const mdl_entity_info *entity = &mdl_entity_table[i];
    if (i != MDL_ENTITY_KEY && i != MDL_ENTITY_PLUGIN) {
      c->model->sizes[entity->count] = (int64_t)mdl_count(c, (mdl_object)entity->object_type);
    }
  }
}

// Elements that are left out of the model count too.
static int64_t user_width(const mdl_spec *spec, int32_t given, mdl_object kind, size_t offset) {
  if (given >= 0) {
    return given;
  }
  size_t width = 0;
  for (size_t i = 0; i < mdl_spec_count(spec, kind); i++) {
    const mdl_reals *user = (const void *)((const char *)mdl_spec_at(spec, kind, i) + offset);
    width = user->count > width ? user->count : width;
  }
  return (int64_t)width;
}

static void set_given_sizes(const mdl_spec *spec, mdl_model *m) {
  const mdl_size *size = spec->root->size;
  m->njmax = size->njmax;
  m->nconmax = size->nconmax;
  m->nuserdata = size->nuserdata;
  m->nuser_body = user_width(spec, size->nuser_body, MDL_OBJ_BODY, offsetof(mdl_body, user));
  m->nuser_jnt = user_width(spec, size->nuser_jnt, MDL_OBJ_JOINT, offsetof(mdl_joint, user));
  m->nuser_geom = user_width(spec, size->nuser_geom, MDL_OBJ_GEOM, offsetof(mdl_geom, user));
  m->nuser_site = user_width(spec, size->nuser_site, MDL_OBJ_SITE, offsetof(mdl_site, user));
  m->nuser_cam = user_width(spec, size->nuser_cam, MDL_OBJ_CAMERA, offsetof(mdl_camera, user));
  m->nuser_tendon =
      user_width(spec, size->nuser_tendon, MDL_OBJ_TENDON, offsetof(mdl_tendon, user));
  m->nuser_actuator =
      user_width(spec, size->nuser_actuator, MDL_OBJ_ACTUATOR, offsetof(mdl_actuator, user));
  m->nuser_sensor =
      user_width(spec, size->nuser_sensor, MDL_OBJ_SENSOR, offsetof(mdl_sensor, user));
}

static bool prune(mdl_compiler *c) {
  const mdl_settings *settings = c->spec->root->compiler;
  if (!settings->fusestatic && !settings->discardvisual) {
    return true;
  }
  mdl_mentions mentions = {0};
  if (!mdl_find_mentions(c, &mentions) ||
      (settings->fusestatic && !mdl_fuse_static(c, &mentions))) {
    return false;
  }
  if (settings->discardvisual) {
    mdl_discard_visual(c, &mentions);
  }
  return true;
}

bool mdl_compile_census(mdl_compiler *c) {
  for (mdl_object kind = MDL_OBJ_BODY; kind <= MDL_OBJ_PLUGIN; kind++) {
    if (!order_as_written(c, kind)) {
      return false;
    }
  }
  if (!prune(c)) {
    return false;
  }
  count_elements(c);
  set_given_sizes(c->spec, c->model);
  return mdl_model_allocate(c->model);
}
