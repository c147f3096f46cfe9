// Inferring classes, in rounds. In each, a class tries these steps on its elements, and stops at
// the first that changes something:
//
//   1. if it is `main`, give the bodies of a robot a class of their own;
//   2. take over what all of them say;
//   3. part the geoms that are only seen from those that collide;
//   4. take over what nearly all of them say;
//   5. make a class for each set that has enough in common.
//
// The next round does the same inside the new classes. Every step takes attributes off elements, so
// the rounds come to an end.
#include "base/sort.h"
#include "tidy/classes/moves.h"
#include "tidy/passes.h"

// In elements and attributes.
enum {
  CLASS_COST = 2,     // <default class="">
  DEFAULTS_COST = 1,  // the <geom> or <joint> in it
  LEAST_GAIN = 2,     // for which an existing class is changed
  MANY_ATTRIBUTES = 4,
};

// With more bodies than this in the world, a model is a scene.
enum { MOST_ROBOTS = 3 };

typedef struct inference {
  mdl_survey *survey;
  mdl_scope *scope;
  mdl_group groups[MDL_OBJ_COUNT];
  size_t group_count;
  bool is_scene;
  mdl_names *joints;  // their nodes, by name
} inference;

static mdl_arena *arena_of(const inference *self) { return &self->survey->arena; }

typedef struct roles {
  mdl_sharers visual;
  mdl_sharers collision;
} roles;

// A floor, or a marker that the application moves, has no role in a robot.
static bool is_scenery(const mdl_draft_node *geom) {
  return mdl_draft_is(geom->parent, MDL_TAG_WORLDBODY) || mdl_draft_get(geom->parent, "mocap");
}

// Whether the pool has both roles in earnest. No default may then be taken from either.
static bool split_roles(const inference *self, const mdl_sharers *pool, roles *split) {
  *split = (roles){0};
  for (size_t i = 0; i < pool->count; i++) {
    mdl_sharer *each = pool->items[i];
    if (!each->subclass && !each->fixed && mdl_draft_is(each->node, MDL_TAG_GEOM) &&
        !is_scenery(each->node)) {
      mdl_sharers *role = mdl_is_visual(each->node) && mdl_draft_get(each->node, "contype")
                              ? &split->visual
                              : &split->collision;
      (void)MDL_PUSH(arena_of(self), role, each);
    }
  }
  return split->visual.count >= 2 && split->collision.count >= 2 &&
         3 * split->visual.count >= split->collision.count;
}

// A file without a floor is likely to be included in a scene, which its `main` would then reach.
static bool may_amend(const inference *self, const mdl_group *group, mdl_fit fit) {
  const mdl_scope *scope = self->scope;
  if (scope->pinned || !scope->name) {
    return false;
  }
  if (scope == self->survey->main) {
    return self->is_scene || mdl_scope_defaults(scope, group->kind);
  }
  return scope->node->inferred || fit == MDL_FIT_UNANIMOUS;
}

static bool amend(const inference *self, mdl_fit fit) {
  bool changed = false;
  for (size_t i = 0; i < self->group_count; i++) {
    const mdl_group *group = &self->groups[i];
    const mdl_draft_node *stated = mdl_scope_defaults(self->scope, group->kind);
    const ptrdiff_t least = LEAST_GAIN + (stated ? 0 : DEFAULTS_COST);
    roles split;
    if (!may_amend(self, group, fit) || split_roles(self, &group->sharers, &split)) {
      continue;
    }
    mdl_pattern pattern;
    mdl_move move = {.group = group, .pattern = &pattern};
    mdl_pattern_fit(arena_of(self), &group->sharers, fit, stated, &pattern);
    if (pattern.saving >= least && mdl_move_try(&move, self->scope, true, fit) &&
        pattern.saving >= least) {
      mdl_move_make(&move, mdl_scope_node(self->survey, self->scope));
      changed = true;
    }
  }
  return changed;
}

// The heirs inside `bodies`, which are in the order of the document.
static mdl_sharers heirs_within(const inference *self, const mdl_group *group,
                                const mdl_draft_nodes *bodies) {
  mdl_sharers within = {0};
  size_t body = 0;
  for (size_t i = 0; i < group->heirs.count; i++) {
    const size_t order = group->heirs.items[i]->node->order;
    while (body < bodies->count && bodies->items[body]->last_order < order) {
      body++;
    }
    if (body < bodies->count && bodies->items[body]->order < order) {
      (void)MDL_PUSH(arena_of(self), &within, group->heirs.items[i]);
    }
  }
  return within;
}

