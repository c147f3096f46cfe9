// Reading from the disk and through callbacks.
#include "base/file.h"

#include <fcntl.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/missing.h"
#include "support/allocator.h"
#include "support/env.h"
#include "support/files.h"

static const mdl_loc nowhere = {0};

static void assert_refused(test_env *env, const char *path, const char *code, const char *text) {
  const mdl_loc loc = test_loc(test_source(env, "m.xml", "\n<mesh/>"), "<mesh");
  mdl_file file;
  ck_assert(!mdl_file_open(&env->context, path, loc, "mesh", &file));
  mdl_seek_missing_files(&env->context);
  ASSERT_DIAG(env->diags, code, text, 2);
  mdl_file_close(&env->context, &file);
}

static bool read_abc(const mdl_options *options, void *path) {
  test_env *env = test_env_new(options);
  mdl_file file;
  const bool ok = mdl_file_open(&env->context, path, nowhere, "model", &file);
  ck_assert(!ok || (file.size == 3 && memcmp(file.data, "abc", 3) == 0));
  mdl_file_close(&env->context, &file);
  test_env_free(env);
  return ok;
}

TEST(a_file_is_read_whole) {
  test_each_allocation(read_abc, (void *)test_scratch_text("a", "abc"));
}

TEST(each_cause_has_its_own_message) {
  test_env *env = test_env_new(NULL);
  assert_refused(env, test_scratch_path("no.stl"), "missing-file", "no.stl': no such file");
  assert_refused(env, test_scratch_path(""), "io", "it is a folder");
  assert_refused(env, "/dev/null", "io", "cannot read mesh '/dev/null': it is a device");
  assert_refused(env, test_scratch_text("empty", ""), "wrong-format", "the file is empty");
  assert_refused(env, test_scratch_text("lfs", "version https://git-lfs.github.com/spec/v1\noid"),
                 "wrong-format", "git lfs pull");
  ck_assert_int_eq(mkfifo(test_scratch_path("fifo"), S_IRWXU), 0);
  assert_refused(env, test_scratch_path("fifo"), "io", "it is a pipe");
  env->options.max_file_size = 2;
  assert_refused(env, test_scratch_text("big", "abc"), "limit", "of 2 bytes (max_file_size)");
  ASSERT_DIAG_COUNT(env->diags, 7);
  test_env_free(env);
}

TEST(a_difference_in_case_is_pointed_out) {
  test_env *env = test_env_new(NULL);
  test_scratch_text("Meshes/left/Arm.STL", "x");
  assert_refused(env, test_scratch_path("meshes/left/leg.stl"), "missing-file", "leg.stl");
  ck_assert_ptr_null(mdl_diags_get(env->diags, 0)->hint);
  assert_refused(env, test_scratch_path("meshes/left/arm.stl"), "missing-file",
                 "/Meshes/left/Arm.STL' exists");
  ck_assert_int_eq(chdir(test_scratch_path("")), 0);
  assert_refused(env, "MESHES/LEFT/ARM.stl", "missing-file", "'Meshes/left/Arm.STL' exists");
  test_env_free(env);
}

enum { PIPED_SIZE = 200000 };

static void *feed_pipe(void *path) {
  static char bytes[PIPED_SIZE];
  bytes[PIPED_SIZE - 1] = 'z';
  const int descriptor = open(path, O_WRONLY);
  const bool ok = write(descriptor, bytes, sizeof bytes) == sizeof bytes;
  return close(descriptor) == 0 && ok ? path : NULL;
}

LOOP_TEST(the_model_may_be_a_pipe_within_the_size_limit, 2) {
  test_env *env = test_env_new(NULL);
  env->options.max_file_size = PIPED_SIZE - (uint64_t)_i;
  const char *path = test_scratch_path("fifo");
  ck_assert_int_eq(mkfifo(path, S_IRWXU), 0);
  pthread_t writer;
  ck_assert_int_eq(pthread_create(&writer, NULL, feed_pipe, (void *)path), 0);
  mdl_file file;
  if (mdl_file_open(&env->context, path, nowhere, "model", &file)) {
    ck_assert(_i == 0 && file.size == PIPED_SIZE);
    ck_assert(((const char *)file.data)[PIPED_SIZE - 1] == 'z');
  } else {
    ASSERT_DIAG(env->diags, "limit", "199999 bytes", 0);
  }
  ck_assert_int_eq(pthread_join(writer, NULL), 0);
  mdl_file_close(&env->context, &file);
  test_env_free(env);
}

TEST(callbacks_replace_the_disk) {
  const test_file table[] = {{"a", "abc", 0}, {"empty", "", 0}, {0}};
  const mdl_files files = test_memory_files(table);
  const mdl_options options = {.size = sizeof options, .files = &files};
  ck_assert(read_abc(&options, "a"));
  test_env *env = test_env_new(&options);
  const char *on_disk = test_scratch_text("b", "x");
  ck_assert(mdl_file_exists(&env->context, "a") && !mdl_file_exists(&env->context, on_disk));
  assert_refused(env, on_disk, "missing-file", "no such file");
  assert_refused(env, "empty", "wrong-format", "empty");
  env->options.max_file_size = 2;
  assert_refused(env, "a", "limit", "max_file_size");
  ck_assert_str_eq(mdl_file_identity(&env->context, &env->arena, "x/../a"), "a");
  test_env_free(env);
}

TEST(spellings_of_one_file_share_an_identity) {
  test_env *env = test_env_new(NULL);
  const char *real = test_scratch_text("real/deep/a.xml", "x");
  ck_assert_int_eq(chdir(test_scratch_path("")), 0);
  ck_assert_int_eq(symlink("real/deep", "link"), 0);
  const mdl_context *context = &env->context;
  ck_assert(mdl_file_exists(context, "link/a.xml") && !mdl_file_exists(context, "link"));
  ck_assert_str_eq(mdl_file_identity(context, &env->arena, "./link//a.xml"), real);
  ck_assert_str_eq(mdl_file_identity(context, &env->arena, "absent/../link/a.xml"), real);
  ck_assert_str_eq(mdl_file_identity(context, &env->arena, "link/../new/./b.xml"),
                   test_scratch_path("real/new/b.xml"));
  ck_assert_str_eq(mdl_file_identity(context, &env->arena, "/no such folder/../.."), "/");
  test_env_free(env);
}
