// Listing the attached classes. Few models name one, so nothing is listed until one does.
#include "read/borrowed.h"

typedef struct entry {
  const char *name;
  const mdl_class *original;
  const mdl_class *stand_in;  // made on first use
} entry;

// The classes that one model can name.
typedef struct catalog {
  const mdl_spec *spec;
  mdl_names models;
  mdl_names by_name;
  MDL_VECTOR(entry *) entries;
  const mdl_element *last_seen;  // in its world, which may still be growing
} catalog;

struct mdl_lenders {
  catalog *own;
  mdl_names catalogs;  // by the identity of the model's file
  uint64_t entry_count;
  bool failed;
};

// Of two classes with one name, the first is found.
static bool add_entry(mdl_reader *reader, catalog *list, const char *name,
                      const mdl_class *original) {
  entry *fresh = mdl_arena_copy(&reader->trees, &(entry){name, original, NULL}, 1, sizeof *fresh);
  const entry *first =
      fresh && name ? mdl_names_add(&list->by_name, &reader->trees, name, fresh) : NULL;
  return first && (first != fresh || MDL_PUSH(&reader->trees, &list->entries, fresh));
}

static bool start_catalog(mdl_reader *reader, catalog *list, const mdl_spec *spec) {
  list->spec = spec;
  list->last_seen = &spec->root->world->base;
  MDL_EACH_CHILD (const mdl_model_asset, asset, spec->root->asset, MDL_TAG_MODEL) {
    if (asset->base.name && asset->spec &&
        !mdl_names_add(&list->models, &reader->trees, asset->base.name, (void *)asset->spec)) {
      return false;
    }
  }
  const mdl_element *top = &spec->root->main_class->base;
  for (const mdl_element *each = top; each; each = mdl_element_next(each, top)) {
    if (each->name && !add_entry(reader, list, each->name, (const mdl_class *)each)) {
      return false;
    }
  }
  return true;
}

static catalog *catalog_of(mdl_reader *reader, const mdl_spec *spec);

// Each of them becomes an element when the model is expanded, so that limit applies.
static bool add_attached(mdl_reader *reader, catalog *list, const mdl_attach *attach) {
  const mdl_spec *child = attach->model ? mdl_names_find(&list->models, attach->model) : NULL;
  if (!child) {
    return true;
  }
  const catalog *lent = catalog_of(reader, child);
  reader->lenders->entry_count += lent ? lent->entries.count : 0;
  bool ok = lent && mdl_within_limit(reader->context, attach->base.loc,
                                     reader->lenders->entry_count, "attached classes",
                                     reader->context->options->max_elements, "max_elements");
  for (size_t i = 0; ok && i < lent->entries.count; i++) {
    const entry *each = lent->entries.items[i];
    const char *name =
        mdl_arena_join(&reader->trees, attach->prefix ? attach->prefix : "", each->name, "");
    ok = add_entry(reader, list, name, each->original);
  }
  return ok;
}

static bool catch_up(mdl_reader *reader, catalog *list) {
  const mdl_element *world = &list->spec->root->world->base;
  for (const mdl_element *each = mdl_element_next(list->last_seen, world); each;
       each = mdl_element_next(each, world)) {
    list->last_seen = each;
    if (mdl_is(each, MDL_TAG_ATTACH) && !add_attached(reader, list, (const mdl_attach *)each)) {
      return false;
    }
  }
  return true;
}

// It recurses once for each level of files, which reading has limited.
static catalog *catalog_of(mdl_reader *reader, const mdl_spec *spec) {
  mdl_names *catalogs = &reader->lenders->catalogs;
  const char *identity = mdl_input_of(spec->root->base.loc)->identity;
  catalog *list = mdl_names_find(catalogs, identity);
  if (list) {
    return list;
  }
  list = MDL_NEW(&reader->trees, catalog, 1);
  return list && mdl_names_add(catalogs, &reader->trees, identity, list) &&
                 start_catalog(reader, list, spec) && catch_up(reader, list)
             ? list
             : NULL;
}

static bool update(mdl_reader *reader) {
  if (reader->lenders) {
    reader->lenders->failed = reader->lenders->failed || !catch_up(reader, reader->lenders->own);
    return !reader->lenders->failed;
  }
  reader->lenders = MDL_NEW(&reader->trees, struct mdl_lenders, 1);
  if (!reader->lenders) {
    return false;
  }
  reader->lenders->own = mdl_locate_included_assets(reader) && mdl_read_model_assets(reader)
                             ? catalog_of(reader, reader->spec)
                             : NULL;
  reader->lenders->failed = !reader->lenders->own;
  return !reader->lenders->failed;
}

static const mdl_class *make_stand_in(mdl_arena *arena, const entry *lent) {
  mdl_class *stand_in = (mdl_class *)mdl_element_clone(arena, &lent->original->base);
  const char *name = mdl_arena_string(arena, lent->name);
  if (!stand_in || !name) {
    return NULL;
  }
  stand_in->base.name = name;
  return stand_in;
}

bool mdl_borrow_class(mdl_reader *reader, const char *name, const mdl_class **found) {
  *found = NULL;
  if (!reader->library) {
    return true;
  }
  if (!update(reader)) {
    return false;
  }
  entry *lent = mdl_names_find(&reader->lenders->own->by_name, name);
  if (!lent) {
    return true;
  }
  lent->stand_in = lent->stand_in ? lent->stand_in : make_stand_in(reader->arena, lent);
  *found = lent->stand_in;
  return *found != NULL;
}

const mdl_names *mdl_known_classes(const mdl_reader *reader) {
  const catalog *own = reader->lenders ? reader->lenders->own : NULL;
  return own ? &own->by_name : &reader->spec->classes;
}
