// Finding what the elements of a class have in common.
#include "tidy/classes/group.h"

#include <string.h>

#include "tidy/numbers.h"

enum {
  MOST_TERMS = 16,
  HOLDERS_PER_TAKE_BACK = 4,  // restating a default reads badly, so it must be rare
};

// One attribute, whatever its value.
typedef struct mdl_trait_slot {
  size_t count;  // in the pool that is being fitted
  mdl_trait *commonest;
  bool chosen;
} mdl_trait_slot;

typedef struct gatherer {
  mdl_group *group;
  mdl_arena *arena;
  mdl_names traits;
  mdl_names slots;
} gatherer;

bool mdl_is_visual(const mdl_draft_node *node) {
  const mdl_geom *geom = node && node->value && node->tag->record == mdl_tags[MDL_TAG_GEOM].record
                             ? (const mdl_geom *)node->value
                             : NULL;
  return geom && !geom->contype && !geom->conaffinity;
}

// A shortcut has its namesake in a class; the kinds of tendon, say, share one.
static const mdl_tag *tag_in_class(const mdl_tag *tag) {
  const mdl_child_rule *rule = mdl_tag_child(&mdl_tags[MDL_TAG_DEFAULT], tag->name);
  return tag->defaults_for                              ? tag
         : rule && rule->tag->defaults_for == tag->kind ? rule->tag
                                                        : mdl_class_tag(tag->kind);
}

// The same for ".5" and "0.5", and for a short vector and the whole.
static const char *value_key(mdl_arena *arena, const mdl_draft_node *node,
                             const mdl_draft_attr *attr) {
  if (!(attr->row->flags & MDL_ATTR_SHORTHAND)) {
    return mdl_value_text(arena, node->value, attr->row);
  }
  double terms[MOST_TERMS];
  return attr->row->type == MDL_TYPE_REAL
             ? mdl_reals_text(arena, terms, mdl_read_reals(attr->text, terms, MOST_TERMS))
             : attr->text;
}

// What `names` has for the key, which is a new zeroed block of `size` bytes the first time.
static void *intern(gatherer *self, mdl_names *names, const char *key, size_t size) {
  void *known = key ? mdl_names_find(names, key) : NULL;
  if (known || !key) {
    return known;
  }
  const char *kept = mdl_arena_string(self->arena, key);
  void *fresh = kept ? mdl_arena_array(self->arena, 1, size) : NULL;
  return fresh ? mdl_names_add(names, self->arena, kept, fresh) : NULL;
}

static bool add_trait(gatherer *self, mdl_sharer *sharer, const mdl_draft_attr *attr) {
  const mdl_tag *tag = tag_in_class(sharer->node->tag);
  const mdl_releases releases = mdl_tag_child(&mdl_tags[MDL_TAG_DEFAULT], tag->name)->releases;
  if (!mdl_releases_have(releases, self->group->survey->interpreter->spec->release) ||
      !mdl_is_interpreted(attr->row) || attr->row->flags & MDL_ATTR_PARTICULAR ||
      !mdl_row_named(tag, attr->name)) {
    return true;
  }
  mdl_arena *scratch = &self->group->survey->interpreter->scratch;
  const char *slot = mdl_arena_join(scratch, tag->name, " ", attr->name);
  const char *value = slot ? value_key(scratch, sharer->node, attr) : NULL;
  mdl_trait *trait = intern(
      self, &self->traits, value ? mdl_arena_join(scratch, slot, " ", value) : NULL, sizeof *trait);
  if (trait && !trait->slot) {
    *trait =
        (mdl_trait){*attr, tag, intern(self, &self->slots, slot, sizeof *trait->slot), {0}, 0, 0};
    if (!trait->slot || !MDL_PUSH(self->arena, &self->group->traits, trait)) {
      return false;
    }
  }
  return trait && MDL_PUSH(self->arena, &sharer->traits, trait) &&
         MDL_PUSH(self->arena, &trait->holders, sharer);
}

