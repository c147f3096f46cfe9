// The `conflict` policies: what happens when an attached model has other global settings.
#include "lower/compose/macros.h"
#include "spec/value.h"

// One element of settings in both models.
typedef struct pairing {
  mdl_copier *copier;
  mdl_element *parent;
  const mdl_element *child;
} pairing;

static double number_at(const mdl_element *element, const mdl_attr *row, size_t i) {
  const void *items = mdl_values_of(element, row).items;
  switch (row->type) {
    case MDL_TYPE_REAL:
      return ((const double *)items)[i];
    case MDL_TYPE_FLOAT:
      return ((const float *)items)[i];
    case MDL_TYPE_BYTES:
      return (double)((const int64_t *)items)[i];
    default:
      return ((const int32_t *)items)[i];
  }
}

static bool differ(const mdl_element *a, const mdl_element *b, const mdl_attr *row) {
  for (size_t i = 0; i < row->max_count; i++) {
    if (number_at(a, row, i) != number_at(b, row, i)) {
      return true;
    }
  }
  return false;
}

static const mdl_element *defaults_of(const pairing *both) {
  return mdl_record_defaults(both->parent->tag->record, both->copier->into->spec->release);
}

static bool is_changed(const pairing *both, const mdl_element *element, const mdl_attr *row) {
  return differ(element, defaults_of(both), row);
}

// A size that is written with its default value counts as absent.
static bool is_written(const mdl_element *element, const mdl_attr *row) {
  return !mdl_is(element, MDL_TAG_SIZE) && mdl_row_given(element, row);
}

static mdl_conflict_policy policy_of(const pairing *both) {
  return both->copier->into->settings.conflict;
}

static void report(const pairing *both, const mdl_attr *row, mdl_code code, const char *outcome) {
  mdl_assembly *into = both->copier->into;
  mdl_diags *diags = into->context->diags;
  const mdl_loc loc = mdl_copied_loc(both->copier, both->child->loc);
  mdl_report(diags, code, mdl_loc_value(loc, row->name),
             "the attached model's '%s' differs from its parent's%s", row->name, outcome);
  if (mdl_row_given(both->parent, row)) {
    mdl_note_at(diags, mdl_loc_value(both->parent->loc, row->name), "the parent's is here");
  }
  if (code == MDL_E_CONFLICT) {
    mdl_hint(diags, "make them agree, or keep the parent's with <compiler conflict=\"warning\"/>");
    into->failed = true;
  }
}

static void keep_parent(const pairing *both, const mdl_attr *row) {
  report(both, row, MDL_W_MERGE_CONFLICT, ", which is kept");
}

static void take_child(const pairing *both, const mdl_attr *row) {
  report(both, row, MDL_W_MERGE_CONFLICT, ", and replaces it");
  mdl_value_assign(both->parent, both->child, row);
}

static void settle(const pairing *both, const mdl_attr *row) {
  bool by_parent = is_written(both->parent, row);
  bool by_child = is_written(both->child, row);
  if (!by_parent && !by_child) {
    by_parent = is_changed(both, both->parent, row);
    by_child = is_changed(both, both->child, row);
  }
  if (!by_child || !differ(both->parent, both->child, row)) {
    return;
  }
  const mdl_conflict_policy policy = policy_of(both);
  const bool child_is_less = number_at(both->child, row, 0) < number_at(both->parent, row, 0);
  if (by_parent && policy == MDL_CONFLICT_ERROR) {
    report(both, row, MDL_E_CONFLICT, "");
  } else if (by_parent && policy == MDL_CONFLICT_MERGE && row->merge == MDL_MERGE_NEVER) {
    report(both, row, MDL_E_CONFLICT, ", and the two cannot be merged");
  } else if (policy == MDL_CONFLICT_MERGE &&
             (!by_parent || child_is_less == (row->merge == MDL_MERGE_LESSER))) {
    take_child(both, row);
  } else {
    keep_parent(both, row);
  }
}

// Merging adds the groups that the child disables.
static void settle_mask(const pairing *both, const mdl_attr *row) {
  int32_t *mask = mdl_field(both->parent, row);
  const int32_t wanted = *(const int32_t *)mdl_values_of(both->child, row).items;
  if (wanted & ~*mask && policy_of(both) == MDL_CONFLICT_MERGE) {
    report(both, row, MDL_W_MERGE_CONFLICT, ", and is added to it");
    *mask |= wanted;
  } else if (wanted & ~*mask) {
    keep_parent(both, row);
  }
}

static void settle_options(const pairing *both) {
  const mdl_tag *tag = both->parent->tag;
  for (size_t i = 0; i < tag->attr_count; i++) {
    const mdl_attr *row = tag->attrs[i];
    if (row->type == MDL_TYPE_MASK) {
      settle_mask(both, row);
    } else {
      settle(both, row);
    }
  }
}

// The flags that start as `usual` are one word of bits in MuJoCo, and are settled together.
static void settle_flags(const pairing *both, mdl_switch usual) {
  const mdl_record *record = both->parent->tag->record;
  uint64_t members = 0;
  uint64_t changed = 0;
  for (size_t i = 0; i < record->member_count; i++) {
    const mdl_attr *row = record->members[i];
    members |= (uint64_t)(number_at(defaults_of(both), row, 0) == usual) << row->member;
    changed |= (uint64_t)is_changed(both, both->child, row) << row->member;
  }
  const bool any_written = (both->parent->given | both->child->given) & members;
  const uint64_t by_parent = any_written ? both->parent->given & members : members;
  const uint64_t by_child = any_written ? both->child->given & members : members;
  for (size_t i = 0; changed & by_child && i < record->member_count; i++) {
    const mdl_attr *row = record->members[i];
    if (!(by_child >> row->member & 1) || !differ(both->parent, both->child, row)) {
      continue;
    }
    if (policy_of(both) == MDL_CONFLICT_MERGE && changed >> row->member & 1) {
      take_child(both, row);
    } else if (policy_of(both) == MDL_CONFLICT_ERROR && by_parent >> row->member & 1) {
      report(both, row, MDL_E_CONFLICT, "");
    } else {
      keep_parent(both, row);
    }
  }
}

// Outside <option>, a setting that cannot be merged is not compared either.
static void settle_mergeable(const pairing *both) {
  const mdl_tag *tag = both->parent->tag;
  for (size_t i = 0; i < tag->attr_count; i++) {
    if (tag->attrs[i]->merge != MDL_MERGE_NEVER) {
      settle(both, tag->attrs[i]);
    }
  }
}

void mdl_merge_globals(mdl_copier *self) {
  const mdl_root *parent = self->into->spec->root;
  const mdl_root *child = self->from->spec->root;
  const pairing flags = {self, &parent->option->flag->base, &child->option->flag->base};
  const pairing map = {self, &parent->visual->map->base, &child->visual->map->base};
  const pairing global = {self, &parent->visual->global->base, &child->visual->global->base};
  settle_options(&(pairing){self, &parent->option->base, &child->option->base});
  settle_flags(&flags, MDL_SWITCH_ENABLE);
  settle_flags(&flags, MDL_SWITCH_DISABLE);
  settle_mergeable(&map);
  settle_mergeable(&global);
  settle_mergeable(&(pairing){self, &parent->size->base, &child->size->base});
}
