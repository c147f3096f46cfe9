// Choosing the release of MuJoCo: --mujoco, then MODELC_MUJOCO, then a file beside or above a
// model.
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"

enum { LONGEST_TEXT = 64 };

static const char version_file[] = ".mujoco-version";
static const char examples[] = "such as 4.1, 3.3.1 or latest";

bool cli_read_release(cli_args *args) {
  const char *flag = cli_value(args, "mujoco");
  const char *variable = getenv("MODELC_MUJOCO");
  const char *text = flag ? flag : variable && *variable ? variable : NULL;
  const char *source = flag ? "--mujoco" : "MODELC_MUJOCO";
  for (const char *rest = text; rest; args->release_count++) {
    const size_t length = strcspn(rest, ",");
    char word[LONGEST_TEXT + 1];
    (void)snprintf(word, sizeof word, "%.*s", (int)length, rest);
    rest = rest[length] ? rest + length + 1 : NULL;
    if (rest && strcmp(args->command->name, "check") != 0) {
      cli_fail("%s takes one release here; only 'check' takes several", source);
      return false;
    }
    if (args->release_count == CLI_MOST_RELEASES) {
      cli_fail("%s takes at most %d releases", source, CLI_MOST_RELEASES);
      return false;
    }
    args->releases[args->release_count] = mdl_release_parse(word);
    if (!args->releases[args->release_count]) {
      cli_fail("%s takes a release %s, not '%s'", source, examples, word);
      return false;
    }
  }
  args->options.release = args->releases[0];
  return true;
}

// The file's first word, after any byte-order mark.
static bool read_version_file(FILE *file, const char *path, uint64_t *release) {
  static const char mark[] = "\xEF\xBB\xBF";
  static const char blanks[] = " \t\r\n";
  char text[LONGEST_TEXT + 1];
  text[fread(text, 1, LONGEST_TEXT, file)] = '\0';
  char *word = text + (strncmp(text, mark, strlen(mark)) == 0 ? strlen(mark) : 0);
  word += strspn(word, blanks);
  word[strcspn(word, blanks)] = '\0';
  *release = mdl_release_parse(word);
  if (!*release) {
    cli_fail("'%s' must start with a release of MuJoCo, %s", path, examples);
  }
  return *release != 0;
}

// The folder that holds `file`, which need not exist, with its links followed.
static bool find_folder(const char *file, char folder[PATH_MAX]) {
  const char *slash = strrchr(file, '/');
  char given[PATH_MAX];
  (void)snprintf(given, sizeof given, "%.*s.", slash ? (int)(slash - file) + 1 : 0, file);
  return realpath(given, folder) != NULL;
}

bool cli_options_for(const cli_args *args, const char *file, mdl_options *options) {
  char folder[PATH_MAX];
  char root[PATH_MAX];
  *options = args->options;
  if (options->release || !find_folder(cli_label(args, file), folder)) {
    return true;
  }
  // Nothing is read outside --root.
  const size_t least = options->root && realpath(options->root, root) ? strlen(root) : 0;
  if (least && strncmp(folder, root, least) != 0) {
    return true;
  }
  for (char *end = folder + strlen(folder); end && (size_t)(end - folder) >= least;
       end = strrchr(folder, '/')) {
    char path[PATH_MAX + sizeof version_file];
    *end = '\0';
    (void)snprintf(path, sizeof path, "%s/%s", folder, version_file);
    FILE *found = fopen(path, "rb");
    if (found) {
      const bool ok = read_version_file(found, path, &options->release);
      (void)fclose(found);
      return ok;
    }
  }
  return true;
}
