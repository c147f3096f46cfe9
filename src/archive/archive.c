// Reading an archive. Its directory is checked in full before any entry is expanded.
#include "archive/archive.h"

#include <bzlib.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <unzip.h>

#include "archive/stream.h"
#include "base/file.h"
#include "base/parallel.h"
#include "base/path.h"

enum {
  FREE_EXPANSION = 32 << 20,  // so many bytes are harmless, however small the archive
  SMALLEST_HEADER = 46,       // of an entry in the directory
  ENCRYPTED_FLAG = 1,
};

typedef struct mdl_archive_entry {
  const char *name;
  unz_file_info64 header;
  size_t offset;  // of its packed bytes in the archive
  char *data;
  atomic_bool was_sought;
} entry;

typedef struct reading {
  mdl_arena *arena;
  mdl_archive *archive;
  const char *path;
  const char *data;
  size_t size;
  entry *entries;
  size_t count;
  uint64_t total;
} reading;

static bool refuse(const mdl_context *context, const reading *self, const char *cause) {
  return mdl_report(context->diags, MDL_E_BAD_ARCHIVE, (mdl_loc){0}, "cannot read archive '%s': %s",
                    self->path, cause);
}

static bool refuse_entry(const mdl_context *context, const reading *self, const char *name,
                         const char *cause) {
  return mdl_report(context->diags, MDL_E_BAD_ARCHIVE, (mdl_loc){0},
                    "cannot read entry '%s' of archive '%s': %s", name, self->path, cause);
}

// Some Windows programs write a name in their code page, and again in UTF-8 as an extra field: its
// id, its length, a version and a checksum, then the text. NULL if there is none.
static const char *unicode_name(mdl_arena *arena, const unsigned char *extra, size_t size) {
  enum { FIELD_HEADER = 4, BEFORE_TEXT = 5 };
  for (size_t at = 0, length = 0; at + FIELD_HEADER <= size; at += FIELD_HEADER + length) {
    length = extra[at + 2] | (size_t)extra[at + 3] << CHAR_BIT;
    if (memcmp(extra + at, "up", 2) == 0 && length > BEFORE_TEXT &&
        at + FIELD_HEADER + length <= size) {
      return mdl_arena_text(arena, (const char *)extra + at + FIELD_HEADER + BEFORE_TEXT,
                            length - BEFORE_TEXT);
    }
  }
  return NULL;
}

