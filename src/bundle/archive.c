// Reading an archive. Its directory is checked in full before any entry is expanded.
#include "bundle/archive.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "base/parallel.h"
#include "base/path.h"
#include "bundle/ziplib.h"

enum {
  FREE_EXPANSION = 32 << 20,  // so many bytes are harmless, however small the archive
  BYTES_PER_LANE = 1 << 20,
  MOST_LANES = 8,
};

typedef struct entry {
  const char *name;
  zip_uint64_t index;
  size_t size;
  char *data;
} entry;

typedef struct reading {
  mdl_ziplib lib;
  mdl_arena *arena;
  mdl_archive *archive;
  const char *path;
  const void *data;
  size_t size;
  entry *entries;
  size_t count;
  uint64_t total;
  size_t lanes;
} reading;

bool mdl_archive_recognize(const void *data, size_t size) {
  return size >= 2 && memcmp(data, "PK", 2) == 0;
}

static bool refuse(const mdl_context *context, const reading *self, const char *cause) {
  return mdl_report(context->diags, MDL_E_BAD_ARCHIVE, (mdl_loc){0}, "cannot read archive '%s': %s",
                    self->path, cause);
}

static bool refuse_entry(const mdl_context *context, const reading *self, const char *name,
                         const char *cause) {
  return mdl_report(context->diags, MDL_E_BAD_ARCHIVE, (mdl_loc){0},
                    "cannot read entry '%s' of archive '%s': %s", name, self->path, cause);
}

static zip_t *open_zip(const mdl_context *context, const reading *self) {
  const mdl_ziplib *lib = &self->lib;
  zip_error_t error;
  lib->error_init(&error);
  zip_source_t *source = lib->source_buffer_create(self->data, self->size, 0, &error);
  zip_t *zip = source ? lib->open_from_source(source, ZIP_RDONLY, &error) : NULL;
  if (!zip) {
    refuse(context, self,
           lib->error_code_zip(&error) == ZIP_ER_NOZIP ? "it is cut short, or is no zip file"
                                                       : lib->error_strerror(&error));
    lib->source_free(source);
  }
  lib->error_fini(&error);
  return zip;
}

static bool leaves_root(const char *clean_name) {
  return mdl_path_is_absolute(clean_name) || strncmp(clean_name, "../", strlen("../")) == 0 ||
         strcmp(clean_name, "..") == 0;
}

static bool list_entry(const mdl_context *context, reading *self, zip_t *zip, zip_uint64_t index) {
  zip_stat_t status;
  if (self->lib.stat_index(zip, index, ZIP_FL_ENC_RAW, &status) != 0) {
    return refuse(context, self, self->lib.strerror(zip));
  }
  const char *name = mdl_path_clean(self->arena, status.name);
  if (!name) {
    return false;
  }
  if (leaves_root(name)) {
    return refuse_entry(context, self, status.name, "it leaves the archive's root");
  }
  if (!*mdl_path_name(name)) {
    return true;
  }
  entry *fresh = &self->entries[self->count++];
  *fresh = (entry){.name = name, .index = index, .size = (size_t)status.size};
  self->total = status.size > UINT64_MAX - self->total ? UINT64_MAX : self->total + status.size;
  const entry *first = mdl_names_add(&self->archive->entries, self->arena, name, fresh);
  return first && (first == fresh || refuse_entry(context, self, name, "the name occurs twice"));
}

static bool list_entries(const mdl_context *context, reading *self) {
  zip_t *zip = open_zip(context, self);
  if (!zip) {
    return false;
  }
  const size_t count = (size_t)self->lib.get_num_entries(zip, 0);
  self->entries = MDL_NEW(self->arena, entry, count);
  bool ok = self->entries != NULL;
  for (size_t i = 0; i < count && !context->heap->fault; i++) {
    ok &= list_entry(context, self, zip, i);
  }
  self->lib.discard(zip);
  return ok;
}

static bool within_limits(const mdl_context *context, const reading *self) {
  const mdl_options *options = context->options;
  if (!mdl_within_limit(context, (mdl_loc){0}, self->total, "bytes in the expanded archive",
                        options->max_file_size, "max_file_size")) {
    return false;
  }
  if (self->total <= FREE_EXPANSION || self->total / self->size <= options->max_expansion) {
    return true;
  }
  mdl_report(context->diags, MDL_E_LIMIT, (mdl_loc){0},
             "archive '%s' expands to %" PRIu64 " times its size, more than the limit of %" PRIu64
             " (max_expansion)",
             self->path, self->total / self->size, options->max_expansion);
  mdl_hint(context->diags, "if this size is intended, raise max_expansion");
  return false;
}

// The only entry at the top that could be a model, or NULL.
static const char *sole_model(const reading *self) {
  const char *found = NULL;
  for (size_t i = 0; i < self->count; i++) {
    const char *name = self->entries[i].name;
    if (mdl_path_name(name) == name &&
        (mdl_path_has_extension(name, ".xml") || mdl_path_has_extension(name, ".urdf"))) {
      if (found) {
        return NULL;
      }
      found = name;
    }
  }
  return found;
}

