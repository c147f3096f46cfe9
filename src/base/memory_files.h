// Finding a path among the caller's files in memory.
#ifndef MDL_BASE_MEMORY_FILES_H
#define MDL_BASE_MEMORY_FILES_H

#include "base/context.h"
#include "base/digest.h"

typedef struct mdl_memory_file {
  const char *name;
  const void *data;
  size_t size;
  mdl_digest digest;
  struct mdl_memory_file *namesake;  // the next with the same last step
} mdl_memory_file;

// NULL if there is none, or if the caller's callbacks replace all files.
const mdl_memory_file *mdl_memory_file_at(const mdl_context *context, const char *path);

#endif
