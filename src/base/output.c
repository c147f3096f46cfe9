// Output is staged under temporary names, and renamed into place once all of it is written. A new
// folder is staged as a whole. Nothing is flushed to the disk: the aim is to survive a failure of
// this process, not of the machine.
#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/disk.h"
#include "base/inputs.h"
#include "base/interrupts.h"
#include "base/names.h"
#include "base/pieces.h"

enum {
  MAX_LINKS = 40,
  MAX_TEMPORARY_NAMES = 1000,
  NEW_FILE_MODE = 0666,
  NEW_FOLDER_MODE = 0777,
  PRIVATE_MODE = 0600,
  PERMISSION_BITS = 0777,
  CREATE_FLAGS = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
};

static const char temporary_prefix[] = ".modelc-";

typedef struct request {
  const char *path;
  const mdl_piece *pieces;
  size_t count;
  bool discards;
} request;

// A file or folder that waits under a temporary name.
typedef struct staged {
  const char *path;    // as the caller spelt it
  const char *target;  // with links followed
  const char *temporary;
  const char *backup;  // keeps the old file until the later renames have succeeded
  nlink_t links;       // of the old file; 0 if there is none
} staged;

typedef struct transaction {
  const mdl_context *context;
  mdl_arena arena;
  sigset_t old_mask;
  MDL_VECTOR(staged) staged;
  MDL_VECTOR(const char *) made;  // every temporary path, each folder before its contents
  mdl_names folders;              // the temporary name of each staged folder, by its target
  unsigned long names_tried;
} transaction;

static size_t folder_length(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? (size_t)(slash + 1 - path) : 0;
}

// Whether `error` is 0. If not, report it.
static bool succeeded(const mdl_context *context, const char *path, int error) {
  if (!error || context->heap->fault) {
    return !error;
  }
  const bool no_folder = error == ENOENT && folder_length(path) > 0;
  return mdl_report(context->diags, MDL_E_IO, (mdl_loc){0}, "cannot write '%s': %s", path,
                    no_folder ? "its folder does not exist" : mdl_show_errno(error).text);
}

static bool names_a_descriptor(const char *path) {
  return strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0 ||
         strncmp(path, "/proc/", strlen("/proc/")) == 0;
}

// As far as we are allowed to, and the file system has owners and permissions at all.
static void inherit_access(int descriptor, const struct stat *old) {
  mode_t mode = old->st_mode & PERMISSION_BITS;
  if (fchown(descriptor, old->st_uid, old->st_gid) != 0 &&
      fchown(descriptor, (uid_t)-1, old->st_gid) != 0) {
    // Our own group must not gain what was granted to another.
    mode &= ~(mode_t)S_IRWXG | (mode & S_IRWXO) << 3;
  }
  (void)fchmod(descriptor, mode);
}

// The functions below that return an int return 0 or an errno value.

static int write_pieces(int descriptor, const request *file) {
  return mdl_pieces_write(descriptor, file->pieces, file->count, file->discards);
}

// Appending keeps what a shell's `>>` means when the path is /dev/stdout.
static int write_in_place(const request *file) {
  int descriptor = -1;
  do {
    descriptor = open(file->path, O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY);
  } while (descriptor < 0 && errno == EINTR);
  return descriptor < 0 ? errno : write_pieces(descriptor, file);
}

// Unlike realpath, this also follows a link to a file that does not exist yet.
static int follow_links(const char *path, char target[PATH_MAX]) {
  if (snprintf(target, PATH_MAX, "%s", path) >= PATH_MAX) {
    return ENAMETOOLONG;
  }
  for (int i = 0; i < MAX_LINKS; i++) {
    char link[PATH_MAX];
    const ssize_t length = names_a_descriptor(target) ? 0 : readlink(target, link, sizeof link);
    if (length <= 0) {
      return 0;
    }
    const size_t kept = link[0] == '/' ? 0 : folder_length(target);
    if (kept + (size_t)length >= PATH_MAX) {
      return ENAMETOOLONG;
    }
    memcpy(target + kept, link, (size_t)length);
    target[kept + (size_t)length] = '\0';
  }
  return ELOOP;
}