static bool add_sharer(gatherer *self, mdl_draft_node *node, mdl_scope *subclass) {
  mdl_group *group = self->group;
  mdl_sharer *sharer = MDL_NEW(self->arena, mdl_sharer, 1);
  if (!sharer || !MDL_PUSH(self->arena, &group->sharers, sharer)) {
    return false;
  }
  const bool has_value = node && node->value;
  *sharer = (mdl_sharer){.node = node,
                         .subclass = subclass,
                         .fixed = !has_value || (subclass && !subclass->node->inferred),
                         .inherits = !subclass && !mdl_draft_get(node, "class"),
                         .weight = subclass ? subclass->users[group->kind] : 1,
                         .place = group->heirs.count};
  bool ok = !sharer->inherits || MDL_PUSH(self->arena, &group->heirs, sharer);
  for (size_t i = 0; ok && has_value && i < node->attrs.count; i++) {
    ok = add_trait(self, sharer, &node->attrs.items[i]);
  }
  mdl_interpreter_forget(group->survey->interpreter);
  return ok;
}

bool mdl_group_gather(mdl_survey *survey, mdl_scope *scope, mdl_object kind, mdl_group *group) {
  *group = (mdl_group){.survey = survey, .scope = scope, .kind = kind};
  gatherer self = {.group = group, .arena = &survey->arena};
  bool ok = true;
  for (size_t i = 0; ok && i < scope->members.count; i++) {
    ok = scope->members.items[i]->tag->kind != kind ||
         add_sharer(&self, scope->members.items[i], NULL);
  }
  for (size_t i = 0; ok && i < scope->subclasses.count; i++) {
    mdl_scope *subclass = scope->subclasses.items[i];
    ok = !subclass->users[kind] || add_sharer(&self, mdl_scope_defaults(subclass, kind), subclass);
  }
  return ok;
}

typedef struct choice {
  mdl_trait *traits[MDL_MOST_WORDS];
  size_t count;
} choice;

// An author's class keeps its attributes, so it saves nothing; but it does not lack them either.
static void count_traits(const mdl_sharers *pool) {
  for (size_t i = 0; i < pool->count; i++) {
    for (size_t j = 0; j < pool->items[i]->traits.count; j++) {
      mdl_trait *trait = pool->items[i]->traits.items[j];
      trait->count = 0;
      trait->weight = 0;
      *trait->slot = (mdl_trait_slot){0};
    }
  }
  for (size_t i = 0; i < pool->count; i++) {
    for (size_t j = 0; j < pool->items[i]->traits.count; j++) {
      mdl_trait *trait = pool->items[i]->traits.items[j];
      mdl_trait_slot *slot = trait->slot;
      slot->count++;
      trait->count += !pool->items[i]->fixed;
      trait->weight += pool->items[i]->weight;
      if (!slot->commonest || trait->count > slot->commonest->count) {
        slot->commonest = trait;
      }
    }
  }
}

// MuJoCo sizes a keyframe's entry for a joint by the type of its class, so all must have that type.
static bool must_be_unanimous(const mdl_trait *trait) {
  return trait->tag->id == MDL_TAG_DEFAULT_JOINT && strcmp(trait->attr.name, "type") == 0;
}

// `sifting` is for a first look at a pool, from which those that lack too much will drop out.
static bool is_worth_sharing(const mdl_trait *trait, size_t pool, mdl_fit fit, bool sifting) {
  const size_t lacking = pool - trait->slot->count;
  if (trait->count < 2 || 2 * trait->count < pool + sifting) {
    return false;
  }
  if (sifting || (!lacking && !must_be_unanimous(trait))) {
    return true;
  }
  return must_be_unanimous(trait)
             ? trait->count == pool
             : fit != MDL_FIT_UNANIMOUS && mdl_can_take_back(trait->attr.row) &&
                   trait->count >= HOLDERS_PER_TAKE_BACK * lacking;
}

