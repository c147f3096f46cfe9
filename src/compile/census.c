// Decides which elements reach the model, and counts them.
#include <inttypes.h>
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

// In earlier releases, elements that are left out of the model count too.
static size_t longest_user(const mdl_compiler *c, const user_layout *layout) {
  size_t longest = 0;
  for (size_t i = 0; i < mdl_spec_count(c->spec, layout->kind); i++) {
    const mdl_element *element = mdl_spec_at(c->spec, layout->kind, i);
    const mdl_reals *user = (const void *)((const char *)element + layout->user);
    longest = user->count > longest && !mdl_is_forgotten(c, element) ? user->count : longest;
  }
  return longest;
}

// `given` is the member of <size> that the value comes from.
static bool set_size(const mdl_compiler *c, mdl_size_id id, const int32_t *given, int64_t value) {
  const mdl_size_info *info = &mdl_size_table[id];
  c->model->sizes[id] = value;
  return (value >= info->least && value <= info->most) ||
         MDL_FAIL(c->context, &c->spec->root->size->base, given, MDL_E_BAD_VALUE,
                  "'%s' must be from %" PRId64 " to %" PRId64 ", not %" PRId64, info->name,
                  info->least, info->most, value);
}

static bool set_user_width(const mdl_compiler *c, const user_layout *layout) {
  const mdl_element *size = &c->spec->root->size->base;
  const int32_t *given = (const void *)((const char *)size + layout->given);
  const uint64_t width = *given >= 0 ? (uint64_t)*given : longest_user(c, layout);
  if (!set_size(c, layout->width, given, (int64_t)width)) {
    return false;
  }
  return width == 0 || mdl_within_limit(c->context, mdl_field_loc(size, given),
                                        width * mdl_count(c, layout->kind), "user values",
                                        c->context->options->max_asset_size, "max_asset_size");
}

static bool set_given_sizes(const mdl_compiler *c) {
  const mdl_size *size = c->spec->root->size;
  bool ok = set_size(c, MDL_SIZE_NJMAX, &size->njmax, size->njmax);
  ok &= set_size(c, MDL_SIZE_NCONMAX, &size->nconmax, size->nconmax);
  ok &= set_size(c, MDL_SIZE_NUSERDATA, &size->nuserdata, size->nuserdata);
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
  if (!mdl_find_mentions(c, &mentions) || (mdl_fuses_static(c) && !mdl_fuse_static(c, &mentions))) {
    return false;
  }
  if (settings->discardvisual) {
    mdl_discard_visual(c, &mentions);
  }
  return true;
}

static void warn_of_deprecations(const mdl_compiler *c) {
  const mdl_settings *settings = c->spec->root->compiler;
  const mdl_statistic *statistic = c->spec->root->statistic;
  if (settings->settotalmass > 0 && mdl_holds(c->context, MDL_RULE_SETTOTALMASS_DEPRECATED) &&
      mdl_report_at(c->context, &settings->base, &settings->settotalmass, MDL_W_RELEASE,
                    "'settotalmass' still works, but MuJoCo means to remove it")) {
    mdl_hint(c->context->diags, "put the bodies in a <frame> with 'massscale'");
  }
  if (statistic->meaninertia && mdl_holds(c->context, MDL_RULE_MEANINERTIA_DEPRECATED) &&
      mdl_report_at(
          c->context, &statistic->base, &statistic->meaninertia, MDL_W_RELEASE,
          "'meaninertia' no longer affects the simulation, and MuJoCo means to remove it")) {
    mdl_hint(c->context->diags, "delete it");
  }
}

bool mdl_compile_census(mdl_compiler *c) {
  warn_of_deprecations(c);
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