// The gain of a class for all that `bodies` hold. It is made if `class_node` is given.
static ptrdiff_t share_within(const inference *self, const mdl_draft_nodes *bodies,
                              mdl_draft_node *class_node) {
  ptrdiff_t gain = -CLASS_COST - (ptrdiff_t)bodies->count;
  for (size_t i = 0; i < self->group_count; i++) {
    const mdl_sharers pool = heirs_within(self, &self->groups[i], bodies);
    mdl_pattern pattern;
    mdl_move move = {.group = &self->groups[i], .pattern = &pattern};
    roles split;
    mdl_pattern_fit(arena_of(self), &pool, MDL_FIT_ALL, NULL, &pattern);
    if (pattern.saving > DEFAULTS_COST && !split_roles(self, &pool, &split) &&
        mdl_move_try(&move, self->scope, false, MDL_FIT_ALL) && pattern.saving > DEFAULTS_COST) {
      // `main` could take what all share for nothing.
      const bool needs_class = pool.count < self->groups[i].sharers.count ||
                               !may_amend(self, &self->groups[i], MDL_FIT_ALL);
      gain += needs_class ? pattern.saving - DEFAULTS_COST : 0;
      if (class_node) {
        mdl_move_make(&move, class_node);
      }
    }
  }
  for (size_t i = 0; class_node && i < bodies->count; i++) {
    mdl_draft_set(self->survey->interpreter->draft, bodies->items[i], "childclass",
                  mdl_draft_get(class_node, "class"));
  }
  return gain;
}

// With `free`, only those that could pass a new class on.
static mdl_draft_nodes top_bodies(const inference *self, bool free) {
  mdl_draft_nodes bodies = {0};
  const mdl_draft_node *root = self->survey->interpreter->draft->root;
  for (const mdl_draft_node *world = root->first_child; world; world = world->next) {
    for (mdl_draft_node *each = world->first_child; each; each = each->next) {
      if (mdl_draft_is(each, MDL_TAG_BODY) &&
          !(free && (each->holds_macro || mdl_childclass_attribute(each)))) {
        (void)MDL_PUSH(arena_of(self), &bodies, each);
      }
    }
  }
  return bodies;
}

static size_t extent_of(const mdl_draft_node *body) { return body->last_order - body->order; }

// For all bodies of the world, or for the large ones, or for the largest, whichever gains most.
static bool make_robot_class(const inference *self) {
  const mdl_draft_nodes all = top_bodies(self, true);
  mdl_draft_node **largest = all.items;
  for (size_t i = 1; i < all.count; i++) {
    largest = extent_of(all.items[i]) > extent_of(*largest) ? &all.items[i] : largest;
  }
  mdl_draft_nodes large = {0};
  for (size_t i = 0; i < all.count; i++) {
    if (2 * extent_of(all.items[i]) > extent_of(*largest)) {
      (void)MDL_PUSH(arena_of(self), &large, all.items[i]);
    }
  }
  const mdl_draft_nodes choices[] = {{largest, all.count > 0, 0}, large, all};
  const mdl_draft_nodes *best = NULL;
  ptrdiff_t most = LEAST_GAIN - 1;
  for (size_t i = 0; i < MDL_COUNT_OF(choices); i++) {
    const bool is_new =
        choices[i].count > (i ? choices[i - 1].count : 0) && choices[i].count <= MOST_ROBOTS;
    const ptrdiff_t gain = is_new ? share_within(self, &choices[i], NULL) : 0;
    best = gain > most ? &choices[i] : best;
    most = gain > most ? gain : most;
  }
  mdl_draft_node *class_node = best ? mdl_add_class(self->survey, self->scope) : NULL;
  return class_node && share_within(self, best, class_node) > 0;
}

static void make_class(const inference *self, const mdl_move *move, bool spreading, bool *spread) {
  mdl_draft_node *class_node = mdl_add_class(self->survey, self->scope);
  if (class_node) {
    mdl_move_make(move, class_node);
    *spread |= mdl_label(move->group, &move->pattern->sharers, spreading, class_node);
  }
}

