// Pairs the elements of two models.
#include <inttypes.h>

#include "base/names.h"
#include "model/diff/diff.h"
#include "model/names.h"

// The body that holds an element; the world for the kinds that stand outside the tree.
static int32_t body_of(const mdl_model *model, mdl_entity entity, int32_t id) {
  switch (entity) {
    case MDL_ENTITY_BODY:
      return model->body_parentid[id];
    case MDL_ENTITY_JOINT:
      return model->jnt_bodyid[id];
    case MDL_ENTITY_GEOM:
      return model->geom_bodyid[id];
    case MDL_ENTITY_SITE:
      return model->site_bodyid[id];
    case MDL_ENTITY_CAMERA:
      return model->cam_bodyid[id];
    case MDL_ENTITY_LIGHT:
      return model->light_bodyid[id];
    default:
      return 0;
  }
}

void mdl_diff_label(mdl_buffer *text, const mdl_model *model, mdl_entity entity, int32_t id) {
  const char *name = mdl_entity_name(model, entity, id);
  if (*name) {
    mdl_buffer_format(text, "'%s'", name);
    return;
  }
  mdl_buffer_format(text, "%" PRId32, id);
  const int32_t body = body_of(model, entity, id);
  const char *body_name = mdl_entity_name(model, MDL_ENTITY_BODY, body);
  if (body && *body_name) {
    mdl_buffer_format(text, " in body '%s'", body_name);
  }
}

static int32_t *no_ids(mdl_arena *scratch, int64_t count) {
  int32_t *ids = mdl_arena_raw(scratch, (size_t)count, sizeof *ids);
  for (int64_t i = 0; ids && i < count; i++) {
    ids[i] = -1;
  }
  return ids;
}

// The model's own hash table is not used, because similar names crowd together in it.
static bool match_names(mdl_differ *differ, mdl_entity entity, mdl_arena *scratch) {
  int32_t *new_matches = differ->after.matches[entity];
  mdl_names names = {0};
  for (int32_t id = 0; id < mdl_entity_count(differ->after.model, entity); id++) {
    const char *name = mdl_entity_name(differ->after.model, entity, id);
    if (*name && !mdl_names_add(&names, scratch, name, &new_matches[id])) {
      return false;
    }
  }
  for (int32_t id = 0; id < mdl_entity_count(differ->before.model, entity); id++) {
    const int32_t *found =
        mdl_names_find(&names, mdl_entity_name(differ->before.model, entity, id));
    if (found && *found < 0) {
      mdl_diff_join(differ, entity, id, (int32_t)(found - new_matches));
    }
  }
  return true;
}

// The unmatched elements of one kind, body by body.
typedef struct siblings {
  int32_t *ids;
  size_t *starts;  // by body, and one more
} siblings;

static bool group_by_body(siblings *groups, const mdl_diff_side *side, mdl_entity entity,
                          mdl_arena *scratch) {
  const mdl_model *model = side->model;
  const int32_t count = mdl_entity_count(model, entity);
  groups->ids = MDL_NEW(scratch, int32_t, (size_t)count);
  groups->starts = MDL_NEW(scratch, size_t, (size_t)model->nbody + 1);
  if (!groups->ids || !groups->starts) {
    return false;
  }
  for (int32_t id = 0; id < count; id++) {
    groups->starts[body_of(model, entity, id)] += side->matches[entity][id] < 0;
  }
  for (int64_t body = 0; body < model->nbody; body++) {
    groups->starts[body + 1] += groups->starts[body];
  }
  for (int32_t id = count - 1; id >= 0; id--) {
    if (side->matches[entity][id] < 0) {
      groups->ids[--groups->starts[body_of(model, entity, id)]] = id;
    }
  }
  return true;
}

static mdl_id_list siblings_in(const siblings *groups, int32_t body) {
  return (mdl_id_list){groups->ids + groups->starts[body],
                       groups->starts[body + 1] - groups->starts[body]};
}

// Parents precede children, so a body is matched by the time that its contents need it.
static bool match_places(mdl_differ *differ, mdl_entity entity, mdl_arena *scratch) {
  mdl_aligner aligner = {.differ = differ, .heap = scratch->heap, .entity = entity};
  mdl_diff_list_members(differ, entity, MDL_MEMBER_AUTHORED, &aligner.members);
  siblings before;
  siblings after;
  bool ok = group_by_body(&before, &differ->before, entity, scratch) &&
            group_by_body(&after, &differ->after, entity, scratch);
  for (int32_t body = 0; ok && body < differ->before.model->nbody; body++) {
    const int32_t match = differ->before.matches[MDL_ENTITY_BODY][body];
    ok = match < 0 ||
         mdl_diff_align(&aligner, siblings_in(&before, body), siblings_in(&after, match));
  }
  return ok;
}

// All names come first, since elements are compared by what they refer to as well.
bool mdl_diff_match(mdl_differ *differ, mdl_arena *scratch) {
  bool ok = true;
  for (mdl_entity entity = 0; ok && entity < MDL_ENTITY_COUNT; entity++) {
    int32_t **before = &differ->before.matches[entity];
    int32_t **after = &differ->after.matches[entity];
    *before = no_ids(scratch, mdl_entity_count(differ->before.model, entity));
    *after = no_ids(scratch, mdl_entity_count(differ->after.model, entity));
    ok = *before && *after && match_names(differ, entity, scratch);
  }
  for (mdl_entity entity = 0; ok && entity < MDL_ENTITY_COUNT; entity++) {
    ok = !mdl_entity_count(differ->before.model, entity) || match_places(differ, entity, scratch);
  }
  return ok;
}
