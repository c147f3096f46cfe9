// Paths as text.
#include "base/path.h"

#include <string.h>

#include "base/text.h"

static const char step_up[] = "../";
enum { STEP_UP_LENGTH = sizeof step_up - 1 };

static bool is_separator(char character) { return character == '/' || character == '\\'; }

// The length of what makes a path absolute: a separator, or all up to a colon and a separator.
static size_t root_length(const char *path) {
  if (is_separator(path[0])) {
    return 1;
  }
  for (const char *colon = strchr(path, ':'); colon; colon = strchr(colon + 1, ':')) {
    if (is_separator(colon[1])) {
      return (size_t)(colon - path) + 2;
    }
  }
  return 0;
}

bool mdl_path_is_absolute(const char *path) { return root_length(path) > 0; }

// Since these strings end up in the binary, MuJoCo's conventions hold: the root and the last step
// stay as written, and the nothing between two slashes counts as a folder. In the first `literal`
// bytes a backslash is part of a name.
static char *clean_in_place(char *path, size_t literal) {
  if (!path) {
    return NULL;
  }
  char *out = path + root_length(path);
  for (char *at = out > path + literal ? out : path + literal; *at; at++) {
    *at = (char)(*at == '\\' ? '/' : *at);
  }
  const char *floor = out;  // no `..` can undo what lies before this
  const char *step = out;
  for (size_t length = strcspn(step, "/"); step[length];
       step += length + 1, length = strcspn(step, "/")) {
    const bool up = length == 2 && step[0] == '.' && step[1] == '.';
    if (up && out > floor) {
      do {
        out--;
      } while (out > floor && out[-1] != '/');
    } else if (length != 1 || step[0] != '.') {
      memmove(out, step, length);
      out += length;
      *out++ = '/';
      floor = up ? out : floor;
    }
  }
  memmove(out, step, strlen(step) + 1);
  return path;
}

char *mdl_path_clean(mdl_arena *arena, const char *path) {
  return clean_in_place(mdl_arena_string(arena, path), 0);
}

char *mdl_path_join(mdl_arena *arena, const char *folder, const char *path) {
  if (!folder || !folder[0] || mdl_path_is_absolute(path)) {
    return mdl_path_clean(arena, path);
  }
  const size_t length = strlen(folder);
  return clean_in_place(mdl_arena_join(arena, folder, folder[length - 1] == '/' ? "" : "/", path),
                        length);
}

const char *mdl_path_name(const char *path) {
  const char *name = path + strlen(path);
  while (name > path && !is_separator(name[-1])) {
    name--;
  }
  return name;
}

char *mdl_path_folder(mdl_arena *arena, const char *path) {
  return mdl_arena_text(arena, path, (size_t)(mdl_path_name(path) - path));
}

char *mdl_path_stem(mdl_arena *arena, const char *path) {
  const char *name = mdl_path_name(path);
  const char *dot = strrchr(name, '.');
  return mdl_arena_text(arena, name, dot ? (size_t)(dot - name) : strlen(name));
}

bool mdl_path_has_extension(const char *path, const char *extension) {
  const size_t length = strlen(path);
  const size_t ending = strlen(extension);
  return length >= ending && mdl_equal_ignoring_case(path + length - ending, extension);
}

// Move to the start of the next step and return its length; 0 at the end.
static size_t next_step(const char **path) {
  *path += strspn(*path, "/");
  return strcspn(*path, "/");
}

char *mdl_path_relative(mdl_arena *arena, const char *folder, const char *target) {
  size_t length = next_step(&folder);
  while (next_step(&target) == length && length && memcmp(folder, target, length) == 0) {
    folder += length;
    target += length;
    length = next_step(&folder);
  }
  size_t ups = 0;
  for (; length; length = next_step(&folder)) {
    folder += length;
    ups++;
  }
  const size_t rest = strlen(target) + 1;
  char *way = mdl_arena_raw(arena, ups * STEP_UP_LENGTH + rest, 1);
  if (way) {
    char *out = way;
    for (size_t i = 0; i < ups; i++) {
      out = stpcpy(out, step_up);
    }
    memcpy(out, target, rest);
  }
  return way;
}
