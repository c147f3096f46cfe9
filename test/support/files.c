// Files for tests.
#include "support/files.h"

#include <check.h>
#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/arena.h"

enum { OPEN_FOLDERS = 16 };

static char scratch_root[PATH_MAX];
static const char *scratch_folder;
static mdl_heap heap = {.limit = UINT64_MAX};
static mdl_arena strings = {.heap = &heap};

static int open_in_memory(void *user, const char *path, mdl_file *file) {
  for (const test_file *entry = user; entry->path; entry++) {
    if (strcmp(entry->path, path) == 0) {
      const size_t size = entry->size ? entry->size : strlen(entry->data);
      void *copy = malloc(size ? size : 1);
      if (!copy) {
        return ENOMEM;
      }
      *file = (mdl_file){.data = memcpy(copy, entry->data, size), .size = size, .handle = copy};
      return 0;
    }
  }
  return ENOENT;
}

static void close_in_memory(void *user, mdl_file *file) {
  (void)user;
  free(file->handle);
}

mdl_files test_memory_files(const test_file *files) {
  return (mdl_files){open_in_memory, close_in_memory, (void *)files};
}

static char *join(const char *folder, const char *name) {
  char *path = mdl_arena_join(&strings, folder, "/", name);
  ck_assert_ptr_nonnull(path);
  return path;
}

static char *scratch_path(const char *name) {
  if (!scratch_folder) {
    scratch_folder = mkdtemp(join(scratch_root, "XXXXXX"));
    ck_assert_ptr_nonnull(scratch_folder);
  }
  return join(scratch_folder, name);
}

const char *test_scratch_path(const char *name) { return scratch_path(name); }

const char *test_scratch_write(const char *name, const void *data, size_t size) {
  char *path = scratch_path(name);
  for (char *slash = strchr(path + strlen(scratch_folder) + 1, '/'); slash;
       slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    ck_assert(mkdir(path, S_IRWXU) == 0 || errno == EEXIST);
    *slash = '/';
  }
  FILE *file = fopen(path, "wb");
  ck_assert_msg(file, "cannot write %s", path);
  ck_assert(size == 0 || fwrite(data, size, 1, file) == 1);
  ck_assert_int_eq(fclose(file), 0);
  return path;
}

const char *test_scratch_text(const char *name, const char *text) {
  return test_scratch_write(name, text, strlen(text));
}

const char *test_source_path(const char *name) { return join(SOURCE_ROOT, name); }

const char *test_read_file(const char *path, size_t *size) {
  struct stat status;
  ck_assert_msg(stat(path, &status) == 0, "cannot find %s", path);
  const size_t length = (size_t)status.st_size;
  char *text = MDL_NEW(&strings, char, length + 1);
  FILE *file = fopen(path, "rb");
  ck_assert_msg(text && file && fread(text, 1, length, file) == length, "cannot read %s", path);
  ck_assert_int_eq(fclose(file), 0);
  if (size) {
    *size = length;
  }
  return text;
}

bool test_files_start(void) {
  const char *temporary = getenv("TMPDIR");
  char pattern[PATH_MAX];
  (void)snprintf(pattern, sizeof pattern, "%s/modelc-test-XXXXXX",
                 temporary && *temporary ? temporary : "/tmp");
  return mkdtemp(pattern) && realpath(pattern, scratch_root);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
  (void)status;
  (void)kind;
  (void)walk;
  return remove(path);
}

void test_files_stop(void) {
  if (nftw(scratch_root, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) != 0) {
    perror(scratch_root);
  }
}

void test_files_reset(void) {
  scratch_folder = NULL;
  mdl_arena_free(&strings);
}
