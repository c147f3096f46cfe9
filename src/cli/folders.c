// Finding the model files below a folder.
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "batch.h"

// Without a leading "./", so that a file has the name that an <include> of it has.
static char *join(const char *folder, const char *name) {
  folder += folder[0] == '.' && (!folder[1] || folder[1] == '/') ? 1 + strspn(folder + 1, "/") : 0;
  const size_t length = strlen(folder);
  const size_t size = length + strlen(name) + 2;
  char *path = cli_allocate(NULL, size, 1);
  (void)snprintf(path, size, "%s%s%s", folder, length && folder[length - 1] != '/' ? "/" : "",
                 name);
  return path;
}

void cli_add_entry(cli_entries *entries, char *path, bool found) {
  // The capacity is the count, rounded up to a power of two.
  if ((entries->count & (entries->count - 1)) == 0) {
    entries->items = cli_allocate(entries->items, 2 * entries->count + 1, sizeof(cli_entry));
  }
  entries->items[entries->count].path = path;
  entries->items[entries->count++].found = found;
}

static bool is_model_name(const char *name) {
  static const char *const extensions[] = {".xml", ".mjcf", ".urdf"};
  const char *dot = strrchr(name, '.');
  for (size_t i = 0; dot && i < sizeof extensions / sizeof extensions[0]; i++) {
    if (strcasecmp(dot, extensions[i]) == 0) {
      return true;
    }
  }
  return false;
}

static int is_visible(const struct dirent *entry) { return entry->d_name[0] != '.'; }

static int by_name(const struct dirent **a, const struct dirent **b) {
  return strcmp((*a)->d_name, (*b)->d_name);
}

// Links to folders are not followed, so the walk ends.
static void walk(cli_entries *entries, const char *folder) {
  struct dirent **names = NULL;
  const int count = scandir(folder, &names, is_visible, by_name);
  if (count < 0) {
    cli_fail("cannot read the folder '%s': %s", folder, strerror(errno));
    entries->failed = true;
  }
  for (int i = 0; i < count; i++) {
    char *path = join(folder, names[i]->d_name);
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
      walk(entries, path);
    } else if (is_model_name(path)) {
      cli_add_entry(entries, path, true);
      path = NULL;
    }
    free(path);
    free(names[i]);
  }
  free(names);
}

void cli_list_folder(cli_entries *entries, const char *folder) {
  struct dirent **names = NULL;
  const int count = scandir(folder, &names, is_visible, by_name);
  for (int i = 0; i < count; i++) {
    char *path = join(folder, names[i]->d_name);
    if (is_model_name(path) && cli_is_regular_file(path)) {
      cli_add_entry(entries, path, true);
    } else {
      free(path);
    }
    free(names[i]);
  }
  free(names);
}

bool cli_is_regular_file(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

cli_entries cli_list_models(const cli_args *args) {
  cli_entries entries = {0};
  for (size_t i = 0; i < args->file_count; i++) {
    const char *operand = args->files[i];
    const size_t before = entries.count;
    struct stat status;
    if (cli_is_standard_stream(operand) || stat(operand, &status) != 0 ||
        !S_ISDIR(status.st_mode)) {
      cli_add_entry(&entries, join("", operand), false);
      continue;
    }
    walk(&entries, operand);
    if (entries.count == before && !entries.failed) {
      cli_fail("there is no model file below '%s'", operand);
      entries.failed = true;
    }
  }
  return entries;
}

void cli_entries_free(cli_entries *entries) {
  for (size_t i = 0; i < entries->count; i++) {
    free(entries->items[i].path);
  }
  free(entries->items);
}
