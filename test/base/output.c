// Writing files so that a failure leaves the old one whole.
#include "base/output.h"

#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/env.h"
#include "support/files.h"

static bool write_text(test_env *env, const char *path, const char *text) {
  return mdl_output_write(&env->context, path, &(mdl_piece){text, strlen(text)}, 1);
}

static size_t scratch_entries(void) {
  DIR *folder = opendir(test_scratch_path(""));
  size_t count = 0;
  while (readdir(folder)) {
    count++;
  }
  ck_assert_int_eq(closedir(folder), 0);
  return count - 2;
}

static mode_t mode_of(const char *path) {
  struct stat status;
  ck_assert_int_eq(lstat(path, &status), 0);
  return status.st_mode;
}

TEST(more_pieces_than_one_call_takes_arrive_in_order) {
  enum { COUNT = 3000 };
  static mdl_piece pieces[COUNT];
  static char expected[COUNT + 1];
  char *end = expected;
  for (size_t i = 0; i < COUNT; i++) {
    pieces[i] = (mdl_piece){&"abcdefgh"[i % 7], i % 3};
    end = (char *)memcpy(end, pieces[i].data, pieces[i].size) + pieces[i].size;
  }
  test_env *env = test_env_new(NULL);
  const char *path = test_scratch_path("out");
  ASSERT_OK(env->diags, mdl_output_write(&env->context, path, pieces, COUNT));
  ck_assert(strcmp(test_read_file(path, NULL), expected) == 0);
  ASSERT_OK(env->diags, mdl_output_write(&env->context, path, NULL, 0));
  ck_assert_str_eq(test_read_file(path, NULL), "");
  ck_assert_uint_eq(scratch_entries(), 1);
  test_env_free(env);
}

TEST(a_new_file_follows_the_umask_and_an_old_one_keeps_its_permissions) {
  test_env *env = test_env_new(NULL);
  const char *path = test_scratch_path("out");
  const mode_t mask = umask(027);
  ASSERT_OK(env->diags, write_text(env, path, "one"));
  ck_assert_uint_eq(mode_of(path) & 0777, 0640);
  ck_assert_int_eq(chmod(path, 0764), 0);
  ASSERT_OK(env->diags, write_text(env, path, "two"));
  ck_assert_uint_eq(mode_of(path) & 0777, 0764);
  umask(mask);
  test_env_free(env);
}

TEST(links_are_followed_even_to_a_new_file) {
  test_env *env = test_env_new(NULL);
  const char *link = test_scratch_path("link");
  ck_assert_int_eq(symlink(test_scratch_path("middle"), link), 0);
  ck_assert_int_eq(symlink("target", test_scratch_path("middle")), 0);
  ASSERT_OK(env->diags, write_text(env, link, "one") && write_text(env, link, "two"));
  ck_assert(S_ISLNK(mode_of(link)));
  ck_assert_str_eq(test_read_file(test_scratch_path("target"), NULL), "two");
  ck_assert_uint_eq(scratch_entries(), 3);
  test_env_free(env);
}

TEST(a_write_that_stops_halfway_leaves_the_old_file_and_nothing_else) {
  enum { ALLOWED = 1 << 16 };  // enough for Check's own files
  static const char bytes[2 * ALLOWED];
  test_env *env = test_env_new(NULL);
  const char *path = test_scratch_text("out", "old");
  struct rlimit limit;
  ck_assert(signal(SIGXFSZ, SIG_IGN) != SIG_ERR && getrlimit(RLIMIT_FSIZE, &limit) == 0);
  const bool limited = setrlimit(RLIMIT_FSIZE, &(struct rlimit){ALLOWED, limit.rlim_max}) == 0;
  const bool ok = mdl_output_write(&env->context, path, &(mdl_piece){bytes, sizeof bytes}, 1);
  ck_assert(setrlimit(RLIMIT_FSIZE, &limit) == 0 && limited && !ok);
  ASSERT_DIAG(env->diags, "io", "file too large", 0);
  ck_assert_str_eq(test_read_file(path, NULL), "old");
  ck_assert_uint_eq(scratch_entries(), 1);
  test_env_free(env);
}

TEST(impossible_places_are_named_with_the_cause) {
  test_env *env = test_env_new(NULL);
  ck_assert(!write_text(env, test_scratch_path("absent/out"), "x"));
  ASSERT_DIAG(env->diags, "io", "absent/out': its folder does not exist", 0);
  ck_assert(!write_text(env, test_scratch_path(""), "x"));
  ASSERT_DIAG(env->diags, "io", "is a directory", 0);
  ck_assert_int_eq(symlink("loop", test_scratch_path("loop")), 0);
  ck_assert(!write_text(env, test_scratch_path("loop"), "x"));
  ASSERT_DIAG(env->diags, "io", "loop': ", 0);
  ck_assert_uint_eq(scratch_entries(), 1);
  test_env_free(env);
}