// Make a file, or a folder if `descriptor` is NULL. It is listed first, since what could not be
// listed could not be removed.
static int create(transaction *self, const char *path, mode_t mode, int *descriptor) {
  if (!path || !MDL_PUSH(&self->arena, &self->made, path)) {
    return ENOMEM;
  }
  const int result = descriptor ? open(path, CREATE_FLAGS, mode) : mkdir(path, mode);
  if (descriptor) {
    *descriptor = result;
  }
  self->made.count -= result < 0;
  return result < 0 ? errno : 0;
}

// Not mkstemp, whose fixed mode would force us to read the umask, which only changing it can do.
static int create_beside(transaction *self, staged entry, mode_t mode, int *descriptor) {
  int error = EEXIST;
  for (int i = 0; i < MAX_TEMPORARY_NAMES && (error == EEXIST || error == EINTR); i++) {
    entry.temporary =
        mdl_arena_format(&self->arena, "%.*s%s%ld-%lu.tmp", (int)folder_length(entry.target),
                         entry.target, temporary_prefix, (long)getpid(), self->names_tried++);
    entry.backup = entry.temporary ? mdl_arena_join(&self->arena, entry.temporary, "~", "") : NULL;
    if (!entry.backup || !MDL_PUSH(&self->arena, &self->staged, entry)) {
      return ENOMEM;
    }
    error = create(self, entry.temporary, mode, descriptor);
    self->staged.count -= error != 0;
  }
  return error;
}

// `old` is NULL when there is no file yet.
static int stage_file(transaction *self, const request *file, const char *target,
                      const struct stat *old) {
  // Renaming needs no right to the file itself, but a read-only file is meant to stay.
  if (old && faccessat(AT_FDCWD, target, W_OK, AT_EACCESS) != 0) {
    return errno;
  }
  const staged entry = {.path = file->path,
                        .target = mdl_arena_string(&self->arena, target),
                        .links = old ? old->st_nlink : 0};
  int descriptor = -1;
  const int error =
      entry.target ? create_beside(self, entry, old ? PRIVATE_MODE : NEW_FILE_MODE, &descriptor)
                   : ENOMEM;
  if (error) {
    return error;
  }
  if (old) {
    inherit_access(descriptor, old);
  } else {
    // Not for a replacement, which ext4 flushes before the rename only if its space is unclaimed.
    mdl_pieces_reserve(descriptor, file->pieces, file->count);
  }
  return write_pieces(descriptor, file);
}

// `target` is the outermost folder that the file lacks, and `rest` the way on from there.
static int stage_in_new_folder(transaction *self, const request *file, const char *target,
                               const char *rest) {
  const char *folder = mdl_names_find(&self->folders, target);
  if (!folder) {
    const staged entry = {.path = file->path, .target = target};
    const int error = create_beside(self, entry, NEW_FOLDER_MODE, NULL);
    if (error) {
      return error;
    }
    folder = self->staged.items[self->staged.count - 1].temporary;
    if (!mdl_names_add(&self->folders, &self->arena, target, (void *)folder)) {
      return ENOMEM;
    }
  }
  for (const char *end = strchr(rest + 1, '/'); end; end = strchr(end + 1, '/')) {
    const char *inner = mdl_arena_format(&self->arena, "%s%.*s", folder, (int)(end - rest), rest);
    const int error = create(self, inner, NEW_FOLDER_MODE, NULL);
    if (error && error != EEXIST) {
      return error;
    }
  }
  int descriptor = -1;
  const int error =
      create(self, mdl_arena_join(&self->arena, folder, rest, ""), NEW_FILE_MODE, &descriptor);
  return error ? error : write_pieces(descriptor, file);
}

static int stage_with_folders(transaction *self, const request *file) {
  char target[PATH_MAX];
  const int error = mdl_disk_resolve(file->path, target);
  if (error) {
    return error;
  }
  for (const char *end = strchr(target + 1, '/'); end; end = strchr(end + 1, '/')) {
    const char *folder = mdl_arena_text(&self->arena, target, (size_t)(end - target));
    if (!folder) {
      return ENOMEM;
    }
    if (access(folder, F_OK) != 0 && errno == ENOENT) {
      return stage_in_new_folder(self, file, folder, end);
    }
  }
  return stage_file(self, file, target, NULL);
}

