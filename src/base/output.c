// Writing a file through a temporary one. Nothing is flushed to the disk: the aim is to survive a
// failure of this process, not of the machine.
#define _GNU_SOURCE  // for fallocate
#include "base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

enum {
  PIECES_PER_WRITE = IOV_MAX < 512 ? IOV_MAX : 512,
  LARGEST_WRITE = 1 << 30,
  WORTH_RESERVING = 1 << 20,
  MAX_LINKS = 40,
  MAX_TEMPORARY_NAMES = 1000,
  NEW_FILE_MODE = 0666,
  PRIVATE_MODE = 0600,
  PERMISSION_BITS = 0777,
};

// What is still to be written.
typedef struct backlog {
  const mdl_piece *pieces;
  size_t count;
  size_t done;  // bytes of the first piece
} backlog;

static int gather(const backlog *rest, struct iovec batch[PIECES_PER_WRITE]) {
  int used = 0;
  size_t room = LARGEST_WRITE;
  for (size_t i = 0; i < rest->count && used < PIECES_PER_WRITE && room > 0; i++) {
    const size_t skip = i == 0 ? rest->done : 0;
    const size_t left = rest->pieces[i].size - skip;
    const size_t size = left < room ? left : room;
    if (size) {
      batch[used++] = (struct iovec){(char *)rest->pieces[i].data + skip, size};
      room -= size;
    }
  }
  return used;
}

static void consume(backlog *rest, size_t size) {
  rest->done += size;
  while (rest->count && rest->done >= rest->pieces->size) {
    rest->done -= rest->pieces->size;
    rest->pieces++;
    rest->count--;
  }
}

// The functions below return 0 or an errno value.

static int write_and_close(int descriptor, backlog rest) {
  struct iovec batch[PIECES_PER_WRITE];
  int error = 0;
  for (int used = gather(&rest, batch); used && !error; used = gather(&rest, batch)) {
    const ssize_t written = writev(descriptor, batch, used);
    if (written > 0) {
      consume(&rest, (size_t)written);
    } else if (written == 0) {
      error = ENOSPC;
    } else if (errno != EINTR) {
      error = errno;
    }
  }
  // Network file systems report a full disk only now.
  if (close(descriptor) != 0 && errno != EINTR && !error) {
    error = errno;
  }
  return error;
}

// Appending keeps what a shell's `>>` means when the path is /dev/stdout.
static int write_in_place(const char *path, backlog content) {
  int descriptor = -1;
  do {
    descriptor = open(path, O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY);
  } while (descriptor < 0 && errno == EINTR);
  return descriptor < 0 ? errno : write_and_close(descriptor, content);
}

static size_t folder_length(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? (size_t)(slash + 1 - path) : 0;
}

static bool names_a_descriptor(const char *path) {
  return strncmp(path, "/dev/fd/", strlen("/dev/fd/")) == 0 ||
         strncmp(path, "/proc/", strlen("/proc/")) == 0;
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

// Not mkstemp, whose fixed mode would force us to read the umask, which only changing it can do.
static int create_beside(const char *target, mode_t mode, char name[PATH_MAX], int *descriptor) {
  for (int i = 0; i < MAX_TEMPORARY_NAMES; i++) {
    if (snprintf(name, PATH_MAX, "%.*s.modelc-%ld-%d.tmp", (int)folder_length(target), target,
                 (long)getpid(), i) >= PATH_MAX) {
      return ENAMETOOLONG;
    }
    *descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (*descriptor >= 0) {
      return 0;
    }
    if (errno != EEXIST && errno != EINTR) {
      return errno;
    }
  }
  return EEXIST;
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

// Claiming the space at once makes a large write a fifth faster. A failure shows when writing.
static void reserve_space(int descriptor, backlog content) {
#ifdef __linux__
  size_t size = 0;
  for (size_t i = 0; i < content.count; i++) {
    size += content.pieces[i].size;
  }
  if (size >= WORTH_RESERVING) {
    (void)fallocate(descriptor, FALLOC_FL_KEEP_SIZE, 0, (off_t)size);
  }
#else
  (void)descriptor;
  (void)content;
#endif
}

// `old` is NULL when there is no file yet.
static int replace(const char *target, const struct stat *old, backlog content) {
  // Renaming needs no right to the file itself, but a read-only file is meant to stay.
  if (old && faccessat(AT_FDCWD, target, W_OK, AT_EACCESS) != 0) {
    return errno;
  }
  char temporary[PATH_MAX];
  int descriptor = -1;
  int error = create_beside(target, old ? PRIVATE_MODE : NEW_FILE_MODE, temporary, &descriptor);
  if (error) {
    return error;
  }
  if (old) {
    inherit_access(descriptor, old);
  } else {
    // Not for a replacement, which ext4 flushes before the rename only if its space is unclaimed.
    reserve_space(descriptor, content);
  }
  error = write_and_close(descriptor, content);
  if (!error && rename(temporary, target) != 0) {
    error = errno;
  }
  if (error) {
    (void)unlink(temporary);
  }
  return error;
}

static int write_file(const char *path, backlog content) {
  struct stat old;
  const bool exists = stat(path, &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    return write_in_place(path, content);
  }
  char target[PATH_MAX];
  const int error = follow_links(path, target);
  if (error) {
    return error;
  }
  if (exists && names_a_descriptor(target)) {
    return write_in_place(path, content);
  }
  return replace(target, exists ? &old : NULL, content);
}

bool mdl_output_write(const mdl_context *context, const char *path, const mdl_piece *pieces,
                      size_t count) {
  const int error = write_file(path, (backlog){.pieces = pieces, .count = count});
  if (!error) {
    return true;
  }
  const bool no_folder = error == ENOENT && folder_length(path) > 0;
  return mdl_report(context->diags, MDL_E_IO, (mdl_loc){0}, "cannot write '%s': %s", path,
                    no_folder ? "its folder does not exist" : mdl_show_errno(error).text);
}
