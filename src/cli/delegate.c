// Handing a command over to modelc-import, which lies beside this program or on the PATH.
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "import.h"

static const char helper[] = "modelc-import";

static char *spell(const cli_setting *setting) {
  const size_t size = strlen(setting->flag->name) + strlen(setting->value) + sizeof "--=";
  char *word = cli_allocate(NULL, size, 1);
  (void)snprintf(word, size, "--%s=%s", setting->flag->name, setting->value);
  return word;
}

// Returns only after a failure.
static void run_helper(char **words) {
  char path[PATH_MAX + sizeof helper] = "";
  char *slash = readlink("/proc/self/exe", path, PATH_MAX - 1) > 0 ? strrchr(path, '/') : NULL;
  if (slash) {
    memcpy(slash + 1, helper, sizeof helper);
    execv(path, words);
  }
  execvp(helper, words);
}

static cli_status delegate(const cli_args *args) {
  enum { LEADING_WORDS = 2 };
  const size_t flags_end = LEADING_WORDS + args->setting_count;
  char **words = cli_allocate(NULL, flags_end + args->file_count + 2, sizeof *words);
  words[0] = (char *)helper;
  words[1] = (char *)args->command->name;
  for (size_t i = LEADING_WORDS; i < flags_end; i++) {
    words[i] = spell(&args->settings[i - LEADING_WORDS]);
  }
  words[flags_end] = "--";
  memcpy(words + flags_end + 1, args->files, args->file_count * sizeof *words);
  words[flags_end + 1 + args->file_count] = NULL;
  run_helper(words);
  cli_fail("cannot run %s: %s; it is built with modelc when assimp, libyaml and libjpeg are there",
           helper, strerror(errno));
  for (size_t i = LEADING_WORDS; i < flags_end; i++) {
    free(words[i]);
  }
  free(words);
  return CLI_FAILED;
}

cli_status cli_run_import(const cli_args *args) { return delegate(args); }

cli_status cli_run_xacro(const cli_args *args) { return delegate(args); }