static bool stage(transaction *self, const request *file, bool makes_folders) {
  const mdl_context *context = self->context;
  const mdl_piece start = file->count ? file->pieces[0] : (mdl_piece){0};
  struct stat old;
  const bool exists = stat(file->path, &old) == 0;
  if (exists &&
      !mdl_may_replace(context, file->path, &old, mdl_filetype_of(start.data, start.size))) {
    return false;
  }
  char target[PATH_MAX];
  int error = follow_links(file->path, target);
  if (!error && exists && (!S_ISREG(old.st_mode) || names_a_descriptor(target))) {
    // A pipe may keep us waiting for ever. That can be interrupted unless something is staged.
    if (!self->staged.count) {
      mdl_interrupts_resume(&self->old_mask);
    }
    error = write_in_place(file);
    (void)mdl_interrupts_defer();
  } else if (!error) {
    error = makes_folders && !exists ? stage_with_folders(self, file)
                                     : stage_file(self, file, target, exists ? &old : NULL);
  }
  return succeeded(context, file->path, !error && mdl_interrupted(&self->old_mask) ? EINTR : error);
}

// The last entry needs no backup: nothing can fail after it.
static int install(const staged *entry, bool is_last) {
  const bool backs_up = entry->links && !is_last;
  // Some file systems have no hard links.
  if (backs_up && link(entry->target, entry->backup) != 0 &&
      rename(entry->target, entry->backup) != 0) {
    return errno;
  }
  const int error = rename(entry->temporary, entry->target) == 0 ? 0 : errno;
  // If both names are links to one file, rename leaves both.
  if (error && backs_up && rename(entry->backup, entry->target) == 0) {
    (void)unlink(entry->backup);
  }
  return error;
}

static void uninstall(const staged *entry) {
  (void)(entry->links ? rename(entry->backup, entry->target)
                      : rename(entry->target, entry->temporary));
}

static void drop_old_file(const mdl_context *context, const staged *entry) {
  (void)unlink(entry->backup);
  if (entry->links > 1) {
    mdl_report(context->diags, MDL_W_HARD_LINK, (mdl_loc){0},
               "'%s' was one of %lu hard links; the others keep the old contents", entry->path,
               (unsigned long)entry->links);
  }
}

static bool commit(transaction *self) {
  const staged *entries = self->staged.items;
  const size_t count = self->staged.count;
  for (size_t i = 0; i < count; i++) {
    if (!succeeded(self->context, entries[i].path, install(&entries[i], i + 1 == count))) {
      while (i > 0) {
        uninstall(&entries[--i]);
      }
      return false;
    }
  }
  for (size_t i = 0; i < count; i++) {
    drop_old_file(self->context, &entries[i]);
  }
  return true;
}

static transaction begin(const mdl_context *context) {
  return (transaction){
      .context = context, .arena = {.heap = context->heap}, .old_mask = mdl_interrupts_defer()};
}

static bool finish(transaction *self, bool all_staged) {
  const bool ok = all_staged && commit(self);
  while (!ok && self->made.count) {
    (void)remove(self->made.items[--self->made.count]);
  }
  mdl_arena_free(&self->arena);
  mdl_interrupts_resume(&self->old_mask);
  return ok;
}

bool mdl_output_write(const mdl_context *context, const char *path, const mdl_piece *pieces,
                      size_t count) {
  transaction self = begin(context);
  return finish(&self, stage(&self, &(request){path, pieces, count, false}, false));
}

bool mdl_output_write_and_discard(const mdl_context *context, const char *path,
                                  const mdl_piece *pieces, size_t count) {
  transaction self = begin(context);
  return finish(&self, stage(&self, &(request){path, pieces, count, true}, false));
}

bool mdl_output_write_all(const mdl_context *context, const mdl_output *files, size_t count) {
  transaction self = begin(context);
  bool ok = true;
  for (size_t i = 0; ok && i < count; i++) {
    ok = stage(&self, &(request){files[i].path, &files[i].contents, 1, false}, true);
  }
  return finish(&self, ok);
}

bool mdl_output_is_temporary(const char *name) {
  return strncmp(name, temporary_prefix, strlen(temporary_prefix)) == 0;
}

bool mdl_output_is_stream(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}