static ptrdiff_t gain_of(const mdl_group *group, const mdl_pattern *pattern, bool spreading) {
  // A class wins a tie if it keeps twins from drifting apart in many attributes.
  return pattern->saving + (pattern->shared.count >= MANY_ATTRIBUTES) - CLASS_COST - DEFAULTS_COST -
         (ptrdiff_t)mdl_label_cost(group, &pattern->sharers, spreading);
}

// The two classes stand or fall together: `collision` may hold no more than a group number, and
// still tell the reader what a geom is for.
static bool make_role_classes(const inference *self, const mdl_group *group) {
  roles split;
  if (!split_roles(self, &group->sharers, &split)) {
    return false;
  }
  mdl_pattern visual;
  mdl_pattern collision;
  mdl_move seen = {.group = group, .pattern = &visual};
  mdl_move touched = {.group = group, .pattern = &collision};
  mdl_pattern_fit(arena_of(self), &split.visual, MDL_FIT_ALL, NULL, &visual);
  mdl_pattern_fit(arena_of(self), &split.collision, MDL_FIT_ALL, NULL, &collision);
  if (!mdl_move_try(&seen, self->scope, false, MDL_FIT_ALL) ||
      gain_of(group, &visual, false) <= 0) {
    return false;
  }
  bool spread = false;
  const ptrdiff_t gain = gain_of(group, &visual, false);
  make_class(self, &seen, false, &spread);
  if (mdl_move_try(&touched, self->scope, false, MDL_FIT_ALL) && collision.saving > 0 &&
      4 * gain_of(group, &collision, false) + gain > 0) {
    make_class(self, &touched, false, &spread);
  }
  return true;
}

// The class of the joints that the sharers drive, if it has no other joints and no actuators yet.
static mdl_scope *class_of_joints(const inference *self, const mdl_sharers *sharers) {
  mdl_scope *home = NULL;
  for (size_t i = 0; i < sharers->count; i++) {
    const char *name = mdl_draft_get(sharers->items[i]->node, "joint");
    const mdl_draft_node *joint = name ? mdl_names_find(self->joints, name) : NULL;
    if (!joint || (home && joint->scope != home)) {
      return NULL;
    }
    home = joint->scope;
  }
  const bool suits = home && home != self->survey->main && !home->stale &&
                     home->users[MDL_OBJ_JOINT] == sharers->count &&
                     !home->users[MDL_OBJ_ACTUATOR] && !mdl_scope_defaults(home, MDL_OBJ_ACTUATOR);
  return suits ? home : NULL;
}

static bool join_joints(const inference *self, mdl_move *move) {
  const mdl_group *group = move->group;
  mdl_pattern *pattern = move->pattern;
  mdl_scope *home =
      group->kind == MDL_OBJ_ACTUATOR ? class_of_joints(self, &pattern->sharers) : NULL;
  if (!home || !mdl_move_try(move, home, true, MDL_FIT_ALL) ||
      gain_of(group, pattern, false) + CLASS_COST <= 0) {
    return false;
  }
  mdl_move_make(move, home->node);
  mdl_label(group, &pattern->sharers, false, home->node);
  home->users[MDL_OBJ_ACTUATOR] += pattern->sharers.count;
  for (mdl_scope *each = home; each; each = each->parent) {
    each->stale = true;
  }
  return true;
}

typedef struct seed {
  const mdl_trait *trait;
  ptrdiff_t gain;
} seed;

static int by_gain(const void *a, const void *b, void *user) {
  (void)user;
  return ((const seed *)a)->gain < ((const seed *)b)->gain;
}

// The pattern of those that have a trait, and what a class for it would gain.
static ptrdiff_t grow(const mdl_group *group, mdl_arena *arena, const mdl_trait *trait,
                      mdl_pattern *pattern) {
  mdl_pattern_fit(arena, &trait->holders, MDL_FIT_WILLING, NULL, pattern);
  return gain_of(group, pattern, true);
}

