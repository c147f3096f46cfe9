// Why two releases make different models of one file.
//
// A rule is a candidate for a change if the schema says that it touches that array. Where there are
// several, the file is compiled at the releases in which they begin or end, to see which step moves
// the value.
#include "move/causes.h"

#include <inttypes.h>
#include <string.h>

#include "model/model.h"
#include "spec/value.h"

typedef struct rule_set {
  bool has[MDL_RULE_COUNT];
  size_t count;
} rule_set;

typedef struct finder {
  const mdl_inquiry *inquiry;
  mdl_arena *arena;
  mdl_arena scratch;
  rule_set separating;
  // For a rule whose step has been compiled, the keys of what that step changes.
  const mdl_names *steps[MDL_RULE_COUNT];
} finder;

static void add_rule(rule_set *set, size_t rule, bool wanted) {
  set->count += wanted && !set->has[rule];
  set->has[rule] |= wanted;
}

static const char *key_of(mdl_arena *arena, const mdl_change *change) {
  return mdl_arena_format(arena, "%s %s %" PRId32 " %s", change->kind, change->name,
                          *change->name ? 0 : change->old_id, change->array ? change->array : "");
}

static rule_set candidates_for(const finder *self, const mdl_change *change) {
  rule_set found = {0};
  const char *touched = change->array ? change->array : change->kind;
  for (size_t i = 0; i < MDL_RULE_COUNT; i++) {
    add_rule(&found, i, self->separating.has[i] && mdl_rule_touches(&mdl_rules[i], touched));
  }
  return found;
}

static bool flips(const rule_set *rules, mdl_release a, mdl_release b) {
  for (mdl_rule_id i = 0; i < MDL_RULE_COUNT; i++) {
    if (rules->has[i] && mdl_holds_in(a, i) != mdl_holds_in(b, i)) {
      return true;
    }
  }
  return false;
}

static bool record_step(finder *self, const mdl_model *older, const mdl_model *newer) {
  mdl_names *keys = MDL_NEW(&self->scratch, mdl_names, 1);
  mdl_changes changes = {0};
  bool ok =
      keys && mdl_find_changes(older, newer, self->inquiry->tolerance, &self->scratch, &changes);
  for (size_t i = 0; ok && i < changes.count; i++) {
    const char *key = key_of(&self->scratch, &changes.items[i]);
    ok = key && mdl_names_add(keys, &self->scratch, key, keys);
  }
  for (mdl_rule_id i = 0; i < MDL_RULE_COUNT; i++) {
    if (mdl_holds_in(older->release, i) != mdl_holds_in(newer->release, i)) {
      self->steps[i] = keys;
    }
  }
  return ok;
}

// A release that does not load the file is passed over, which merges two steps.
static bool walk_releases(finder *self, const rule_set *disputed) {
  const mdl_inquiry *inquiry = self->inquiry;
  const bool rises =
      mdl_release_index(inquiry->before->release) < mdl_release_index(inquiry->after->release);
  const mdl_model *older = rises ? inquiry->before : inquiry->after;
  const mdl_model *newest = rises ? inquiry->after : inquiry->before;
  mdl_model *owned = NULL;
  bool ok = true;
  const size_t last = mdl_release_index(newest->release);
  for (size_t i = mdl_release_index(older->release) + 1; ok && i < last; i++) {
    const mdl_release release = mdl_release_at(i);
    const bool ends_step = flips(disputed, mdl_release_at(i - 1), release) &&
                           flips(disputed, release, newest->release);
    mdl_model *model = ends_step ? inquiry->compile(inquiry->user, release) : NULL;
    if (model) {
      ok = record_step(self, older, model);
      mdl_model_free(owned);
      older = owned = model;
    }
  }
  ok = ok && record_step(self, older, newest);
  mdl_model_free(owned);
  return ok;
}

