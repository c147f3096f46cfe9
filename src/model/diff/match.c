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

static void join(mdl_differ *differ, mdl_entity entity, int32_t old_id, int32_t new_id) {
  differ->before.matches[entity][old_id] = new_id;
  differ->after.matches[entity][new_id] = old_id;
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
      join(differ, entity, id, (int32_t)(found - new_matches));
    }
  }
  return true;
}

// Whether the element that has `id` in the new model is the old one under another name.
static bool is_renamed(const mdl_differ *differ, mdl_entity entity, int32_t id, int32_t body) {
  const mdl_model *model = differ->after.model;
  return id < mdl_entity_count(model, entity) && differ->after.matches[entity][id] < 0 &&
         body_of(model, entity, id) == body &&
         (*mdl_entity_name(model, entity, id) ||
          *mdl_entity_name(differ->before.model, entity, id));
}

// Parents precede children, so a body is matched by the time that its contents need it.
static bool match_places(mdl_differ *differ, mdl_entity entity, mdl_arena *scratch) {
  const mdl_model *old_model = differ->before.model;
  const mdl_model *new_model = differ->after.model;
  const int32_t *new_matches = differ->after.matches[entity];
  int32_t *first_unnamed = no_ids(scratch, new_model->nbody);
  int32_t *next_unnamed = no_ids(scratch, mdl_entity_count(new_model, entity));
  if (!first_unnamed || !next_unnamed) {
    return false;
  }
  for (int32_t id = mdl_entity_count(new_model, entity) - 1; id >= 0; id--) {
    if (!*mdl_entity_name(new_model, entity, id)) {
      next_unnamed[id] = first_unnamed[body_of(new_model, entity, id)];
      first_unnamed[body_of(new_model, entity, id)] = id;
    }
  }
  for (int32_t id = 0; id < mdl_entity_count(old_model, entity); id++) {
    const int32_t body = differ->before.matches[MDL_ENTITY_BODY][body_of(old_model, entity, id)];
    if (differ->before.matches[entity][id] >= 0 || body < 0) {
      continue;
    }
    int32_t *unnamed = &first_unnamed[body];
    while (*unnamed >= 0 && new_matches[*unnamed] >= 0) {
      *unnamed = next_unnamed[*unnamed];
    }
    if (*unnamed >= 0 && !*mdl_entity_name(old_model, entity, id)) {
      join(differ, entity, id, *unnamed);
    } else if (is_renamed(differ, entity, id, body)) {
      join(differ, entity, id, id);
    }
  }
  return true;
}

bool mdl_diff_match(mdl_differ *differ, mdl_arena *scratch) {
  for (mdl_entity entity = 0; entity < MDL_ENTITY_COUNT; entity++) {
    const int32_t old_count = mdl_entity_count(differ->before.model, entity);
    const int32_t new_count = mdl_entity_count(differ->after.model, entity);
    differ->before.matches[entity] = no_ids(scratch, old_count);
    differ->after.matches[entity] = no_ids(scratch, new_count);
    if (!differ->before.matches[entity] || !differ->after.matches[entity]) {
      return false;
    }
    if (old_count && new_count &&
        !(match_names(differ, entity, scratch) && match_places(differ, entity, scratch))) {
      return false;
    }
  }
  return true;
}
