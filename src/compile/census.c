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

typedef struct user_layout {
  mdl_object kind;
  mdl_size_id width;
  size_t given;  // offset in <size>
  size_t user;   // offset in each element
} user_layout;

static const user_layout user_layouts[] = {
    {MDL_OBJ_BODY, MDL_SIZE_NUSER_BODY, offsetof(mdl_size, nuser_body), offsetof(mdl_body, user)},
    {MDL_OBJ_JOINT, MDL_SIZE_NUSER_JNT, offsetof(mdl_size, nuser_jnt), offsetof(mdl_joint, user)},
    {MDL_OBJ_GEOM, MDL_SIZE_NUSER_GEOM, offsetof(mdl_size, nuser_geom), offsetof(mdl_geom, user)},
    {MDL_OBJ_SITE, MDL_SIZE_NUSER_SITE, offsetof(mdl_size, nuser_site), offsetof(mdl_site, user)},
    {MDL_OBJ_CAMERA, MDL_SIZE_NUSER_CAM, offsetof(mdl_size, nuser_cam), offsetof(mdl_camera, user)},
    {MDL_OBJ_TENDON, MDL_SIZE_NUSER_TENDON, offsetof(mdl_size, nuser_tendon),
     offsetof(mdl_tendon, user)},
    {MDL_OBJ_ACTUATOR, MDL_SIZE_NUSER_ACTUATOR, offsetof(mdl_size, nuser_actuator),
     offsetof(mdl_actuator, user)},
    {MDL_OBJ_SENSOR, MDL_SIZE_NUSER_SENSOR, offsetof(mdl_size, nuser_sensor),
     offsetof(mdl_sensor, user)},
};

// Elements that are left out of the model count too.
static size_t longest_user(const mdl_spec *spec, const user_layout *layout) {
  size_t longest = 0;
  for (size_t i = 0; i < mdl_spec_count(spec, layout->kind); i++) {
    const char *element = mdl_spec_at(spec, layout->kind, i);
    const mdl_reals *user = (const void *)(element + layout->user);
    longest = user->count > longest ? user->count : longest;
  }
  return longest;
}

static bool set_user_width(const mdl_compiler *c, const user_layout *layout) {
  const mdl_element *size = &c->spec->root->size->base;
  const int32_t *given = (const void *)((const char *)size + layout->given);
  const uint64_t width = *given >= 0 ? (uint64_t)*given : longest_user(c->spec, layout);
  c->model->sizes[layout->width] = (int64_t)width;
  return width == 0 || mdl_within_limit(c->context, mdl_field_loc(size, given),
                                        width * mdl_count(c, layout->kind), "user values",
                                        c->context->options->max_asset_size, "max_asset_size");
}

static bool set_given_sizes(const mdl_compiler *c) {
  const mdl_size *size = c->spec->root->size;
  c->model->njmax = size->njmax;
  c->model->nconmax = size->nconmax;
  c->model->nuserdata = size->nuserdata;
  bool ok = true;
  for (size_t i = 0; i < MDL_COUNT_OF(user_layouts); i++) {
    ok &= set_user_width(c, &user_layouts[i]);
  }
  return ok;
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
  return set_given_sizes(c) && mdl_model_allocate(c->model);
}
