// A table from the last step of a name, in lower case, to the files that have it.
#include "base/memory_files.h"

#include <limits.h>

#include "base/names.h"
#include "base/path.h"
#include "libmodel/memory_files.h"

struct mdl_memory_files {
  mdl_heap heap;
  mdl_arena arena;
  mdl_names by_step;
};

mdl_memory_files *mdl_memory_files_new(const mdl_options *options) {
  mdl_heap heap;
  mdl_heap_init(&heap, mdl_options_resolve(options).allocator, UINT64_MAX);
  mdl_memory_files *files = mdl_heap_array(&heap, 1, sizeof *files);
  if (files) {
    mdl_heap_copy(&files->heap, &heap);
    files->arena.heap = &files->heap;
  }
  return files;
}

void mdl_memory_files_free(mdl_memory_files *files) {
  if (files) {
    mdl_arena_free(&files->arena);
    mdl_heap heap;
    mdl_heap_copy(&heap, &files->heap);
    mdl_heap_free(&heap, files);
  }
}

// Steps that are longer than a file system's share a key, and their whole names tell them apart.
static void key_of(const char *path, char key[NAME_MAX + 1]) {
  const char *step = mdl_path_name(path);
  size_t i = 0;
  for (; step[i] && i < NAME_MAX; i++) {
    key[i] = (char)(step[i] >= 'A' && step[i] <= 'Z' ? step[i] - 'A' + 'a' : step[i]);
  }
  key[i] = '\0';
}

static bool add(mdl_memory_files *files, mdl_memory_file file) {
  char key[NAME_MAX + 1];
  key_of(file.name, key);
  mdl_memory_file *last = NULL;
  for (mdl_memory_file *each = mdl_names_find(&files->by_step, key); each; each = each->namesake) {
    if (strcmp(each->name, file.name) == 0) {
      *each = (mdl_memory_file){each->name, file.data, file.size, file.digest, each->namesake};
      return true;
    }
    last = each;
  }
  file.name = mdl_arena_string(&files->arena, file.name);
  file.namesake = NULL;
  mdl_memory_file *added = file.name ? mdl_arena_copy(&files->arena, &file, 1, sizeof file) : NULL;
  if (added && last) {
    last->namesake = added;
    return true;
  }
  const char *kept = added ? mdl_arena_string(&files->arena, key) : NULL;
  return kept && mdl_names_add(&files->by_step, &files->arena, kept, added);
}

bool mdl_memory_files_add(mdl_memory_files *files, const char *name, const void *data,
                          size_t size) {
  mdl_arena scratch = {.heap = &files->heap};
  const char *clean = mdl_path_clean(&scratch, name);
  const bool ok =
      clean && add(files, (mdl_memory_file){clean, data, size, mdl_digest_of(data, size), NULL});
  mdl_arena_free(&scratch);
  return ok;
}

bool mdl_memory_files_add_all(mdl_memory_files *files, const mdl_memory_files *from) {
  for (size_t i = 0; i < from->by_step.capacity; i++) {
    const mdl_name_slot *slot = &from->by_step.slots[i];
    for (const mdl_memory_file *each = slot->name ? slot->value : NULL; each;
         each = each->namesake) {
      if (!add(files, *each)) {
        return false;
      }
    }
  }
  return true;
}

// Higher for each character that both end in, and higher again if that is all of `name`.
static size_t likeness(const char *path, const char *name) {
  size_t i = strlen(path);
  size_t j = strlen(name);
  size_t score = 0;
  for (; i && j && path[i - 1] == name[j - 1]; i--, j--) {
    score++;
  }
  return j == 0 && (i == 0 || path[i - 1] == '/') ? score + PATH_MAX : score;
}

const mdl_memory_file *mdl_memory_file_at(const mdl_context *context, const char *path) {
  const mdl_memory_files *files = context->options->memory_files;
  if (!files || context->options->files) {
    return NULL;
  }
  char key[NAME_MAX + 1];
  key_of(path, key);
  const mdl_memory_file *best = mdl_names_find(&files->by_step, key);
  for (const mdl_memory_file *each = best ? best->namesake : NULL; each; each = each->namesake) {
    best = likeness(path, each->name) > likeness(path, best->name) ? each : best;
  }
  return best;
}
