// Files are opened by many threads, so the search waits until the end of the call, and then lists
// each nearby folder once.
#include "base/missing.h"

#include <string.h>

#include "base/disk.h"
#include "base/file.h"
#include "base/listing.h"
#include "base/names.h"
#include "base/path.h"
#include "base/text.h"

enum {
  LEVELS_BELOW_MODEL = 4,
  LEVELS_BELOW_PARENT = 2,  // as far as ../meshes/visual
  MOST_ENTRIES = 50000,     // after so many, no more folders are listed
  MOST_NAMESAKES = 64,
};

// Attached to a report, in the memory of its list.
typedef struct missing_file {
  const char *path;
  const char *written;  // in the model
  const char *base;     // the folder from which that leads
  const char *model_folder;
  const char *own_folder;  // of the file that names it
  const char *setting;     // that chooses `base`, or NULL
  bool is_stripped;
} missing_file;

typedef struct namesake {
  const char *path;
  size_t rank;
  struct namesake *next;
} namesake;

typedef struct search {
  const mdl_context *context;
  mdl_arena arena;
  mdl_names folders;  // to their mdl_listing
  mdl_names files;    // from a name in lower case to the list of its namesakes
  mdl_names tops;     // from which a walk has started
  size_t entries;
} search;

static void note_settings(mdl_diags *diags, const mdl_search_folders *folders, mdl_file_kind kind) {
  const struct mdl_search_folder *folder = &folders->of[kind];
  if (folder->setting) {
    mdl_note_at(diags, folder->loc, "this '%s' leads to '%s'", folder->setting, folder->path);
  }
  if (kind != MDL_FILE_XML && folders->strippath.source) {
    mdl_note_at(diags, folders->strippath, "'strippath' drops the folders from the file's name");
  }
}

void mdl_explain_missing(const mdl_context *context, const char *path, mdl_loc loc,
                         mdl_file_kind kind) {
  static const char *const settings[] = {
      [MDL_FILE_MESH] = "meshdir", [MDL_FILE_TEXTURE] = "texturedir"};
  mdl_arena *arena = mdl_diags_arena_for(context->diags, MDL_E_MISSING_FILE);
  const mdl_search_folders *folders = loc.source ? loc.source->folders : NULL;
  if (arena && folders) {
    note_settings(context->diags, folders, kind);
  }
  missing_file *file = arena && !context->options->files ? MDL_NEW(arena, missing_file, 1) : NULL;
  if (!file) {
    return;
  }
  file->path = mdl_arena_string(arena, path);
  if (folders && folders->of[kind].path && loc.source->text) {
    file->written = mdl_arena_text(arena, loc.source->text + loc.offset, loc.length);
    file->base = mdl_arena_string(arena, folders->of[kind].path);
    file->model_folder = mdl_arena_string(arena, folders->of[MDL_FILE_XML].path);
    file->own_folder = mdl_file_folder(context, arena, loc.source->path);
    file->setting = mdl_wording(loc, settings[kind], NULL);
    file->is_stripped = kind != MDL_FILE_XML && folders->strippath.source;
  }
  mdl_diags_attach(context->diags, file->path ? file : NULL);
}

static char *lower_case(mdl_arena *arena, const char *name) {
  char *copy = mdl_arena_string(arena, name);
  for (char *at = copy; at && *at; at++) {
    *at = mdl_to_lower(*at);
  }
  return copy;
}

static void add_file(search *self, const char *folder, const char *name) {
  const char *key = lower_case(&self->arena, name);
  namesake *fresh = key ? MDL_NEW(&self->arena, namesake, 1) : NULL;
  const char *path = fresh ? mdl_arena_join(&self->arena, folder, "/", name) : NULL;
  namesake *first = path ? mdl_names_add(&self->files, &self->arena, key, fresh) : NULL;
  if (!first) {
    return;
  }
  *fresh = (namesake){path, self->entries, NULL};
  if (first != fresh) {
    fresh->next = first->next;
    first->next = fresh;
  }
}

