// Listing a folder in an order that does not depend on the file system.
#include "base/listing.h"

#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/sort.h"

static int by_name(const void *a, const void *b, void *user) {
  (void)user;
  return strcmp(((const mdl_listed *)a)->name, ((const mdl_listed *)b)->name);
}

static DIR *open_folder(const mdl_context *context, const char *folder) {
  int descriptor = -1;
  if (context->options->files ||
      mdl_disk_open(context->options->root, folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC,
                    &descriptor) != 0) {
    return NULL;
  }
  DIR *entries = fdopendir(descriptor);
  if (!entries) {
    (void)close(descriptor);
  }
  return entries;
}

// A link is followed by its path, so that it cannot lead out of the root.
static bool follow(const mdl_context *context, mdl_arena *arena, const char *folder,
                   const char *name, struct stat *status) {
  const char *path = mdl_arena_join(arena, folder, "/", name);
  return path && mdl_disk_status(context->options->root, path, status);
}

mdl_listing mdl_list_folder(const mdl_context *context, mdl_arena *arena, const char *folder) {
  mdl_listing listing = {0};
  DIR *entries = open_folder(context, folder);
  if (!entries) {
    return listing;
  }
  bool ok = true;
  for (const struct dirent *entry = readdir(entries); ok && entry; entry = readdir(entries)) {
    struct stat status;
    if (entry->d_name[0] == '.' ||
        fstatat(dirfd(entries), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
        (S_ISLNK(status.st_mode) && !follow(context, arena, folder, entry->d_name, &status))) {
      continue;
    }
    const mdl_listed listed = {mdl_arena_string(arena, entry->d_name), S_ISDIR(status.st_mode)};
    ok = listed.name && MDL_PUSH(arena, &listing, listed);
  }
  (void)closedir(entries);
  ok = ok &&
       mdl_sort(context->heap, listing.items, listing.count, sizeof *listing.items, by_name, NULL);
  return ok ? listing : (mdl_listing){0};
}