static bool default_differs(const mdl_inquiry *inquiry, const mdl_change *change) {
  if (!change->attribute) {
    return false;
  }
  const char *dot = strrchr(change->attribute, '.');
  for (const mdl_tag *tag = mdl_tags; tag < mdl_tags + MDL_TAG_COUNT; tag++) {
    const bool is_subject =
        dot ? strncmp(tag->name, change->attribute, (size_t)(dot - change->attribute)) == 0
            : mdl_text_equal(tag->kind ? mdl_kind_word(tag->kind) : tag->name, change->kind);
    const int row = is_subject ? mdl_tag_row(tag, dot ? dot + 1 : change->attribute) : -1;
    if (row >= 0 && !(tag->attrs[row]->flags & MDL_ATTR_SHORTHAND) &&
        !mdl_values_equal(mdl_record_defaults(tag->record, inquiry->before->release),
                          mdl_record_defaults(tag->record, inquiry->after->release),
                          tag->attrs[row])) {
      return true;
    }
  }
  return false;
}

static const mdl_cause *cause_of(mdl_arena *arena, size_t index, const mdl_cause *next) {
  const mdl_rule *rule = &mdl_rules[index];
  const mdl_cause cause = {rule->name, rule->sentence,
                           mdl_arena_string(arena, mdl_show_releases(rule->releases).text), next};
  return mdl_arena_copy(arena, &cause, 1, sizeof cause);
}

static void explain(finder *self, mdl_change *change) {
  static const mdl_cause changed_default = {
      "default", "The file leaves the value out, and the releases have different defaults.", "",
      NULL};
  if (default_differs(self->inquiry, change)) {
    change->causes = &changed_default;
    return;
  }
  const rule_set candidates = candidates_for(self, change);
  const char *key = candidates.count > 1 ? key_of(&self->scratch, change) : NULL;
  rule_set confirmed = {0};
  for (size_t i = 0; key && i < MDL_RULE_COUNT; i++) {
    add_rule(&confirmed, i,
             candidates.has[i] && self->steps[i] && mdl_names_find(self->steps[i], key));
  }
  for (size_t i = MDL_RULE_COUNT; i-- > 0;) {
    if (confirmed.count ? confirmed.has[i] : candidates.has[i]) {
      change->causes = cause_of(self->arena, i, change->causes);
    }
  }
}

bool mdl_find_causes(const mdl_inquiry *inquiry, mdl_arena *arena, mdl_changes *changes) {
  finder self = {.inquiry = inquiry, .arena = arena, .scratch.heap = arena->heap};
  for (mdl_rule_id i = 0; i < MDL_RULE_COUNT; i++) {
    add_rule(
        &self.separating, i,
        mdl_rule_separates(inquiry->usage, i, inquiry->before->release, inquiry->after->release));
  }
  rule_set disputed = {0};
  for (size_t i = 0; i < changes->count; i++) {
    const rule_set candidates = candidates_for(&self, &changes->items[i]);
    for (size_t k = 0; candidates.count > 1 && k < MDL_RULE_COUNT; k++) {
      add_rule(&disputed, k, candidates.has[k]);
    }
  }
  const bool ok = !disputed.count || walk_releases(&self, &disputed);
  for (size_t i = 0; ok && i < changes->count; i++) {
    explain(&self, &changes->items[i]);
  }
  mdl_arena_free(&self.scratch);
  return ok && !arena->heap->fault;
}

bool mdl_add_engine_changes(const mdl_inquiry *inquiry, mdl_arena *arena, mdl_changes *changes) {
  for (mdl_rule_id i = 0; i < MDL_RULE_COUNT; i++) {
    if (!mdl_rules[i].engine ||
        !mdl_rule_separates(inquiry->usage, i, inquiry->before->release, inquiry->after->release)) {
      continue;
    }
    const mdl_change change = {.type = MDL_CHANGE_ENGINE,
                               .text = mdl_rules[i].sentence,
                               .kind = "engine",
                               .name = "",
                               .old_id = -1,
                               .new_id = -1,
                               .count = 1,
                               .causes = cause_of(arena, i, NULL)};
    if (!change.causes || !MDL_PUSH(arena, changes, change)) {
      return false;
    }
  }
  return !arena->heap->fault;
}
