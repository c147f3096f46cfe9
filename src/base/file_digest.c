// A file on disk is taken to be unchanged while its status is.
#include "base/file_digest.h"

#include <time.h>

#include "base/cache.h"
#include "base/disk.h"
#include "base/file.h"
#include "base/memory_files.h"

enum { COARSEST_TICK = 2 };  // seconds, on FAT

// Two writes in one tick of the file system's clock leave the same time, so a file that has just
// changed has no key. Nor have those of the caller's callbacks.
static bool find_key(const mdl_context *context, const char *path, mdl_digest *key) {
  const mdl_options *options = context->options;
  struct stat status;
  if (!options->cache || options->files || !mdl_disk_status(options->root, path, &status) ||
      time(NULL) - status.st_ctime <= COARSEST_TICK ||
      (uint64_t)status.st_size > options->max_file_size) {
    return false;
  }
  *key = mdl_digest_begin("file");
  MDL_DIGEST(key, status.st_dev);
  MDL_DIGEST(key, status.st_ino);
  MDL_DIGEST(key, status.st_size);
  MDL_DIGEST(key, status.st_ctime);
  return true;
}

bool mdl_file_recall_digest(const mdl_context *context, const char *path, mdl_digest *digest) {
  const mdl_memory_file *in_memory = mdl_memory_file_at(context, path);
  if (in_memory) {
    *digest = in_memory->digest;
    return true;
  }
  mdl_digest key;
  mdl_entry *entry = find_key(context, path, &key) ? mdl_entry_find(context, key) : NULL;
  if (!entry) {
    return false;
  }
  *digest = *(const mdl_digest *)mdl_entry_value(entry);
  mdl_entry_release(entry);
  return true;
}

static bool remember(const mdl_context *context, mdl_digest key, mdl_digest digest) {
  mdl_entry *entry = mdl_entry_new(context, sizeof digest);
  if (!entry) {
    return false;
  }
  *(mdl_digest *)mdl_entry_value(entry) = digest;
  mdl_entry_publish(entry, key);
  mdl_entry_release(entry);
  return true;
}

// The key is taken first: if the file changes while it is read, it never has that key again.
bool mdl_file_open_digested(const mdl_context *context, const char *path, mdl_loc loc,
                            const char *what, mdl_file *file, mdl_digest *digest) {
  const mdl_memory_file *in_memory = mdl_memory_file_at(context, path);
  mdl_digest key;
  const bool has_key = !in_memory && find_key(context, path, &key);
  if (!mdl_file_open(context, path, loc, what, file)) {
    return false;
  }
  *digest = in_memory ? in_memory->digest : mdl_digest_of(file->data, file->size);
  if (has_key && !remember(context, key, *digest)) {
    mdl_file_close(context, file);
    return false;
  }
  return true;
}
