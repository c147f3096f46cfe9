// A file includes another if reading it opens that one. Unlike a list of dependencies, this is
// known even when the reading fails, which is when it matters.
#include "includers.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct watch {
  const mdl_options *disk;
  const char *model;
  cli_file_set *opened;  // other than the model itself
} watch;

static int open_watched(void *user, const char *path, mdl_file *file) {
  const watch *self = user;
  if (!cli_is_same_file(path, self->model)) {
    cli_file_set_add(self->opened, path);
  }
  return cli_lend_file(self->disk, path, file);
}

static void close_watched(void *user, mdl_file *file) {
  (void)user;
  free(file->handle);
}

// Only a first look, which saves reading most files as models. Text with zero bytes is UTF-16.
static bool may_hold(const cli_args *args, const char *path, const char *tag) {
  mdl_bytes *text = mdl_bytes_load(path, &args->options, NULL);
  const bool found = text && (strlen(text->data) < text->size || strstr(text->data, tag));
  mdl_bytes_free(text);
  return found;
}

bool cli_lacks_world(const cli_args *args, const char *path) {
  return !may_hold(args, path, "<worldbody") && !may_hold(args, path, "<include") &&
         !may_hold(args, path, "<link");
}

static void add_opened_files(const cli_args *args, const char *model, cli_file_set *opened) {
  watch seen = {&args->options, model, opened};
  const mdl_files files = {open_watched, close_watched, &seen};
  mdl_options options = args->options;
  options.files = &files;
  options.threads = 1;
  mdl_deps_free(mdl_deps_find(model, &options, NULL));
}

static bool includes(const cli_args *args, const char *model, const char *fragment) {
  cli_file_set opened = {0};
  if (may_hold(args, model, "<include")) {
    add_opened_files(args, model, &opened);
  }
  const bool found = cli_file_set_has(&opened, fragment);
  cli_file_set_free(&opened);
  return found;
}

// `folder` is empty or ends with a slash. It is shortened where it can be, to keep paths plain.
static char *parent_of(const char *folder) {
  const size_t length = strlen(folder);
  size_t start = length ? length - 1 : 0;
  while (start > 0 && folder[start - 1] != '/') {
    start--;
  }
  const bool is_named = strspn(folder + start, "./") < length - start;
  return is_named ? cli_format("%.*s", (int)start, folder) : cli_format("%s../", folder);
}

static const char *spelt(const char *folder) { return *folder ? folder : "."; }

static bool is_top(const cli_args *args, const char *folder) {
  char *marker = cli_format("%s.git", folder);
  const char *root = args->options.root;
  const bool found = access(marker, F_OK) == 0 || cli_is_same_file(spelt(folder), "/") ||
                     access(spelt(folder), R_OK | X_OK) != 0 ||
                     (root && cli_is_same_file(spelt(folder), root));
  free(marker);
  return found;
}

static cli_entries list_nearby(const cli_args *args, const char *fragment) {
  const char *slash = strrchr(fragment, '/');
  char *folder = cli_format("%.*s", slash ? (int)(slash + 1 - fragment) : 0, fragment);
  cli_entries nearby = {0};
  for (bool done = false; !done;) {
    cli_list_folder(&nearby, spelt(folder));
    done = is_top(args, folder);
    char *parent = parent_of(folder);
    free(folder);
    folder = parent;
  }
  free(folder);
  return nearby;
}

cli_entries cli_find_includers(const cli_args *args, const char *fragment) {
  cli_entries nearby = list_nearby(args, fragment);
  cli_file_set inner = {0};
  for (cli_entry *at = nearby.items; at < nearby.items + nearby.count; at++) {
    at->found = includes(args, at->path, fragment);
    if (at->found) {
      add_opened_files(args, at->path, &inner);
    }
  }
  cli_entries outermost = {0};
  for (const cli_entry *at = nearby.items; at < nearby.items + nearby.count; at++) {
    if (at->found && !cli_file_set_has(&inner, at->path)) {
      cli_add_entry(&outermost, cli_format("%s", at->path), false);
    }
  }
  cli_file_set_free(&inner);
  cli_entries_free(&nearby);
  return outermost;
}