// NULL if the search has had its share.
static const mdl_listing *list_once(search *self, const char *folder) {
  mdl_listing *listing = mdl_names_find(&self->folders, folder);
  if (listing || self->entries > MOST_ENTRIES) {
    return listing;
  }
  listing = MDL_NEW(&self->arena, mdl_listing, 1);
  if (!listing) {
    return NULL;
  }
  *listing = mdl_list_folder(self->context, &self->arena, folder);
  self->entries += 1 + listing->count;
  for (size_t i = 0; i < listing->count; i++) {
    if (!listing->items[i].is_folder) {
      add_file(self, folder, listing->items[i].name);
    }
  }
  return mdl_names_add(&self->folders, &self->arena, folder, listing);
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than LEVELS_BELOW_MODEL
static void walk(search *self, const char *folder, int levels) {
  const mdl_listing *listing = folder ? list_once(self, folder) : NULL;
  for (size_t i = 0; listing && levels > 0 && i < listing->count; i++) {
    if (listing->items[i].is_folder) {
      walk(self, mdl_arena_join(&self->arena, folder, "/", listing->items[i].name), levels - 1);
    }
  }
}

static void walk_once(search *self, const char *top, int levels) {
  const char *key = top ? mdl_arena_format(&self->arena, "%d%s", levels, top) : NULL;
  if (key && mdl_names_add(&self->tops, &self->arena, key, (void *)key) == key) {
    walk(self, top, levels);
  }
}

static size_t common_ending(const char *a, const char *b) {
  const size_t a_length = strlen(a);
  const size_t b_length = strlen(b);
  size_t count = 0;
  while (count < a_length && count < b_length &&
         a[a_length - count - 1] == b[b_length - count - 1]) {
    count++;
  }
  return count;
}

// The one that has most of the path as it is written; of those, the first that was found.
static const char *best_namesake(search *self, const missing_file *file) {
  const char *key = lower_case(&self->arena, mdl_path_name(file->path));
  const namesake *best = key ? mdl_names_find(&self->files, key) : NULL;
  const namesake *other = best;
  for (size_t i = 0; other && i < MOST_NAMESAKES; other = other->next, i++) {
    const size_t ours = common_ending(other->path, file->written);
    const size_t theirs = common_ending(best->path, file->written);
    best = ours > theirs || (ours == theirs && other->rank < best->rank) ? other : best;
  }
  return best ? best->path : NULL;
}

static const char *find_nearby(search *self, const missing_file *file) {
  walk_once(self, file->own_folder, LEVELS_BELOW_MODEL);
  walk_once(self, file->model_folder, LEVELS_BELOW_MODEL);
  walk_once(self, file->base, 1);
  if (!best_namesake(self, file)) {
    walk_once(self, mdl_path_join(&self->arena, file->model_folder, ".."), LEVELS_BELOW_PARENT);
  }
  return best_namesake(self, file);
}

// A folder that exists may be large, and is listed once. Otherwise it is the folder that is
// misspelt.
static const char *find_other_case(search *self, const char *path) {
  const char *root = self->context->options->root;
  const char *folder = mdl_file_folder(self->context, &self->arena, path);
  struct stat status;
  if (!folder || !mdl_disk_status(root, folder, &status)) {
    char *corrected = mdl_arena_string(&self->arena, path);
    return corrected && mdl_disk_correct_case(root, corrected) ? corrected : NULL;
  }
  const mdl_listing *listing = list_once(self, folder);
  const char *name = mdl_path_name(path);
  for (size_t i = 0; listing && i < listing->count; i++) {
    if (mdl_equal_ignoring_case(listing->items[i].name, name)) {
      return mdl_arena_format(&self->arena, "%.*s%s", (int)(name - path), path,
                              listing->items[i].name);
    }
  }
  return NULL;
}

// The value for the setting under which the name, as it stands, leads to `found`; or NULL.
static const char *better_folder(search *self, const missing_file *file, const char *found) {
  const char *name = file->is_stripped ? mdl_path_name(file->written) : file->written;
  const size_t start = strlen(found) - common_ending(found, name);
  if (!file->setting || strcmp(found + start, name) != 0 || start == 0 || found[start - 1] != '/') {
    return NULL;
  }
  const char *folder = mdl_arena_text(&self->arena, found, start - 1);
  const char *way = folder ? mdl_path_relative(&self->arena, file->model_folder, folder) : NULL;
  return way && !*way ? "." : way;
}

static void advise(search *self, const missing_file *file) {
  mdl_diags *diags = self->context->diags;
  const char *found = find_other_case(self, file->path);
  if (found) {
    mdl_hint(diags, "'%s' exists, and differs only in letter case", found);
    return;
  }
  found = file->written && file->base && file->model_folder ? find_nearby(self, file) : NULL;
  const char *way = found ? mdl_path_relative(&self->arena, file->base, found) : NULL;
  const char *folder = way ? better_folder(self, file, found) : NULL;
  if (folder && !file->is_stripped) {
    mdl_hint(diags, "'%s' exists; set %s=\"%s\" in <compiler>, or write \"%s\" here", found,
             file->setting, folder, way);
  } else if (folder) {
    mdl_hint(diags, "'%s' exists; set %s=\"%s\" in <compiler>", found, file->setting, folder);
  } else if (way) {
    mdl_hint(diags, "'%s' exists; write \"%s\" here%s", found, way,
             file->is_stripped ? ", and turn strippath off" : "");
  }
}

void mdl_seek_missing_files(const mdl_context *context) {
  search self = {.context = context, .arena.heap = context->heap};
  for (const missing_file *file = mdl_diags_resume(context->diags); file;
       file = mdl_diags_resume(context->diags)) {
    advise(&self, file);
  }
  mdl_arena_free(&self.arena);
}