// NULL if the directory is damaged, or memory is refused.
static const char *read_header(mdl_arena *arena, unzFile zip, unz_file_info64 *header) {
  if (unzGetCurrentFileInfo64(zip, header, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK) {
    return NULL;
  }
  char *name = MDL_NEW(arena, char, header->size_filename + 1);
  unsigned char *extra = MDL_NEW(arena, unsigned char, header->size_file_extra);
  if (!name || !extra ||
      unzGetCurrentFileInfo64(zip, NULL, name, header->size_filename, extra,
                              header->size_file_extra, NULL, 0) != UNZ_OK) {
    return NULL;
  }
  const char *unicode = unicode_name(arena, extra, header->size_file_extra);
  return unicode ? unicode : name;
}

// The bytes stay where they are, so that entries can be expanded in parallel.
static bool find_packed_bytes(const reading *self, unzFile zip, entry *found) {
  if (unzOpenCurrentFile2(zip, NULL, NULL, 1) != UNZ_OK) {
    return false;
  }
  const uint64_t offset = unzGetCurrentFileZStreamPos64(zip);
  found->offset = (size_t)offset;
  (void)unzCloseCurrentFile(zip);
  return offset <= self->size && found->header.compressed_size <= self->size - offset;
}

static bool list_entry(const mdl_context *context, reading *self, unzFile zip) {
  entry *fresh = &self->entries[self->count];
  const char *stored = read_header(self->arena, zip, &fresh->header);
  const char *name = stored ? mdl_path_clean(self->arena, stored) : NULL;
  if (!name) {
    return !context->heap->fault && refuse(context, self, "its directory is damaged");
  }
  if (mdl_path_is_absolute(name)) {
    return refuse_entry(context, self, stored, "it leaves the archive's root");
  }
  if (!*mdl_path_name(name)) {
    return true;
  }
  if (fresh->header.flag & ENCRYPTED_FLAG) {
    return refuse_entry(context, self, name, "it is encrypted");
  }
  if (!find_packed_bytes(self, zip, fresh)) {
    return refuse_entry(context, self, name, "it is damaged, or packed by an unknown method");
  }
  fresh->name = name;
  self->count++;
  const uint64_t size = fresh->header.uncompressed_size;
  self->total = size > UINT64_MAX - self->total ? UINT64_MAX : self->total + size;
  const char *path = mdl_path_join(self->arena, self->archive->folder, name);
  const entry *first =
      path ? mdl_names_add(&self->archive->entries, self->arena, path, fresh) : NULL;
  return first && (first == fresh || refuse_entry(context, self, name, "the name occurs twice"));
}

static bool list_entries(const mdl_context *context, reading *self) {
  mdl_zip_stream stream = {.bytes = &(mdl_buffer){.data = (char *)self->data, .size = self->size}};
  zlib_filefunc64_def functions = mdl_zip_stream_functions();
  unzFile zip = unzOpen2_64(&stream, &functions);
  unz_global_info64 listed = {0};
  bool ok = (zip && !stream.overran && unzGetGlobalInfo64(zip, &listed) == UNZ_OK &&
             listed.number_entry <= self->size / SMALLEST_HEADER) ||
            refuse(context, self, "it is empty or cut short, or is no zip file");
  self->entries = ok ? MDL_NEW(self->arena, entry, (size_t)listed.number_entry) : NULL;
  ok = self->entries != NULL;
  for (size_t i = 0; self->entries && i < listed.number_entry && !context->heap->fault; i++) {
    if (i && unzGoToNextFile(zip) != UNZ_OK) {
      ok = refuse(context, self, "its directory is damaged");
      break;
    }
    ok &= list_entry(context, self, zip);
  }
  (void)unzClose(zip);
  return ok;
}

bool mdl_archive_expansion_fits(const mdl_options *options, uint64_t packed, uint64_t expanded) {
  return expanded <= FREE_EXPANSION || expanded / packed <= options->max_expansion;
}

static bool within_limits(const mdl_context *context, const reading *self) {
  const mdl_options *options = context->options;
  if (!mdl_within_limit(context, (mdl_loc){0}, self->total, "bytes in the expanded archive",
                        options->max_file_size, "max_file_size")) {
    return false;
  }
  if (mdl_archive_expansion_fits(options, self->size, self->total)) {
    return true;
  }
  mdl_report(context->diags, MDL_E_LIMIT, (mdl_loc){0},
             "archive '%s' expands to %" PRIu64 " times its size, more than the limit of %" PRIu64
             " (max_expansion)",
             self->path, self->total / self->size, options->max_expansion);
  mdl_hint(context->diags, "if this size is intended, raise max_expansion (--max-expansion)");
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
    const char *path = places[i] ? mdl_path_join(arena, self->archive->folder, places[i]) : NULL;
    if (!path || mdl_names_find(&self->archive->entries, path)) {
      return path ? places[i] : NULL;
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

// Whether the packed bytes give just `size` bytes. `out` has room for one more.
static bool unpack(uLong method, char *packed, unsigned packed_size, char *out, unsigned size) {
  if (method == Z_BZIP2ED) {
    unsigned made = size + 1;
    return BZ2_bzBuffToBuffDecompress(out, &made, packed, packed_size, 0, 0) == BZ_OK &&
           made == size;
  }
  if (method != Z_DEFLATED) {
    return packed_size == size && memcpy(out, packed, size);
  }
  z_stream stream = {.next_in = (Bytef *)packed,
                     .avail_in = packed_size,
                     .next_out = (Bytef *)out,
                     .avail_out = size + 1};
  const bool ok = inflateInit2(&stream, -MAX_WBITS) == Z_OK &&
                  inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.total_out == size;
  (void)inflateEnd(&stream);
  return ok;
}

static bool expand(const mdl_context *context, void *shared, size_t index) {
  const reading *self = shared;
  const entry *wanted = &self->entries[index];
  const unz_file_info64 *header = &wanted->header;
  if (header->uncompressed_size >= UINT_MAX || header->compressed_size >= UINT_MAX) {
    return refuse_entry(context, self, wanted->name, "it has 4 GiB or more");
  }
  const unsigned size = (unsigned)header->uncompressed_size;
  return (unpack(header->compression_method, (char *)self->data + wanted->offset,
                 (unsigned)header->compressed_size, wanted->data, size) &&
          crc32(0, (const Bytef *)wanted->data, size) == header->crc) ||
         refuse_entry(context, self, wanted->name, "it does not have its listed size and checksum");
}

static bool expand_all(const mdl_context *context, reading *self) {
  for (entry *each = self->entries; each < self->entries + self->count; each++) {
    each->data = mdl_arena_raw(self->arena, (size_t)each->header.uncompressed_size + 1, 1);
    if (!each->data) {
      return false;
    }
  }
  return mdl_parallel(context, self->count, expand, self);
}

static int lend_entry(void *user, const char *path, mdl_file *file) {
  const mdl_archive *archive = user;
  entry *found = mdl_names_find(&archive->entries, path);
  if (!found) {
    const bool is_inside = strncmp(path, archive->folder, strlen(archive->folder)) == 0;
    return is_inside ? ENOENT : MDL_OUTSIDE_ARCHIVE;
  }
  found->was_sought = true;
  *file = (mdl_file){.data = found->data, .size = (size_t)found->header.uncompressed_size};
  return 0;
}

static bool fill_archive(const mdl_context *context, reading *self) {
  mdl_archive *archive = self->archive;
  archive->path = mdl_path_clean(self->arena, self->path);
  archive->folder = archive->path ? mdl_path_join(self->arena, archive->path, "") : NULL;
  if (!archive->folder || !list_entries(context, self) || !within_limits(context, self)) {
    return false;
  }
  const char *root = find_root(context, self);
  archive->files = (mdl_files){.open = lend_entry, .user = archive};
  archive->root = root ? mdl_path_join(self->arena, archive->folder, root) : NULL;
  archive->listed = self->entries;
  archive->count = self->count;
  return archive->root && expand_all(context, self);
}

mdl_archive *mdl_archive_open(const mdl_context *context, mdl_arena *arena, const char *path,
                              const void *data, size_t size) {
  reading self = {.arena = arena,
                  .archive = MDL_NEW(arena, mdl_archive, 1),
                  .path = *path ? path : "archive",
                  .data = data,
                  .size = size};
  return self.archive && fill_archive(context, &self) ? self.archive : NULL;
}

bool mdl_archive_check_strays(const mdl_context *context, const mdl_archive *archive) {
  bool ok = true;
  for (const entry *each = archive->listed; each < archive->listed + archive->count; each++) {
    if (!each->was_sought && strncmp(each->name, "../", strlen("../")) == 0) {
      ok = refuse_entry(context, &(reading){.path = archive->path}, each->name,
                        "it leaves the archive's root, and the model does not name it");
    }
  }
  return ok;
}
