// Files for tests: in memory, in a scratch folder, and from the source tree.
#ifndef MDL_TEST_SUPPORT_FILES_H
#define MDL_TEST_SUPPORT_FILES_H

#include <stddef.h>

#include "libmodel/options.h"

typedef struct test_file {
  const char *path;
  const void *data;
  size_t size;  // 0 means that `data` is a string
} test_file;

// Callbacks that serve `files`, which ends with an entry that is all zero. Each file is lent as an
// exact-size copy, so that sanitizers catch a read past its end and a missing close.
mdl_files test_memory_files(const test_file *files);

// The strings that the functions below return last until the test ends.

// The absolute path of `name` in a folder of this test's own, which is made on first use and is
// removed afterwards, even if the test fails. An empty name gives the folder with a final slash.
const char *test_scratch_path(const char *name);

// Write a file in that folder, making the folders that `name` has, and return its path.
const char *test_scratch_write(const char *name, const void *data, size_t size);
const char *test_scratch_text(const char *name, const char *text);

// The absolute path of a file of the project, such as "models/arm.xml".
const char *test_source_path(const char *name);

// The contents of a file, terminated. `size` may be NULL. Fails the test if it cannot be read.
const char *test_read_file(const char *path, size_t *size);

// For the runner: make and remove the folder that holds all scratch folders, and end one test.
bool test_files_start(void);
void test_files_stop(void);
void test_files_reset(void);

#endif