// The best patterns go first. One that has lost most of its gain to them waits for the next round.
static bool make_pattern_classes(const inference *self, const mdl_group *group, bool *spread) {
  mdl_arena scratch = {.heap = arena_of(self)->heap};
  seed *seeds = MDL_NEW(arena_of(self), seed, group->traits.count);
  mdl_pattern pattern;
  size_t count = 0;
  for (size_t i = 0; seeds && i < group->traits.count; i++) {
    const mdl_trait *trait = group->traits.items[i];
    if (trait->holders.count > 1) {
      seeds[count] = (seed){trait, grow(group, &scratch, trait, &pattern)};
      count += seeds[count].gain + CLASS_COST > 0;
      mdl_arena_free(&scratch);
    }
  }
  bool changed = false;
  count = mdl_sort(scratch.heap, seeds, count, sizeof *seeds, by_gain, NULL) ? count : 0;
  for (size_t i = 0; i < count; i++) {
    mdl_move move = {.group = group, .pattern = &pattern};
    const ptrdiff_t gain = grow(group, &scratch, seeds[i].trait, &pattern);
    if (join_joints(self, &move)) {
      changed = true;
    } else if (gain > 0 && 2 * gain >= seeds[i].gain &&
               mdl_move_try(&move, self->scope, false, MDL_FIT_WILLING) &&
               gain_of(group, &pattern, true) > 0) {
      make_class(self, &move, true, spread);
      changed = true;
    }
    mdl_arena_free(&scratch);
  }
  return changed;
}

// Actuators wait until the joints have their classes, which they may share.
static bool work_on(inference *self, bool with_actuators) {
  self->group_count = 0;
  for (mdl_object kind = 0; kind < (mdl_object)MDL_OBJ_COUNT; kind++) {
    if (self->scope->users[kind] > 1 && (kind == MDL_OBJ_ACTUATOR) == with_actuators &&
        !mdl_group_gather(self->survey, self->scope, kind, &self->groups[self->group_count++])) {
      return false;
    }
  }
  bool changed = (self->scope == self->survey->main && !with_actuators && make_robot_class(self)) ||
                 amend(self, MDL_FIT_UNANIMOUS);
  for (size_t i = 0; !changed && i < self->group_count; i++) {
    changed = make_role_classes(self, &self->groups[i]);
  }
  if (changed || amend(self, MDL_FIT_ALL)) {
    return true;
  }
  bool spread = false;
  for (size_t i = 0; !spread && i < self->group_count; i++) {
    changed |= make_pattern_classes(self, &self->groups[i], &spread);
  }
  return changed;
}

static bool look_around(inference *self) {
  const mdl_survey *survey = self->survey;
  self->is_scene = top_bodies(self, false).count > MOST_ROBOTS;
  for (size_t i = 0; i < survey->scopes.count; i++) {
    const mdl_draft_nodes *members = &survey->scopes.items[i]->members;
    for (size_t j = 0; j < members->count; j++) {
      mdl_draft_node *node = members->items[j];
      const char *name = mdl_draft_is(node, MDL_TAG_JOINT) ? mdl_draft_get(node, "name") : NULL;
      self->is_scene |= (mdl_draft_is(node, MDL_TAG_GEOM) || mdl_draft_is(node, MDL_TAG_SITE)) &&
                        mdl_draft_is(node->parent, MDL_TAG_WORLDBODY);
      if (name && !mdl_names_add(self->joints, arena_of(self), name, node)) {
        return false;
      }
    }
  }
  return true;
}

// What a class changes, the classes below it see only in the next survey.
static bool run_round(mdl_survey *survey, bool with_actuators) {
  mdl_names joints = {0};
  inference self = {.survey = survey, .joints = &joints};
  if (mdl_dissolve_empty_classes(survey) || !look_around(&self)) {
    return true;
  }
  bool changed = false;
  for (size_t i = 0; i < survey->scopes.count; i++) {
    mdl_scope *scope = survey->scopes.items[i];
    self.scope = scope;
    scope->stale |= scope->parent && scope->parent->stale;
    if (scope->name && !scope->stale && work_on(&self, with_actuators)) {
      scope->stale = true;
      changed = true;
    }
  }
  return changed;
}

void mdl_infer_classes(mdl_interpreter *interpreter, const mdl_names *taken) {
  mdl_survey survey;
  bool with_actuators = false;
  while (mdl_survey_take(interpreter, &survey)) {
    bool changed = run_round(&survey, with_actuators);
    if (!changed && !with_actuators) {
      with_actuators = true;
      changed = run_round(&survey, with_actuators);
    }
    if (!changed) {
      mdl_name_classes(&survey, taken);
      mdl_settle_labels(&survey);
      break;
    }
    mdl_survey_free(&survey);
  }
  mdl_survey_free(&survey);
}
