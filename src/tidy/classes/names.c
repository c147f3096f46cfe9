// Naming inferred classes as a person would: by role, by the words that the names of their elements
// share, or else by what they set.
#include <string.h>

#include "base/text.h"
#include "spec/value.h"
#include "tidy/classes/moves.h"

enum { MOST_WORDS = 12, MOST_STEMS = 2, MOST_IDEAS = 24 };

typedef struct words {
  const char *items[MOST_WORDS];
  size_t count;
} words;

typedef struct namer {
  mdl_survey *survey;
  mdl_arena *arena;
  const mdl_names *taken;
  mdl_names suffixes;  // for a name that is in use: how many have been numbered after it
  mdl_scope *scope;
  const mdl_draft_node *defaults;  // its first, which says what the class is about
  mdl_draft_nodes users;           // of that kind, here and below
  const char *ideas[MOST_IDEAS];
  size_t idea_count;
} namer;

// Words that tell twins apart, or only repeat what kind of element it is.
static bool is_idle(const char *word) {
  static const char *const idle[] = {"left", "right", "joint", "jnt",   "link",     "geom",
                                     "body", "mesh",  "site",  "motor", "actuator", "act"};
  bool found = strlen(word) < 2;
  for (size_t i = 0; i < MDL_COUNT_OF(idle); i++) {
    found = found || strcmp(word, idle[i]) == 0;
  }
  return found;
}

static bool is_capital(char character) { return mdl_to_lower(character) != character; }

static bool is_letter(char character) {
  return (mdl_to_lower(character) >= 'a' && mdl_to_lower(character) <= 'z') ||
         (unsigned char)character > 0x7F;
}

// "LeftKnee_2" has the one word "knee".
static words words_of(mdl_arena *arena, const char *name) {
  words found = {0};
  for (const char *at = name ? name : ""; *at && found.count < MOST_WORDS;) {
    size_t length = 0;
    while (is_letter(at[length]) &&
           !(length && is_capital(at[length]) && !is_capital(at[length - 1]))) {
      length++;
    }
    char *word = length ? mdl_arena_text(arena, at, length) : NULL;
    for (size_t i = 0; word && i < length; i++) {
      word[i] = mdl_to_lower(word[i]);
    }
    if (word && !is_idle(word)) {
      found.items[found.count++] = word;
    }
    at += length ? length : 1;
  }
  return found;
}

static bool has_word(const words *list, const char *word) {
  bool found = false;
  for (size_t i = 0; i < list->count; i++) {
    found = found || strcmp(list->items[i], word) == 0;
  }
  return found;
}

static void keep_words(words *list, const words *other, bool shared) {
  size_t kept = 0;
  for (size_t i = 0; i < list->count; i++) {
    list->items[kept] = list->items[i];
    kept += has_word(other, list->items[i]) == shared;
  }
  list->count = kept;
}

// NULL if there are no words.
static const char *joined(mdl_arena *arena, const words *list) {
  const char *text = list->count ? list->items[0] : NULL;
  for (size_t i = 1; text && i < list->count; i++) {
    text = mdl_arena_join(arena, text, "_", list->items[i]);
  }
  return text;
}

// An element without a name is known by what it refers to.
static const char *own_name(const mdl_draft_node *node) {
  const char *name = mdl_draft_get(node, "name");
  for (size_t i = 0; !name && i < node->attrs.count; i++) {
    const mdl_attr *row = node->attrs.items[i].row;
    const bool refers =
        row && row->type == MDL_TYPE_REF && row->flags & (MDL_ATTR_FIRST | MDL_ATTR_PARTICULAR);
    name = refers ? node->attrs.items[i].text : NULL;
  }
  return name;
}

static const char *body_name(const mdl_draft_node *node) {
  return mdl_draft_get(node->parent, "name");
}

typedef const char *name_source(const mdl_draft_node *node);

static words shared_words(const namer *self, const mdl_draft_nodes *nodes, name_source *name_of) {
  words shared = words_of(self->arena, nodes->count ? name_of(nodes->items[0]) : NULL);
  for (size_t i = 1; shared.count && i < nodes->count; i++) {
    const words next = words_of(self->arena, name_of(nodes->items[i]));
    keep_words(&shared, &next, true);
  }
  return shared;
}

// A few words of which each name has one, as in "hip_knee". None if it takes more.
static words covering_words(const namer *self, const words *prefix, name_source *name_of) {
  words stems = {0};
  for (size_t i = 0; i < self->users.count; i++) {
    words own = words_of(self->arena, name_of(self->users.items[i]));
    keep_words(&own, prefix, false);
    words known = own;
    keep_words(&known, &stems, true);
    if (!known.count && (!own.count || stems.count == MOST_STEMS)) {
      return (words){0};
    }
    if (!known.count) {
      stems.items[stems.count++] = own.items[0];
    }
  }
  return stems;
}

