// git as a child process. Its own messages go to standard error.
#include "git.h"

#include <errno.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;  // NOLINT(readability-redundant-declaration): not declared everywhere

enum { FIRST_CAPACITY = 1 << 16 };

// The child reads `in` and writes `out`. Returns an errno value, or 0.
static int spawn(pid_t *child, const char *const *arguments, int in, int out) {
  posix_spawn_file_actions_t actions;
  int error = posix_spawn_file_actions_init(&actions);
  if (error) {
    return error;
  }
  error = posix_spawn_file_actions_adddup2(&actions, in, STDIN_FILENO);
  error = error ? error : posix_spawn_file_actions_adddup2(&actions, out, STDOUT_FILENO);
  error =
      error ? error : posix_spawnp(child, "git", &actions, NULL, (char *const *)arguments, environ);
  (void)posix_spawn_file_actions_destroy(&actions);
  return error;
}

// The input fits the pipe, so it is written before there is a reader. Returns the end to read.
static int pipe_with(const char *input) {
  int ends[2];
  const size_t length = strlen(input);
  if (length > PIPE_BUF) {
    errno = ENAMETOOLONG;
    return -1;
  }
  if (pipe(ends) != 0) {
    return -1;
  }
  const bool written = write(ends[1], input, length) == (ssize_t)length;
  (void)close(ends[1]);
  if (!written) {
    (void)close(ends[0]);
  }
  return written ? ends[0] : -1;
}

static char *read_all(int descriptor, size_t *size) {
  size_t capacity = FIRST_CAPACITY;
  char *data = cli_allocate(NULL, capacity + 1, 1);
  *size = 0;
  for (ssize_t count = 0; (count = read(descriptor, data + *size, capacity - *size)) > 0;) {
    *size += (size_t)count;
    if (*size == capacity) {
      capacity *= 2;
      data = cli_allocate(data, capacity + 1, 1);
    }
  }
  data[*size] = '\0';
  return data;
}

char *cli_git(const char *const *arguments, const char *input, size_t *size) {
  int out[2];
  const int in = pipe_with(input);
  if (in < 0) {
    return NULL;
  }
  if (pipe(out) != 0) {
    (void)close(in);
    return NULL;
  }
  pid_t child = 0;
  const int error = spawn(&child, arguments, in, out[1]);
  (void)close(in);
  (void)close(out[1]);
  size_t length = 0;
  char *output = read_all(out[0], size ? size : &length);
  (void)close(out[0]);
  int status = 0;
  if (error || waitpid(child, &status, 0) != child || status != 0) {
    free(output);
    errno = error;
    return NULL;
  }
  return output;
}

char *cli_git_line(const char *const *arguments) {
  size_t size = 0;
  char *line = cli_git(arguments, "", &size);
  if (line && size > 0 && line[size - 1] == '\n') {
    line[size - 1] = '\0';
  }
  return line;
}
