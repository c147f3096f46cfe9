// Reading files. They are copied, not mapped: a mapped file that shrinks kills the process.
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/disk.h"
#include "base/inputs.h"
#include "base/memory_files.h"
#include "base/missing.h"
#include "base/path.h"

enum {
  PIPE_READ_SIZE = 64 << 10,
  LARGEST_READ = 1 << 30,
  LARGEST_LFS_POINTER = 1024,
};

typedef struct request {
  const mdl_context *context;
  const char *path;
  mdl_loc loc;
  const char *what;
} request;

static bool refuse(const request *asked, mdl_code code, const char *cause) {
  return mdl_report(asked->context->diags, code, asked->loc, "cannot read %s '%s': %s", asked->what,
                    asked->path, cause);
}

static bool within_size_limit(const request *asked, uint64_t size) {
  const uint64_t limit = asked->context->options->max_file_size;
  return size <= limit ||
         mdl_report(asked->context->diags, MDL_E_LIMIT, asked->loc,
                    "%s '%s' is larger than the limit of %" PRIu64 " bytes (max_file_size)",
                    asked->what, asked->path, limit);
}

static bool refuse_errno(const request *asked, int error) {
  const mdl_context *context = asked->context;
  const bool missing = error == ENOENT || error == ENOTDIR;
  refuse(asked, missing ? MDL_E_MISSING_FILE : MDL_E_IO, mdl_show_errno(error).text);
  mdl_explain_missing(context, asked->path, asked->loc, MDL_FILE_XML);
  return false;
}

// `expected` is only a guess: a pipe has no size, and a file may be growing.
static bool read_to_end(const request *asked, int descriptor, size_t expected, mdl_buffer *bytes) {
  // The spare byte lets the read that finds the end do so without growing the buffer.
  for (char *room = mdl_buffer_reserve(bytes, expected + 1); room;
       room = mdl_buffer_reserve(bytes, 1)) {
    const size_t spare = bytes->capacity - bytes->size;
    const ssize_t got = read(descriptor, room, spare < LARGEST_READ ? spare : LARGEST_READ);
    if (got == 0) {
      *room = '\0';
      return true;
    }
    if (got < 0 && errno != EINTR) {
      return refuse_errno(asked, errno);
    }
    bytes->size += got > 0 ? (size_t)got : 0;
    if (!within_size_limit(asked, bytes->size)) {
      return false;
    }
  }
  return false;
}

static bool read_descriptor(const request *asked, int descriptor, mdl_buffer *bytes) {
  struct stat status;
  if (fstat(descriptor, &status) != 0) {
    return refuse_errno(asked, errno);
  }
  if (S_ISREG(status.st_mode)) {
    return within_size_limit(asked, (uint64_t)status.st_size) &&
           read_to_end(asked, descriptor, (size_t)status.st_size, bytes);
  }
  if (S_ISFIFO(status.st_mode)) {
    return asked->loc.source ? refuse(asked, MDL_E_IO, "it is a pipe, not a file")
                             : read_to_end(asked, descriptor, PIPE_READ_SIZE, bytes);
  }
  return refuse(
      asked, MDL_E_IO,
      S_ISDIR(status.st_mode) ? "it is a folder, not a file" : "it is a device, not a file");
}

static bool open_on_disk(const request *asked, mdl_file *file) {
  // Opening a pipe waits for its writer, which a model must not be able to make us do.
  const int flags = O_RDONLY | O_CLOEXEC | O_NOCTTY | (asked->loc.source ? O_NONBLOCK : 0);
  int descriptor = -1;
  const int error = mdl_disk_open(asked->context->options->root, asked->path, flags, &descriptor);
  if (error == MDL_DISK_OUTSIDE) {
    return refuse(asked, MDL_E_OUTSIDE_ROOT, "it lies outside the root folder");
  }
  if (error == MDL_DISK_NO_ROOT) {
    return refuse(asked, MDL_E_IO, "the root is not a folder that can be opened");
  }
  if (error) {
    return refuse_errno(asked, error);
  }
  mdl_buffer bytes = {.heap = asked->context->heap};
  const bool ok =
      read_descriptor(asked, descriptor, &bytes) &&
      mdl_note_input(asked->context, asked->path, asked->loc.source ? asked->what : NULL);
  (void)close(descriptor);
  if (!ok) {
    mdl_buffer_free(&bytes);
    return false;
  }
  *file = (mdl_file){.data = bytes.data, .size = bytes.size, .handle = bytes.data};
  return true;
}

