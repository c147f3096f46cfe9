// Giving a copied spec strings, lists and sources of its own.
#include <string.h>

#include "spec/copy.h"
#include "spec/identity.h"
#include "spec/value.h"

typedef struct detacher {
  mdl_arena *arena;
  mdl_arena scratch;
  mdl_names copies;  // of sources and of their texts, by the identity of the original
  struct mdl_asset_cache *assets;
} detacher;

// A refusal leaves NULL or the original in place, and the heap's fault ends the whole.
static const char *own_text(detacher *self, const char *text) {
  return text ? mdl_arena_string(self->arena, text) : NULL;
}

static void note_copy(detacher *self, const void *original, void *copy) {
  const char *identity = mdl_arena_string(&self->scratch, mdl_identify(original).text);
  if (identity) {
    mdl_names_add(&self->copies, &self->scratch, identity, copy);
  }
}

// The copies that a macro makes share one text.
static void own_source_text(detacher *self, mdl_source *source) {
  const char *original = source->text;
  const mdl_source *sharer = mdl_names_find(&self->copies, mdl_identify(original).text);
  if (sharer) {
    source->text = sharer->text;
    source->checkpoints = sharer->checkpoints;
    return;
  }
  const char *text = mdl_arena_text(self->arena, original, source->size);
  if (text && mdl_source_set_text(source, self->arena, text, source->size)) {
    note_copy(self, original, source);
  }
}

static void own_loc(detacher *self, mdl_loc *loc) {
  while (loc->source) {
    const mdl_source *original = loc->source;
    loc->source = mdl_names_find(&self->copies, mdl_identify(original).text);
    mdl_source *source =
        loc->source ? NULL : mdl_arena_copy(self->arena, original, 1, sizeof *original);
    if (!source) {
      return;
    }
    note_copy(self, original, source);
    source->path = own_text(self, source->path);
    source->origin_note = own_text(self, source->origin_note);
    if (source->text) {
      own_source_text(self, source);
    }
    loc->source = source;
    loc = &source->origin;
  }
}

static void own_member(detacher *self, mdl_element *element, const mdl_attr *attr) {
  const mdl_values values = mdl_values_of(element, attr);
  void *items = mdl_field(element, attr);
  if (attr->storage != MDL_STORED_INLINE) {
    items = values.count
                ? mdl_arena_copy(self->arena, values.items, values.count, mdl_type_size(attr->type))
                : NULL;
    memcpy(mdl_field(element, attr), &items, sizeof items);
  }
  const char **texts = mdl_type_is_text(attr->type) ? items : NULL;
  for (size_t i = 0; texts && i < values.count; i++) {
    texts[i] = own_text(self, texts[i]);
  }
}

static void own_element(detacher *self, mdl_element *element) {
  const mdl_record *record = element->tag->record;
  element->name = own_text(self, element->name);
  own_loc(self, &element->loc);
  for (size_t i = 0; i < record->member_count; i++) {
    if (record->members[i]->offset >= sizeof(mdl_element)) {
      own_member(self, element, record->members[i]);
    }
  }
}

static void own_defaults(detacher *self, mdl_class *owner) {
  for (size_t kind = 0; kind < MDL_OBJ_COUNT; kind++) {
    const mdl_element *shared = owner->defaults[kind];
    mdl_element *copy = shared ? mdl_element_clone(self->arena, shared) : NULL;
    if (copy) {
      const mdl_class *author = shared->default_class;
      copy->given = author && mdl_text_equal(author->base.name, owner->base.name) ? copy->given : 0;
      copy->default_class = owner;
      own_element(self, copy);
      owner->defaults[kind] = copy;
    }
  }
}

// A class that stands in for an attached model's lies outside the tree.
static void own_stand_in(detacher *self, mdl_element *user) {
  const mdl_element *original = &user->default_class->base;
  mdl_element *copy = mdl_names_find(&self->copies, mdl_identify(original).text);
  if (!copy && (copy = mdl_element_clone(self->arena, original))) {
    note_copy(self, original, copy);
    own_element(self, copy);
    own_defaults(self, (mdl_class *)copy);
  }
  user->default_class = (const mdl_class *)copy;
}

// It recurses once for each level of files, which reading has limited.
static void own_spec(detacher *self, mdl_spec *spec) {
  spec->assets = self->assets;
  spec->root->owner = NULL;
  spec->folder = own_text(self, spec->folder);
  spec->comment = own_text(self, spec->comment);
  spec->classes = (mdl_names){0};
  mdl_element *top = &spec->root->base;
  for (mdl_element *each = top; each && !self->arena->heap->fault;
       each = mdl_element_next(each, top)) {
    own_element(self, each);
    if (each->default_class && !each->default_class->base.parent) {
      own_stand_in(self, each);
    }
    if (mdl_is(each, MDL_TAG_DEFAULT) && each->name) {
      own_defaults(self, (mdl_class *)each);
      mdl_names_add(&spec->classes, self->arena, each->name, each);
    } else if (mdl_is(each, MDL_TAG_MODEL)) {
      own_spec(self, (mdl_spec *)((mdl_model_asset *)each)->spec);
    }
  }
}

bool mdl_spec_detach(mdl_spec *copy, struct mdl_asset_cache *assets) {
  detacher self = {.arena = copy->arena, .scratch = {.heap = copy->arena->heap}, .assets = assets};
  own_spec(&self, copy);
  mdl_arena_free(&self.scratch);
  return !copy->arena->heap->fault;
}
