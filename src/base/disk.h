// Looking at the file system, optionally confined to a folder. `root` may be NULL for anywhere.
// What lies outside a root is treated alike whether or not it exists.
#ifndef MDL_BASE_DISK_H
#define MDL_BASE_DISK_H

#include <limits.h>
#include <stdbool.h>
#include <sys/stat.h>

// Failures besides the errno values.
enum { MDL_DISK_OUTSIDE = -1, MDL_DISK_NO_ROOT = -2 };

// Spell `path` absolutely and without links, dangling ones too. Returns 0 or an errno value.
int mdl_disk_resolve(const char *path, char place[PATH_MAX]);

// Spell the folder of the file at `path` absolutely, keeping the links that `path` names. Those
// before a `..` are resolved, as they were to open the file. Returns 0 or an errno value.
int mdl_disk_folder(const char *path, char place[PATH_MAX]);

// Returns 0, and then the caller closes `*descriptor`, or the failure.
int mdl_disk_open(const char *root, const char *path, int flags, int *descriptor);

bool mdl_disk_status(const char *root, const char *path, struct stat *status);

// Change the letter case of each step of `path` that does not exist. True if the whole then does.
bool mdl_disk_correct_case(const char *root, char *path);

#endif
