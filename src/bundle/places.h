// Hands out paths that can exist side by side on any file system, also one that ignores case.
#ifndef MDL_BUNDLE_PLACES_H
#define MDL_BUNDLE_PLACES_H

#include <stdbool.h>

#include "base/names.h"

// Start from `(mdl_places){.arena = arena}`. It borrows the paths that it is given.
typedef struct mdl_places {
  mdl_arena *arena;
  mdl_names taken;  // files and folders, by their names without case
} mdl_places;

// Take `path` as it is, if it is portable, stays in the root and is free. Returns whether it was
// taken; a refused allocation shows in the heap's fault.
bool mdl_places_keep(mdl_places *places, const char *path);

// Take a free name at the top that resembles the last step of `path`, and has its extension.
// NULL when memory is refused.
const char *mdl_places_invent(mdl_places *places, const char *path);

#endif