TEST(a_redirected_descriptor_is_appended_to_not_replaced) {
  test_env *env = test_env_new(NULL);
  const char *path = test_scratch_text("log", "old ");
  const int descriptor = open(path, O_WRONLY | O_APPEND);
  ASSERT_OK(env->diags,
            write_text(env, mdl_arena_format(&env->arena, "/dev/fd/%d", descriptor), "new"));
  ck_assert_str_eq(test_read_file(path, NULL), "old new");
  ck_assert_int_eq(close(descriptor), 0);
  test_env_free(env);
}

enum { PIPED_SIZE = 1 << 20 };

typedef struct pipe_reader {
  const char *path;
  pthread_t writer;
  unsigned char bytes[PIPED_SIZE + 1];
  size_t size;
} pipe_reader;

static void do_nothing(int signal_number) { (void)signal_number; }

// Each signal ends the writer's call early, with a short count or with EINTR.
static void *read_and_interrupt(void *argument) {
  pipe_reader *reader = argument;
  const int descriptor = open(reader->path, O_RDONLY);
  for (ssize_t got = 1; got > 0; reader->size += (size_t)got) {
    pthread_kill(reader->writer, SIGUSR1);
    got = read(descriptor, reader->bytes + reader->size, sizeof reader->bytes - reader->size);
  }
  close(descriptor);
  return NULL;
}

TEST(a_pipe_gets_every_byte_in_spite_of_signals) {
  static unsigned char bytes[PIPED_SIZE];
  for (size_t i = 0; i < PIPED_SIZE; i++) {
    bytes[i] = (unsigned char)(i % 251);
  }
  test_env *env = test_env_new(NULL);
  static pipe_reader reader;
  reader.path = test_scratch_path("fifo");
  reader.writer = pthread_self();
  ck_assert_int_eq(mkfifo(reader.path, S_IRWXU), 0);
  ck_assert_int_eq(sigaction(SIGUSR1, &(struct sigaction){.sa_handler = do_nothing}, NULL), 0);
  pthread_t thread;
  ck_assert_int_eq(pthread_create(&thread, NULL, read_and_interrupt, &reader), 0);
  const mdl_piece pieces[] = {{bytes, 100001}, {bytes + 100001, PIPED_SIZE - 100001}};
  const bool ok = mdl_output_write(&env->context, reader.path, pieces, 2);
  ck_assert_int_eq(pthread_join(thread, NULL), 0);
  ASSERT_OK(env->diags, ok);
  ck_assert(reader.size == PIPED_SIZE && memcmp(reader.bytes, bytes, PIPED_SIZE) == 0);
  ck_assert(S_ISFIFO(mode_of(reader.path)));
  test_env_free(env);
}

// The pieces start and end anywhere in a huge page, and one is empty.
TEST(discarding_writes_every_byte_and_spares_what_lies_between) {
  enum { SIZE = 17 << 20, GAP = 100 };
  static const size_t ends[] = {1000, 1000 + GAP, (9 << 20) + 1, SIZE - GAP};
  test_env *env = test_env_new(NULL);
  unsigned char *memory = mdl_heap_raw(&env->heap, SIZE, 1);
  for (size_t i = 0; i < SIZE; i++) {
    memory[i] = (unsigned char)(1 + i % 251);
  }
  mdl_piece pieces[MDL_COUNT_OF(ends)];
  for (size_t i = 0, start = 0; i < MDL_COUNT_OF(ends); start = ends[i++] + GAP) {
    pieces[i] = (mdl_piece){memory + start, ends[i] - start};
  }
  const char *path = test_scratch_path("large");
  ck_assert(mdl_output_write_and_discard(&env->context, path, pieces, MDL_COUNT_OF(pieces)));
  size_t size = 0;
  const unsigned char *written = (const unsigned char *)test_read_file(path, &size);
  ck_assert_uint_eq(size, SIZE - GAP * MDL_COUNT_OF(ends));
  size_t wrong = 0;
  for (size_t i = 0, piece = 0; i < SIZE; i++) {
    piece += i == ends[piece] + GAP;
    wrong += (i < ends[piece] ? *written++ : memory[i]) != 1 + i % 251;
  }
  ck_assert_uint_eq(wrong, 0);
  mdl_heap_free(&env->heap, memory);
  test_env_free(env);
}