static void suggest(namer *self, const char *idea) {
  if (idea && self->idea_count < MOST_IDEAS) {
    self->ideas[self->idea_count++] = idea;
  }
}

static void suggest_words(namer *self, const words *list) {
  suggest(self, joined(self->arena, list));
}

static void suggest_pair(namer *self, const char *first, const char *second) {
  if (first && second && strcmp(first, second) != 0) {
    suggest(self, mdl_arena_join(self->arena, first, "_", second));
  }
}

static void gather_users(namer *self, const mdl_scope *scope, mdl_object kind) {
  for (size_t i = 0; i < scope->members.count; i++) {
    if (scope->members.items[i]->tag->kind == kind) {
      (void)MDL_PUSH(self->arena, &self->users, scope->members.items[i]);
    }
  }
  for (size_t i = 0; i < scope->subclasses.count; i++) {
    gather_users(self, scope->subclasses.items[i], kind);
  }
}

// The words that most elements of a kind have, such as a robot's prefix, distinguish nothing.
static words prefix_of(namer *self, mdl_object kind, name_source *name_of) {
  self->users.count = 0;
  gather_users(self, self->survey->main, kind);
  const mdl_draft_nodes *all = &self->users;
  const words sample =
      words_of(self->arena, all->count ? name_of(all->items[all->count / 2]) : NULL);
  size_t counts[MOST_WORDS] = {0};
  for (size_t i = 0; sample.count && i < all->count; i++) {
    const words own = words_of(self->arena, name_of(all->items[i]));
    for (size_t j = 0; j < sample.count; j++) {
      counts[j] += has_word(&own, sample.items[j]);
    }
  }
  words prefix = {0};
  for (size_t j = 0; j < sample.count; j++) {
    prefix.items[prefix.count] = sample.items[j];
    prefix.count += 4 * counts[j] > 3 * all->count;
  }
  return prefix;
}

static const char *role_of(const namer *self) {
  const mdl_draft_node *first = self->defaults;
  if (!mdl_draft_is(first, MDL_TAG_DEFAULT_GEOM)) {
    return NULL;
  }
  if (mdl_is_visual(first)) {
    return mdl_draft_get(first, "contype") ? "visual" : NULL;
  }
  const mdl_draft_node *elder = self->scope->node->previous;
  const mdl_draft_node *geom =
      elder && elder->inferred ? mdl_draft_child(elder, MDL_TAG_DEFAULT_GEOM) : NULL;
  return mdl_is_visual(geom) && mdl_draft_get(geom, "contype") ? "collision" : NULL;
}

// The body or bodies that pass the class on, if they stand in the world.
static const mdl_draft_node *robot_of(const namer *self) {
  const mdl_draft_node *top = self->users.count ? self->users.items[0]->parent : NULL;
  while (top && top->parent && !mdl_draft_is(top->parent, MDL_TAG_WORLDBODY)) {
    top = top->parent;
  }
  return top && mdl_draft_is(top, MDL_TAG_BODY) && top->scope == self->scope ? top : NULL;
}

// A title such as "Unitree G1 scene" gives "unitree_g1".
static const char *plain_name(const namer *self, const char *title) {
  char *name = title ? mdl_arena_string(self->arena, title) : NULL;
  size_t length = 0;
  for (; name && *title; title++) {
    if (is_letter(*title) || mdl_is_digit(*title)) {
      name[length++] = mdl_to_lower(*title);
    } else if (length && name[length - 1] != '_') {
      name[length++] = '_';
    }
  }
  const size_t tail = strlen("_scene");
  length -= length > tail && strncmp(name + length - tail, "_scene", tail) == 0 ? tail : 0;
  length -= length && name[length - 1] == '_';
  return length ? mdl_arena_text(self->arena, name, length) : NULL;
}

// By the type or material that it sets: "box", or under another class "collision_box".
static void suggest_values(namer *self, const char *subject) {
  for (size_t i = 0; i < self->defaults->attrs.count; i++) {
    const mdl_draft_attr *attr = &self->defaults->attrs.items[i];
    if (attr->row->type == MDL_TYPE_REF || strcmp(attr->name, "type") == 0) {
      const char *value = plain_name(self, attr->text);
      suggest(self, subject ? NULL : value);
      suggest_pair(self, subject, value);
    }
  }
}

// The last resort: the type that it has or inherits, such as "hinge", and the attribute that it
// sets.
static void suggest_kind(namer *self, const char *stem) {
  const mdl_draft_node *defaults = self->defaults;
  const mdl_attr *type = mdl_row_named(defaults->tag, "type");
  const char *kind =
      type && defaults->value ? mdl_value_text(self->arena, defaults->value, type) : defaults->name;
  suggest(self, stem ? NULL : kind);
  suggest_pair(self, stem, kind);
  if (defaults->attrs.count == 1) {
    suggest_pair(self, stem ? stem : kind, defaults->attrs.items[0].name);
  }
}