static bool open_by_callback(const request *asked, mdl_file *file) {
  const mdl_files *files = asked->context->options->files;
  const int error = files->open(files->user, asked->path, file);
  if (error) {
    *file = (mdl_file){0};
    return error == MDL_OUTSIDE_ARCHIVE ? refuse(asked, MDL_E_IO, "it lies outside the archive")
                                        : refuse_errno(asked, error);
  }
  return true;
}

static bool has_content(const request *asked, const mdl_file *file) {
  static const char lfs_start[] = "version https://git-lfs";
  if (file->size == 0 || !file->data) {
    return refuse(asked, MDL_E_WRONG_FORMAT, "the file is empty");
  }
  if (file->size >= sizeof lfs_start && file->size <= LARGEST_LFS_POINTER &&
      memcmp(file->data, lfs_start, sizeof lfs_start - 1) == 0) {
    refuse(asked, MDL_E_WRONG_FORMAT, "it is a Git LFS pointer, not the file itself");
    mdl_hint(asked->context->diags, "run 'git lfs pull' in its repository");
    return false;
  }
  return true;
}

static void release(const mdl_context *context, mdl_file *file) {
  const mdl_files *files = context->options->files;
  if (!files) {
    mdl_heap_free(context->heap, file->handle);
  } else if (files->close) {
    files->close(files->user, file);
  }
  *file = (mdl_file){0};
}

bool mdl_file_open(const mdl_context *context, const char *path, mdl_loc loc, const char *what,
                   mdl_file *file) {
  const request asked = {context, path, loc, what};
  *file = (mdl_file){0};
  const mdl_memory_file *in_memory = mdl_memory_file_at(context, path);
  if (in_memory) {
    *file = (mdl_file){.data = in_memory->data, .size = in_memory->size};
  } else if (!(context->options->files ? open_by_callback(&asked, file)
                                       : open_on_disk(&asked, file))) {
    return false;
  }
  if (!within_size_limit(&asked, file->size) || !has_content(&asked, file)) {
    release(context, file);
    return false;
  }
  return true;
}

void mdl_file_close(const mdl_context *context, mdl_file *file) {
  if (file->data) {
    release(context, file);
  }
}

bool mdl_file_exists(const mdl_context *context, const char *path) {
  const mdl_files *files = context->options->files;
  if (!files) {
    struct stat status;
    return mdl_memory_file_at(context, path) ||
           (mdl_disk_status(context->options->root, path, &status) && !S_ISDIR(status.st_mode));
  }
  mdl_file file = {0};
  if (files->open(files->user, path, &file) != 0) {
    return false;
  }
  release(context, &file);
  return true;
}

char *mdl_file_identity(const mdl_context *context, mdl_arena *arena, const char *path) {
  char place[PATH_MAX];
  if (!context->options->files && mdl_disk_resolve(path, place) == 0) {
    return mdl_arena_string(arena, place);
  }
  return mdl_path_clean(arena, path);
}

char *mdl_file_folder(const mdl_context *context, mdl_arena *arena, const char *path) {
  char place[PATH_MAX];
  if (!context->options->files && mdl_disk_folder(path, place) == 0) {
    return mdl_arena_string(arena, place);
  }
  const char *folder = mdl_path_folder(arena, path);
  return folder ? mdl_path_clean(arena, *folder ? folder : ".") : NULL;
}
