// Writes a bundle as a folder. The XML comes last, so a folder that has it is complete.
#include <dirent.h>
#include <errno.h>
#include <string.h>

#include "base/output.h"
#include "bundle/bundle.h"

static bool refuse(const mdl_context *context, const char *folder, const char *cause) {
  return mdl_report(context->diags, MDL_E_IO, (mdl_loc){0}, "cannot write the bundle into '%s': %s",
                    folder, cause);
}

static bool is_content(const char *name) {
  return strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && !mdl_output_is_temporary(name);
}

static bool require_new_or_empty(const mdl_context *context, const char *folder) {
  DIR *entries = opendir(folder);
  if (!entries) {
    return (errno == ENOENT && *folder) || refuse(context, folder, mdl_show_errno(errno).text);
  }
  const struct dirent *entry = readdir(entries);
  while (entry && !is_content(entry->d_name)) {
    entry = readdir(entries);
  }
  const bool empty = !entry;
  (void)closedir(entries);
  if (!empty) {
    refuse(context, folder, "the folder is not empty");
    mdl_hint(context->diags, "remove it, or name a new one; a bundle overwrites nothing");
  }
  return empty;
}

bool mdl_bundle_write_folder(const mdl_context *context, const mdl_bundle *bundle,
                             const char *folder) {
  mdl_arena arena = {.heap = context->heap};
  const size_t count = bundle->assets.count + 1;
  const mdl_bundled_file model = {MDL_BUNDLE_MODEL, {bundle->xml.data, bundle->xml.size, NULL}};
  mdl_output *files = MDL_NEW(&arena, mdl_output, count);
  for (size_t i = 0; files && i < count; i++) {
    const mdl_bundled_file *file = i < bundle->assets.count ? &bundle->assets.items[i] : &model;
    files[i] = (mdl_output){mdl_arena_join(&arena, folder, "/", file->name),
                            {file->contents.data, file->contents.size}};
  }
  const bool ok = !context->heap->fault && require_new_or_empty(context, folder) &&
                  mdl_output_write_all(context, files, count);
  mdl_arena_free(&arena);
  return ok;
}
