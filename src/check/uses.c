// Assets and classes that nothing uses.
#include "check/rules.h"
#include "spec/value.h"

typedef struct usage {
  mdl_arena arena;
  mdl_names used[MDL_OBJ_COUNT];
} usage;

static bool mark(usage *self, mdl_object kind, const char *name) {
  return !name || mdl_names_add(&self->used[kind], &self->arena, name, self);
}

static bool is_used(const usage *self, const mdl_element *element) {
  return element->name && mdl_names_find(&self->used[element->tag->kind], element->name);
}

// A class serves through the classes inside it.
static bool mark_class(usage *self, const mdl_class *used) {
  for (const mdl_element *at = used ? &used->base : NULL;
       at && mdl_is(at, MDL_TAG_DEFAULT) && !is_used(self, at); at = at->parent) {
    if (!mark(self, MDL_OBJ_CLASS, at->name)) {
      return false;
    }
  }
  return true;
}

static bool mark_references(usage *self, const mdl_element *element) {
  const mdl_record *record = element->tag->record;
  for (size_t i = 0; i < record->member_count; i++) {
    const mdl_attr *attr = record->members[i];
    const mdl_values names =
        attr->type == MDL_TYPE_REF ? mdl_values_of(element, attr) : (mdl_values){0};
    for (size_t k = 0; k < names.count; k++) {
      if (!mark(self, mdl_reference_kind(element, attr), ((const char *const *)names.items)[k])) {
        return false;
      }
    }
  }
  return mark_class(self, element->default_class) &&
         (!mdl_is(element, MDL_TAG_ATTACH) ||
          mark(self, MDL_OBJ_MODEL, ((const mdl_attach *)element)->model));
}

// What a class names is needed as long as the class is there.
static bool mark_defaults(usage *self, const mdl_class *holder) {
  for (size_t kind = 0; kind < MDL_OBJ_COUNT; kind++) {
    const mdl_element *defaults = holder->defaults[kind];
    if (defaults && !mark_references(self, defaults)) {
      return false;
    }
  }
  return true;
}

static bool is_idle_asset(const usage *self, const mdl_element *asset) {
  const bool shows_itself =
      mdl_is(asset, MDL_TAG_SKIN) ||
      (mdl_is(asset, MDL_TAG_TEXTURE) && ((const mdl_texture *)asset)->type == MDL_TEXTURE_SKYBOX);
  return !shows_itself && !is_used(self, asset);
}

// An included file may serve other models too, so only the model's own file is judged.
static bool is_own(const mdl_element *element) {
  return element->loc.source && !element->loc.source->origin.source;
}

static void report_classes(const mdl_context *context, const mdl_spec *spec, const usage *self) {
  const mdl_element *top = &spec->root->main_class->base;
  for (const mdl_element *at = top->first_child; at;) {
    const bool unused = mdl_is(at, MDL_TAG_DEFAULT) && !is_used(self, at);
    if (unused && is_own(at)) {
      mdl_report_at(context, at, &at->name, MDL_W_UNUSED_CLASS, "nothing uses class '%s'%s",
                    at->name,
                    mdl_seek_tag(at->first_child, MDL_TAG_DEFAULT) ? ", or those inside it" : "");
    }
    at = unused ? mdl_element_skip(at, top) : mdl_element_next(at, top);
  }
}

static void report_assets(const mdl_context *context, const mdl_spec *spec, const usage *self) {
  for (const mdl_element *asset = spec->root->asset->first_child; asset; asset = asset->next) {
    if (is_own(asset) && is_idle_asset(self, asset)) {
      mdl_report_at(context, asset, &asset->name, MDL_W_UNUSED_ASSET, "nothing uses %s",
                    mdl_describe(asset).text);
    }
  }
}

bool mdl_check_uses(const mdl_context *context, const mdl_spec *spec) {
  // A file with an empty world is a library for others to include.
  if (!spec->root->world->base.first_child) {
    return true;
  }
  usage self = {.arena = {.heap = context->heap}};
  const mdl_element *top = &spec->root->base;
  bool ok = true;
  for (const mdl_element *at = top; ok && at; at = mdl_element_next(at, top)) {
    ok = mark_references(&self, at);
  }
  if (ok) {
    report_classes(context, spec, &self);
  }
  top = &spec->root->main_class->base;
  for (const mdl_element *at = top; ok && at; at = mdl_element_next(at, top)) {
    ok = !mdl_is(at, MDL_TAG_DEFAULT) || mark_defaults(&self, (const mdl_class *)at);
  }
  if (ok) {
    report_assets(context, spec, &self);
  }
  mdl_arena_free(&self.arena);
  return ok;
}