static const char *find_root(const mdl_context *context, const reading *self) {
  mdl_arena *arena = self->arena;
  const char *stem = mdl_path_stem(arena, self->path);
  if (!stem) {
    return NULL;
  }
  const char *const places[] = {mdl_arena_format(arena, "%s.xml", stem),
                                mdl_arena_format(arena, "%s/%s.xml", stem, stem), "model.xml",
                                mdl_arena_format(arena, "%s/model.xml", stem)};
  for (size_t i = 0; i < MDL_COUNT_OF(places); i++) {
    if (!places[i] || mdl_names_find(&self->archive->entries, places[i])) {
      return places[i];
    }
  }
  const char *guess = sole_model(self);
  if (guess) {
    mdl_report(context->diags, MDL_W_ARCHIVE_ROOT, (mdl_loc){0},
               "'%s' is taken as the model of archive '%s'; MuJoCo would not find it", guess,
               self->path);
  } else {
    refuse(context, self, "no entry is named as its model");
  }
  mdl_hint(context->diags, "the model is the first of '%s', '%s', '%s' and '%s' that exists",
           places[0], places[1], places[2], places[3]);
  return guess;
}

static bool expand(const mdl_context *context, const reading *self, zip_t *zip,
                   const entry *wanted) {
  const mdl_ziplib *lib = &self->lib;
  zip_file_t *file = lib->fopen_index(zip, wanted->index, 0);
  if (!file) {
    return refuse_entry(context, self, wanted->name, lib->strerror(zip));
  }
  // Asking for a byte too many reaches the checksum, and catches an entry that understates its
  // size.
  size_t done = 0;
  zip_int64_t got = 1;
  while (got > 0 && done <= wanted->size) {
    got = lib->fread(file, wanted->data + done, wanted->size + 1 - done);
    done += got > 0 ? (size_t)got : 0;
  }
  const bool ok = got == 0 && done == wanted->size;
  if (!ok) {
    refuse_entry(context, self, wanted->name,
                 got < 0 ? lib->file_strerror(file) : "its size is not the one that is listed");
  }
  lib->fclose(file);
  return ok;
}

// A libzip handle serves one thread, so each lane has its own.
static bool expand_lane(const mdl_context *context, void *shared, size_t lane) {
  const reading *self = shared;
  zip_t *zip = open_zip(context, self);
  if (!zip) {
    return false;
  }
  bool ok = true;
  for (size_t i = lane; i < self->count && ok; i += self->lanes) {
    ok = expand(context, self, zip, &self->entries[i]);
  }
  self->lib.discard(zip);
  return ok;
}

static bool expand_all(const mdl_context *context, reading *self) {
  for (size_t i = 0; i < self->count; i++) {
    self->entries[i].data = mdl_arena_raw(self->arena, self->entries[i].size + 1, 1);
    if (!self->entries[i].data) {
      return false;
    }
  }
  const uint64_t lanes = 1 + self->total / BYTES_PER_LANE;
  self->lanes = lanes < MOST_LANES ? (size_t)lanes : MOST_LANES;
  return mdl_parallel(context, self->lanes, expand_lane, self);
}

static int lend_entry(void *user, const char *path, mdl_file *file) {
  const mdl_archive *archive = user;
  const size_t length = strlen(archive->folder);
  if (strncmp(path, archive->folder, length) != 0) {
    return MDL_OUTSIDE_ARCHIVE;
  }
  const entry *found = mdl_names_find(&archive->entries, path + length);
  if (!found) {
    return ENOENT;
  }
  *file = (mdl_file){.data = found->data, .size = found->size};
  return 0;
}

static bool fill_archive(const mdl_context *context, reading *self) {
  if (!list_entries(context, self) || !within_limits(context, self)) {
    return false;
  }
  mdl_archive *archive = self->archive;
  const char *root = find_root(context, self);
  archive->files = (mdl_files){.open = lend_entry, .user = archive};
  archive->folder = mdl_path_join(self->arena, self->path, "");
  archive->root = root ? mdl_path_join(self->arena, self->path, root) : NULL;
  return archive->folder && archive->root && expand_all(context, self);
}

mdl_archive *mdl_archive_open(const mdl_context *context, mdl_arena *arena, const char *path,
                              const void *data, size_t size) {
  reading self = {.arena = arena,
                  .archive = MDL_NEW(arena, mdl_archive, 1),
                  .path = *path ? path : "archive",
                  .data = data,
                  .size = size};
  if (!self.archive || !mdl_ziplib_load(context, &self.lib)) {
    return NULL;
  }
  const bool ok = fill_archive(context, &self);
  mdl_ziplib_unload(&self.lib);
  return ok ? self.archive : NULL;
}
