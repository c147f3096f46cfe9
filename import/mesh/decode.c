// Reading a mesh file in a process of its own. assimp can crash or hang on a damaged file, and that
// must be an error like any other.
#include <errno.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "mesh/mesh.h"

enum { CHUNK = 1 << 16, LEAST_SECONDS = 20, BYTES_PER_SECOND = 1 << 18, MEMORY_PER_BYTE = 64 };

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define RESERVES_ADDRESSES
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define RESERVES_ADDRESSES
#endif

static void limit(int resource, rlim_t most) {
  (void)setrlimit(resource, &(struct rlimit){most, most});
}

static _Noreturn void decode(const job *work, const char *path, const mdl_bytes *contents,
                             int descriptor) {
  limit(RLIMIT_CORE, 0);
  limit(RLIMIT_CPU, LEAST_SECONDS + contents->size / BYTES_PER_SECOND);
#ifndef RESERVES_ADDRESSES
  limit(RLIMIT_AS, ((rlim_t)3 << 30) + work->memory->used + MEMORY_PER_BYTE * contents->size);
#endif
  (void)close(STDOUT_FILENO);
  (void)close(STDERR_FILENO);
  buffer out = {.memory = work->memory};
  write_scene(work, path, contents, &out);
  FILE *stream = fdopen(descriptor, "wb");
  _exit(!stream || fwrite(out.data, 1, out.size, stream) != out.size || fclose(stream) != 0);
}

// False if no process can be made.
static bool gather(const job *work, const char *path, const mdl_bytes *contents, buffer *records) {
  int ends[2];
  if (pipe(ends) != 0) {
    return false;
  }
  const pid_t child = fork();
  if (child == 0) {
    (void)close(ends[0]);
    decode(work, path, contents, ends[1]);
  }
  (void)close(ends[1]);
  char *chunk = NEW(records->memory, char, CHUNK);
  for (ssize_t got; child > 0 && (got = read(ends[0], chunk, CHUNK)) > 0;) {
    put_bytes(records, chunk, (size_t)got);
  }
  (void)close(ends[0]);
  if (child > 0) {
    (void)waitpid(child, NULL, 0);
  }
  return child > 0;
}

// An aligned and terminated copy of the next items, or NULL if there are too few.
static void *take(arena *memory, mdl_bytes *rest, size_t count, size_t item_size) {
  if (count > rest->size / item_size) {
    rest->size = 0;
    return NULL;
  }
  const size_t size = count * item_size;
  *rest = (mdl_bytes){rest->data + size, rest->size - size};
  return copy_text(memory, rest->data - size, size);
}

// NULL for success, and otherwise the reason.
static const char *read_records(arena *memory, mdl_bytes rest, mesh_file *file) {
  for (const record *head; (head = take(memory, &rest, 1, sizeof *head)) != NULL;) {
    part found = head->contents;
    found.material = take(memory, &rest, head->text_sizes[0], 1);
    found.texture = take(memory, &rest, head->text_sizes[1], 1);
    found.image.data = take(memory, &rest, found.image.size, 1);
    found.shape.corners = take(memory, &rest, found.shape.count, sizeof(corner));
    if (!found.material || !found.texture || !found.image.data || !found.shape.corners) {
      break;
    }
    file->has_vertex_colors |= head->has_vertex_colors;
    if (head->kind == RECORD_PART) {
      PUSH(memory, &file->parts, found);
    } else if (head->kind == RECORD_MISSING) {
      PUSH(memory, &file->missing, found.material);
    } else {
      return head->kind == RECORD_ERROR ? found.material : NULL;
    }
  }
  return "it is damaged, or needs too much time or memory";
}

bool read_mesh_file(const job *work, arena *memory, place at, const char *path, mesh_file *file) {
  arena scratch = {0};
  buffer records = {.memory = &scratch};
  *file = (mesh_file){0};
  const mdl_bytes *contents = load_file(work, &scratch, at, "mesh", path);
  const char *why = !contents ? NULL
                    : gather(work, path, contents, &records)
                        ? read_records(memory, (mdl_bytes){records.data, records.size}, file)
                        : strerror(errno);
  arena_free(&scratch);
  return why ? report(work, "bad-asset", at, "cannot read the mesh '%s': %s", path, why)
             : contents != NULL;
}