static void choose(const mdl_sharers *pool, mdl_fit fit, bool sifting, const mdl_draft_node *stated,
                   choice *chosen) {
  count_traits(pool);
  chosen->count = 0;
  const mdl_tag *tag = stated ? stated->tag : NULL;
  // A default should be what most elements have, however few attributes say otherwise.
  size_t weight = 0;
  for (size_t i = 0; fit != MDL_FIT_WILLING && i < pool->count; i++) {
    weight += pool->items[i]->weight;
  }
  for (size_t i = 0; i < pool->count; i++) {
    for (size_t j = 0; j < pool->items[i]->traits.count; j++) {
      mdl_trait *trait = pool->items[i]->traits.items[j];
      if (trait == trait->slot->commonest && !trait->slot->chosen && (!tag || trait->tag == tag) &&
          2 * trait->weight >= weight && is_worth_sharing(trait, pool->count, fit, sifting) &&
          !(stated && mdl_draft_get(stated, trait->attr.name))) {
        trait->slot->chosen = true;
        chosen->traits[chosen->count++] = trait;
        tag = trait->tag;
      }
    }
  }
}

// The attributes that it would lose, less those that it would have to add.
static ptrdiff_t saving_of(const mdl_sharer *sharer, const choice *chosen) {
  ptrdiff_t saving = -(ptrdiff_t)chosen->count;
  for (size_t i = 0; i < sharer->traits.count; i++) {
    const mdl_trait *trait = sharer->traits.items[i];
    saving += trait->slot->chosen ? 1 + (trait == trait->slot->commonest && !sharer->fixed) : 0;
  }
  return saving;
}

static bool can_join(const mdl_sharer *sharer, const choice *chosen) {
  for (size_t i = 0; i < chosen->count; i++) {
    const mdl_trait *wanted = chosen->traits[i];
    bool met = mdl_can_take_back(wanted->attr.row) && !must_be_unanimous(wanted);
    for (size_t j = 0; !met && j < sharer->traits.count; j++) {
      const mdl_trait *own = sharer->traits.items[j];
      met = must_be_unanimous(wanted) ? own == wanted : own->slot == wanted->slot;
    }
    if (!met) {
      return false;
    }
  }
  return saving_of(sharer, chosen) > 0;
}

static void sift(mdl_sharers *pool, const choice *chosen) {
  size_t kept = 0;
  for (size_t i = 0; i < pool->count; i++) {
    pool->items[kept] = pool->items[i];
    kept += can_join(pool->items[i], chosen);
  }
  pool->count = kept;
}

void mdl_pattern_fit(mdl_arena *arena, const mdl_sharers *pool, mdl_fit fit,
                     const mdl_draft_node *stated, mdl_pattern *pattern) {
  mdl_sharers *sharers = &pattern->sharers;
  *sharers = (mdl_sharers){0};
  for (size_t i = 0; i < pool->count; i++) {
    mdl_sharer *each = pool->items[i];
    if (fit != MDL_FIT_WILLING || !(each->fixed || each->taken)) {
      (void)MDL_PUSH(arena, sharers, each);
    }
  }
  choice chosen;
  if (fit == MDL_FIT_WILLING) {
    choose(sharers, fit, true, stated, &chosen);
    sift(sharers, &chosen);
  }
  choose(sharers, fit, false, stated, &chosen);
  if (fit == MDL_FIT_WILLING) {
    sift(sharers, &chosen);
  }
  pattern->shared.tag = chosen.count ? chosen.traits[0]->tag : NULL;
  pattern->shared.count = 0;
  pattern->saving = -(ptrdiff_t)chosen.count;
  for (size_t i = 0; i < chosen.count; i++) {
    mdl_phrase_set(&pattern->shared, chosen.traits[i]->attr.name, chosen.traits[i]->attr.text);
  }
  for (size_t i = 0; i < sharers->count; i++) {
    pattern->saving += saving_of(sharers->items[i], &chosen);
  }
}
