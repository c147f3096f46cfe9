// Resolving links, and reaching files without leaving a root folder.
#include "base/disk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"

enum {
  MAX_LINKS = 40,               // as many as Linux follows
  MAX_ENTRIES_SEARCHED = 4096,  // bounds the cost of each missing file
  FOLDER_FLAGS = O_RDONLY | O_DIRECTORY | O_CLOEXEC,
};

static void ascend(char *place) {
  char *slash = strrchr(place, '/');
  slash[slash == place] = '\0';
}

// Add one step to `place`, which is absolute and free of links. False if it does not fit.
static bool descend(char place[PATH_MAX], const char *step, size_t length) {
  if (length == 2 && step[0] == '.' && step[1] == '.') {
    ascend(place);
    return true;
  }
  const size_t used = place[1] ? strlen(place) : 0;
  if (used + length + 2 > PATH_MAX) {
    return false;
  }
  if (length != 1 || step[0] != '.') {
    place[used] = '/';
    memcpy(place + used + 1, step, length);
    place[used + length + 1] = '\0';
  }
  return true;
}

// Unlike realpath, this goes on past a step that does not exist.
int mdl_disk_resolve(const char *path, char place[PATH_MAX]) {
  char pending[PATH_MAX];
  char target[PATH_MAX];
  if (!realpath(path[0] == '/' ? "/" : ".", place)) {
    return errno;
  }
  int links = 0;
  for (path += strspn(path, "/"); *path; path += strspn(path, "/")) {
    const size_t length = strcspn(path, "/");
    if (!descend(place, path, length)) {
      return ENAMETOOLONG;
    }
    path += length;
    const ssize_t size = readlink(place, target, sizeof target);
    if (size <= 0) {
      continue;
    }
    const size_t rest = strlen(path) + 1;
    if (++links > MAX_LINKS || (size_t)size + rest > sizeof pending) {
      return links > MAX_LINKS ? ELOOP : ENAMETOOLONG;
    }
    memmove(pending + size, path, rest);
    path = memcpy(pending, target, (size_t)size);
    if (path[0] == '/') {
      place[1] = '\0';
    } else {
      ascend(place);
    }
  }
  return 0;
}

int mdl_disk_folder(const char *path, char place[PATH_MAX]) {
  size_t resolved = 0;  // the length of `path` up to its last `..`
  for (const char *up = strstr(path, "../"); up; up = strstr(up + 1, "../")) {
    resolved = up == path || up[-1] == '/' ? (size_t)(up - path) + 2 : resolved;
  }
  char start[PATH_MAX] = "/";
  if (resolved >= sizeof start) {
    return ENAMETOOLONG;
  }
  memcpy(start, path, resolved);
  start[resolved ? resolved : path[0] == '/'] = '\0';
  int error = mdl_disk_resolve(start, place);
  for (const char *step = path + resolved, *end = NULL; !error && (end = strchr(step, '/')) != NULL;
       step = end + 1) {
    error = end == step || descend(place, step, (size_t)(end - step)) ? 0 : ENAMETOOLONG;
  }
  return error;
}

static int open_at(int folder, const char *name, int flags, int *descriptor) {
  do {
    *descriptor = openat(folder, name, flags);
  } while (*descriptor < 0 && errno == EINTR);
  return *descriptor < 0 ? errno : 0;
}

// An entry of an open folder.
typedef struct entry {
  int folder;
  const char *name;  // points into `place`, or is a literal
  char place[PATH_MAX];
} entry;

// Open the folder that holds `path`; on success the caller closes it. The way down from the root
// follows no link, so one that appears after the path was resolved leads nowhere.
static int reach(const char *root, const char *path, entry *found) {
  char top[PATH_MAX];
  if (!realpath(root, top) || open_at(AT_FDCWD, top, FOLDER_FLAGS, &found->folder) != 0) {
    return MDL_DISK_NO_ROOT;
  }
  int error = mdl_disk_resolve(path, found->place);
  const size_t length = top[1] ? strlen(top) : 0;
  char *step = found->place + length;
  if (strncmp(found->place, top, length) != 0 || (*step && *step != '/')) {
    error = MDL_DISK_OUTSIDE;
  } else {
    step += *step == '/';
  }
  for (char *slash = NULL; !error && (slash = strchr(step, '/')) != NULL; step = slash + 1) {
    const int outer = found->folder;
    *slash = '\0';
    error = open_at(outer, step, FOLDER_FLAGS | O_NOFOLLOW, &found->folder);
    (void)close(outer);
  }
  if (!error) {
    found->name = *step ? step : ".";
  } else if (found->folder >= 0) {
    (void)close(found->folder);
  }
  return error;
}

int mdl_disk_open(const char *root, const char *path, int flags, int *descriptor) {
  if (!root) {
    return open_at(AT_FDCWD, path, flags, descriptor);
  }
  entry found = {.name = ""};
  int error = reach(root, path, &found);
  if (!error) {
    error = open_at(found.folder, found.name, flags | O_NOFOLLOW, descriptor);
    (void)close(found.folder);
  }
  return error;
}

// Returns 0 or the failure.
static int examine(const char *root, const char *path, struct stat *status) {
  if (!root) {
    return stat(path, status) == 0 ? 0 : ENOENT;
  }
  entry found = {.name = ""};
  int error = reach(root, path, &found);
  if (!error) {
    error = fstatat(found.folder, found.name, status, AT_SYMLINK_NOFOLLOW) == 0 ? 0 : ENOENT;
    (void)close(found.folder);
  }
  return error;
}

bool mdl_disk_status(const char *root, const char *path, struct stat *status) {
  return examine(root, path, status) == 0;
}

static DIR *list_folder_of(const char *root, const char *path, char *name) {
  const char first = *name;
  int descriptor = -1;
  *name = '\0';
  const int error = mdl_disk_open(root, *path ? path : ".", FOLDER_FLAGS, &descriptor);
  *name = first;
  DIR *entries = error ? NULL : fdopendir(descriptor);
  if (!error && !entries) {
    (void)close(descriptor);
  }
  return entries;
}

// Overwrite `name`, the last step of `path`, with an entry that differs from it only in case.
static bool match_case(const char *root, const char *path, char *name) {
  DIR *entries = list_folder_of(root, path, name);
  if (!entries) {
    return false;
  }
  bool found = false;
  for (size_t i = 0; i < MAX_ENTRIES_SEARCHED; i++) {
    const struct dirent *listed = readdir(entries);
    if (!listed) {
      break;
    }
    if (mdl_equal_ignoring_case(listed->d_name, name) &&
        (!found || strcmp(listed->d_name, name) < 0)) {
      memcpy(name, listed->d_name, strlen(name) + 1);
      found = true;
    }
  }
  (void)closedir(entries);
  return found;
}

bool mdl_disk_correct_case(const char *root, char *path) {
  struct stat status;
  for (char *step = path + strspn(path, "/"); *step; step += strspn(step, "/")) {
    char *end = step + strcspn(step, "/");
    const char following = *end;
    *end = '\0';
    // The steps that lead to the root are outside it, and stay as they are.
    const int error = examine(root, path, &status);
    if (error && error != MDL_DISK_OUTSIDE && !match_case(root, path, step)) {
      return false;
    }
    *end = following;
    step = end;
  }
  return mdl_disk_status(root, path, &status);
}
