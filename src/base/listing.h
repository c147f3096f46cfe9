// The entries of a folder, for searches.
#ifndef MDL_BASE_LISTING_H
#define MDL_BASE_LISTING_H

#include <stdbool.h>

#include "base/context.h"

typedef struct mdl_listed {
  const char *name;
  bool is_folder;  // or a link to one
} mdl_listed;

typedef MDL_VECTOR(mdl_listed) mdl_listing;

// Sorted by name, without hidden entries and dangling links. It is empty for a folder that cannot
// be read, under the caller's own file system, and when memory is refused. Reports nothing.
mdl_listing mdl_list_folder(const mdl_context *context, mdl_arena *arena, const char *folder);

#endif