static void gather_ideas(namer *self, const words *prefix, const words *body_prefix) {
  const char *role = role_of(self);
  const char *parent = self->scope->parent->parent ? self->scope->parent->name : NULL;
  words shared = shared_words(self, &self->users, own_name);
  words bodies = shared_words(self, &self->users, body_name);
  const words whole = shared;
  keep_words(&shared, prefix, false);
  keep_words(&bodies, body_prefix, false);
  const char *stem = joined(self->arena, shared.count ? &shared : &bodies);
  const mdl_draft_node *robot = robot_of(self);
  suggest(self, role);
  suggest_pair(self, stem ? stem : parent, role);
  if (robot && !stem &&
      2 * self->users.count > self->survey->main->users[self->defaults->tag->defaults_for]) {
    suggest(self, plain_name(self, mdl_draft_get(self->survey->interpreter->draft->root, "model")));
  }
  // A class that only sets a type or a material is a variant of its parent's role.
  const char *genus =
      parent && (strstr(parent, "visual") || strstr(parent, "collision")) ? parent : NULL;
  if (self->defaults->attrs.count == 1 && !robot) {
    suggest_values(self, genus);
  }
  suggest(self, stem);
  suggest_pair(self, stem, self->defaults->name);
  const words stems = covering_words(self, prefix, own_name);
  const words places = covering_words(self, body_prefix, body_name);
  if (robot) {
    const words top = words_of(self->arena, mdl_draft_get(robot, "name"));
    suggest_words(self, &top);
  } else if (!stem) {
    stem = joined(self->arena, stems.count ? &stems : &places);
    suggest(self, stem);
    suggest_pair(self, stem, self->defaults->name);
  }
  if (!parent) {
    suggest_words(self, &whole);
  }
  suggest_values(self, genus);
  suggest_values(self, stem);
  suggest_kind(self, stem ? stem : genus);
}

static bool is_free(const namer *self, const char *name) {
  return !mdl_names_find(self->taken, name) && !mdl_names_find(&self->survey->classes, name);
}

// Where nothing tells namesakes apart, letters do: "box_b", "box_c"...
static const char *lettered(namer *self, const char *name) {
  enum { LETTERS = 26 };
  size_t *fresh = MDL_NEW(self->arena, size_t, 1);
  size_t *count = fresh ? mdl_names_add(&self->suffixes, self->arena, name, fresh) : NULL;
  const char *result = name;
  while (count && result && !is_free(self, result)) {
    char letters[sizeof(size_t) * 2 + 1] = {0};
    char *first = &letters[sizeof letters - 1];
    for (size_t left = ++*count + 1; left; left = (left - 1) / LETTERS) {
      *--first = (char)('a' + (left - 1) % LETTERS);
    }
    result = mdl_arena_join(self->arena, name, "_", first);
  }
  return count ? result : NULL;
}

static void take_name(namer *self) {
  size_t best = 0;
  while (best < self->idea_count && !is_free(self, self->ideas[best])) {
    best++;
  }
  const char *name = best < self->idea_count ? self->ideas[best]
                     : self->idea_count      ? lettered(self, self->ideas[0])
                                             : NULL;
  name = name ? mdl_arena_string(&self->survey->interpreter->draft->arena, name) : NULL;
  if (name && mdl_names_add(&self->survey->classes, self->arena, name, self->scope)) {
    self->scope->name = name;
  }
}

void mdl_name_classes(mdl_survey *survey, const mdl_names *taken) {
  namer self = {.survey = survey, .arena = &survey->arena, .taken = taken};
  words prefixes[MDL_OBJ_COUNT][2];
  for (mdl_object kind = 0; kind < (mdl_object)MDL_OBJ_COUNT; kind++) {
    prefixes[kind][0] = prefix_of(&self, kind, own_name);
    prefixes[kind][1] = prefix_of(&self, kind, body_name);
  }
  for (size_t i = 0; i < survey->scopes.count; i++) {
    self.scope = survey->scopes.items[i];
    if (!self.scope->node || !self.scope->node->inferred) {
      continue;
    }
    self.defaults = self.scope->node->first_child;
    const mdl_object kind = self.defaults->tag->defaults_for;
    self.users.count = 0;
    self.idea_count = 0;
    gather_users(&self, self.scope, kind);
    gather_ideas(&self, &prefixes[kind][0], &prefixes[kind][1]);
    take_name(&self);
  }
  mdl_relabel(survey);
}
