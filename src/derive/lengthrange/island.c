// Grouping trees by union and find. The trees that something touches are the roots among the dofs
// that a row holds for it.
#include "derive/lengthrange/island.h"

#include "derive/arrays.h"

static void hold_equality_end(mdl_row *row, int equality, int end) {
  const mdl_model *model = row->model;
  const int object = end ? model->eq_obj2id[equality] : model->eq_obj1id[equality];
  if (object < 0) {
    return;
  }
  switch (model->eq_type[equality]) {
    case MDL_EQ_CONNECT:
    case MDL_EQ_WELD:
      mdl_row_hold_body(row, mdl_equality_body(model, equality, end));
      break;
    case MDL_EQ_JOINT:
      mdl_row_hold_body(row, model->jnt_bodyid[object]);
      break;
    case MDL_EQ_TENDON:
      mdl_row_hold_tendon(row, object);
      break;
    default:
      for (int i = 0; end == 0 && i < mdl_flex_body_count(model, object); i++) {
        mdl_row_hold_body(row, mdl_flex_body(model, object, i));
      }
      break;
  }
}

static int find_leader(int *leaders, int tree) {
  while (leaders[tree] != tree) {
    leaders[tree] = leaders[leaders[tree]];
    tree = leaders[tree];
  }
  return tree;
}

// Put the trees that the row holds in one group, and empty it. Returns one of them, or -1.
static int join_held_trees(int *leaders, mdl_row *row) {
  int leader = -1;
  for (int i = 0; i < row->count; i++) {
    if (row->model->dof_parentid[row->dofs[i]] < 0) {
      const int other = find_leader(leaders, row->model->dof_treeid[row->dofs[i]]);
      leader = leader < 0 ? other : leader;
      leaders[other] = leader;
    }
  }
  mdl_row_clear(row);
  return leader;
}

// Leaves in each `next` a tree that its member touches, or -1.
static void join_trees(mdl_island_map *map, const mdl_model *model, mdl_row *row) {
  for (int tree = 0; tree < model->ntree; tree++) {
    map->leaders[tree] = tree;
    map->trees.next[tree] = tree;
  }
  for (int tendon = 0; tendon < model->ntendon; tendon++) {
    if (model->tendon_limited[tendon] || model->tendon_armature[tendon] != 0 ||
        model->tendon_actuatorid[tendon] != -1) {
      mdl_row_hold_tendon(row, tendon);
    }
    map->tendons.next[tendon] = join_held_trees(map->leaders, row);
  }
  for (int equality = 0; equality < model->neq; equality++) {
    for (int end = 0; model->eq_active0[equality] && end < 2; end++) {
      hold_equality_end(row, equality, end);
    }
    map->equalities.next[equality] = join_held_trees(map->leaders, row);
  }
  for (int tree = 0; tree < model->ntree; tree++) {
    map->leaders[tree] = find_leader(map->leaders, tree);
  }
}

static bool allocate_lists(mdl_island_lists *lists, mdl_arena *arena, int64_t trees,
                           int64_t members) {
  lists->first = mdl_arena_raw(arena, (size_t)trees, sizeof(int));
  lists->next = mdl_arena_raw(arena, (size_t)members, sizeof(int));
  for (int tree = 0; lists->first && tree < trees; tree++) {
    lists->first[tree] = -1;
  }
  return lists->first && lists->next;
}

static void link_lists(mdl_island_lists *lists, const int *leaders, int64_t members) {
  for (int member = (int)members - 1; member >= 0; member--) {
    const int tree = lists->next[member];
    if (tree >= 0) {
      lists->next[member] = lists->first[leaders[tree]];
      lists->first[leaders[tree]] = member;
    }
  }
}

bool mdl_island_map_build(mdl_island_map *map, mdl_arena *arena, const mdl_model *model) {
  mdl_row row;
  map->leaders = mdl_arena_raw(arena, (size_t)model->ntree, sizeof(int));
  if (!map->leaders || !mdl_row_init(&row, arena, model) ||
      !allocate_lists(&map->trees, arena, model->ntree, model->ntree) ||
      !allocate_lists(&map->tendons, arena, model->ntree, model->ntendon) ||
      !allocate_lists(&map->equalities, arena, model->ntree, model->neq)) {
    return false;
  }
  join_trees(map, model, &row);
  link_lists(&map->trees, map->leaders, model->ntree);
  link_lists(&map->tendons, map->leaders, model->ntendon);
  link_lists(&map->equalities, map->leaders, model->neq);
  return true;
}

bool mdl_island_init(mdl_island *island, mdl_arena *arena, const mdl_model *model) {
  *island = (mdl_island){
      .scope.trees = mdl_arena_raw(arena, (size_t)model->ntree, sizeof(int)),
      .scope.tendons = mdl_arena_raw(arena, (size_t)model->ntendon, sizeof(int)),
      .equalities = mdl_arena_raw(arena, (size_t)model->neq, sizeof(int)),
      .dofs = mdl_arena_raw(arena, (size_t)model->nv, sizeof(int)),
      .taken = MDL_NEW(arena, bool, (size_t)model->ntree),
  };
  return island->scope.trees && island->scope.tendons && island->equalities && island->dofs &&
         island->taken;
}

static void append_list(int *members, int *count, const mdl_island_lists *lists, int leader) {
  for (int member = lists->first[leader]; member >= 0; member = lists->next[member]) {
    members[(*count)++] = member;
  }
}

static void hold_actuator(mdl_row *row, int actuator) {
  const mdl_model *model = row->model;
  const int reference = mdl_actuator_reference(model, actuator);
  mdl_row_clear(row);
  mdl_row_hold_body(row, mdl_actuator_body(model, actuator));
  if (model->actuator_trntype[actuator] == MDL_TRN_TENDON) {
    mdl_row_hold_tendon(row, mdl_actuator_target(model, actuator));
  } else if (reference >= 0) {
    mdl_row_hold_body(row, model->site_bodyid[reference]);
  }
}

void mdl_island_gather(mdl_island *island, const mdl_island_map *map, int actuator,
                       mdl_row *scratch) {
  const mdl_model *model = scratch->model;
  mdl_scope *scope = &island->scope;
  scope->tree_count = 0;
  scope->tendon_count = 0;
  island->equality_count = 0;
  island->dof_count = 0;
  hold_actuator(scratch, actuator);
  for (int i = 0; i < scratch->count; i++) {
    const int leader = map->leaders[model->dof_treeid[scratch->dofs[i]]];
    if (!island->taken[leader]) {
      island->taken[leader] = true;
      append_list(scope->trees, &scope->tree_count, &map->trees, leader);
      append_list(scope->tendons, &scope->tendon_count, &map->tendons, leader);
      append_list(island->equalities, &island->equality_count, &map->equalities, leader);
    }
  }
  for (int i = 0; i < scope->tree_count; i++) {
    const int tree = scope->trees[i];
    island->taken[tree] = false;
    for (int k = 0; k < model->tree_dofnum[tree]; k++) {
      island->dofs[island->dof_count++] = model->tree_dofadr[tree] + k;
    }
  }
}
