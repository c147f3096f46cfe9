#include "common/text.h"

#include <ctype.h>
#include <glob.h>
#include <libxml/uri.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_FILE_NAME = 80 };

bool is_among(const char *word, const char *list) {
  while (*list) {
    const size_t length = strcspn(list, " ");
    if (strncmp(word, list, length) == 0 && !word[length]) {
      return true;
    }
    list += length + (list[length] == ' ');
  }
  return false;
}

bool mentions(const char *text, const char *list) {
  while (*list) {
    const size_t length = strcspn(list, " ");
    for (const char *at = text; *at; at++) {
      if (strncasecmp(at, list, length) == 0) {
        return true;
      }
    }
    list += length + (list[length] == ' ');
  }
  return false;
}

const char *next_word(arena *memory, const char **text) {
  const char *start = *text + strspn(*text, BLANKS);
  *text = start + strcspn(start, BLANKS);
  return *start ? copy_text(memory, start, (size_t)(*text - start)) : NULL;
}

static char *lower_case(arena *memory, const char *text) {
  char *copy = format(memory, "%s", text);
  for (char *at = copy; *at; at++) {
    *at = (char)tolower((unsigned char)*at);
  }
  return copy;
}

const char *path_name(const char *path) {
  const char *name = path + strlen(path);
  while (name > path && name[-1] != '/' && name[-1] != '\\') {
    name--;
  }
  return name;
}

const char *path_stem(arena *memory, const char *path) {
  const char *name = path_name(path);
  const char *dot = strrchr(name, '.');
  return dot ? copy_text(memory, name, (size_t)(dot - name)) : name;
}

const char *path_extension(arena *memory, const char *path) {
  const char *dot = strrchr(path_name(path), '.');
  return dot ? lower_case(memory, dot + 1) : "";
}

const char *path_folder(arena *memory, const char *path) {
  const char *slash = strrchr(path, '/');
  return !slash ? "." : slash == path ? "/" : copy_text(memory, path, (size_t)(slash - path));
}

const char *path_join(arena *memory, const char *folder, const char *path) {
  const char *separator = same(folder, "/") ? "" : "/";
  return *path == '/' || same(folder, ".") ? path
                                           : format(memory, "%s%s%s", folder, separator, path);
}

const char *path_absolute(arena *memory, const char *path) {
  const char *resolved = arena_own(memory, realpath(path, NULL), free);
  return resolved ? resolved : path;
}

const char *path_unescaped(arena *memory, const char *path) {
  return path_exists(path) ? path
                           : xmlURIUnescapeString(path, 0, NEW(memory, char, strlen(path) + 1));
}

bool path_exists(const char *path) { return access(path, F_OK) == 0; }

bool path_is_pipe(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
}

static void release_matches(void *matches) { globfree(matches); }

words path_matches(arena *memory, const char *folder, const char *pattern) {
  buffer escaped = {.memory = memory};
  for (const char *at = folder; *at; at++) {
    put_format(&escaped, "%s%c", strchr("*?[\\", *at) ? "\\" : "", *at);
  }
  const char *whole = path_join(memory, buffer_text(&escaped), pattern);
  glob_t *found = NEW(memory, glob_t, 1);
  if (glob(whole, 0, NULL, found) != 0) {
    return (words){0};
  }
  arena_own(memory, found, release_matches);
  return (words){(const char **)found->gl_pathv, found->gl_pathc, found->gl_pathc};
}

// Each name counts those that were made from it, so that many equal wishes cost no search.
static const char *take(arena *memory, map *taken, const char *wish, bool ignore_case) {
  size_t *made = NULL;
  for (const char *name = wish;; name = format(memory, "%s_%zu", wish, ++*made + 1)) {
    entry *place = map_enter(memory, taken, ignore_case ? lower_case(memory, name) : name);
    if (!place->value) {
      place->value = NEW(memory, size_t, 1);
      return name;
    }
    made = made ? made : place->value;
  }
}

const char *take_name(arena *memory, map *taken, const char *wish) {
  return take(memory, taken, wish, false);
}

const char *take_file_name(arena *memory, map *taken, const char *wish) {
  char *name = NEW(memory, char, LONGEST_FILE_NAME + 1);
  size_t length = 0;
  for (const char *at = wish; *at && length < LONGEST_FILE_NAME; at++) {
    if (isalnum((unsigned char)*at) || (length && *at == '-')) {
      name[length++] = *at;
    } else if (length && name[length - 1] != '_') {
      name[length++] = '_';
    }
  }
  if (length && name[length - 1] == '_') {
    name[--length] = '\0';
  }
  const bool is_device = is_among(lower_case(memory, name), "aux con nul prn com1 com2 lpt1 lpt2");
  return take(memory, taken,
              !length     ? "unnamed"
              : is_device ? format(memory, "%s_", name)
                          : name,
              true);
}
