// Writes a bundle as a folder. The XML comes last, so a folder that has it is complete.
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/output.h"
#include "bundle/bundle.h"

enum { FOLDER_MODE = 0777 };

typedef struct writing {
  const mdl_context *context;
  const char *folder;
  mdl_arena arena;
  MDL_VECTOR(const char *) made;
} writing;

static bool refuse(const writing *self, const char *path, const char *cause) {
  return mdl_report(self->context->diags, MDL_E_IO, (mdl_loc){0},
                    "cannot write the bundle into '%s': %s", path, cause);
}

// Noted first: what cannot be noted could not be taken back.
static bool make_folder(writing *self, const char *path) {
  if (!path || !MDL_PUSH(&self->arena, &self->made, path)) {
    return false;
  }
  if (mkdir(path, FOLDER_MODE) == 0) {
    return true;
  }
  self->made.count--;
  return errno == EEXIST || refuse(self, path, mdl_show_errno(errno).text);
}

// Make each folder that ends at a slash of `path` after its first `known` bytes.
static bool make_way(writing *self, const char *path, size_t known) {
  bool ok = path != NULL;
  for (size_t i = known; ok && path[i]; i++) {
    ok = path[i] != '/' || make_folder(self, mdl_arena_text(&self->arena, path, i));
  }
  return ok;
}

static bool require_empty(const writing *self) {
  DIR *entries = opendir(self->folder);
  if (!entries) {
    return refuse(self, self->folder, mdl_show_errno(errno).text);
  }
  const struct dirent *entry = readdir(entries);
  while (entry && (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)) {
    entry = readdir(entries);
  }
  const bool empty = !entry;
  (void)closedir(entries);
  if (!empty) {
    refuse(self, self->folder, "the folder is not empty");
    mdl_hint(self->context->diags, "remove it, or name a new one; a bundle overwrites nothing");
  }
  return empty;
}

static bool write_file(writing *self, const char *name, mdl_piece contents) {
  const char *path = mdl_arena_join(&self->arena, self->folder, "/", name);
  return make_way(self, path, strlen(self->folder) + 1) &&
         MDL_PUSH(&self->arena, &self->made, path) &&
         mdl_output_write(self->context, path, &contents, 1);
}

bool mdl_bundle_write_folder(const mdl_context *context, const mdl_bundle *bundle,
                             const char *folder) {
  writing self = {.context = context, .folder = folder, .arena = {.heap = context->heap}};
  bool ok =
      make_way(&self, mdl_arena_join(&self.arena, folder, "/", ""), 1) && require_empty(&self);
  for (size_t i = 0; ok && i < bundle->assets.count; i++) {
    const mdl_bundled_file *asset = &bundle->assets.items[i];
    ok = write_file(&self, asset->name, (mdl_piece){asset->contents.data, asset->contents.size});
  }
  ok = ok && write_file(&self, MDL_BUNDLE_MODEL, (mdl_piece){bundle->xml.data, bundle->xml.size});
  while (!ok && self.made.count) {
    (void)remove(self.made.items[--self.made.count]);
  }
  mdl_arena_free(&self.arena);
  return ok;
}
