// The files that a model needs.
#ifndef LIBMODEL_DEPS_H
#define LIBMODEL_DEPS_H

#include <stdbool.h>
#include <stddef.h>

#include "diagnostics.h"
#include "export.h"
#include "options.h"

// Only the library makes these, so later versions may add members at the end.
typedef struct mdl_dep {
  const char *path;  // it works from wherever the model's own path does
  const char *kind;  // the element that names it: "model", "include", "mesh", "texture"...
  bool exists;
} mdl_dep;

typedef struct mdl_deps mdl_deps;

// List each file once, the model's own first. Only XML is read, so an asset that does not exist is
// listed too, with a warning. A binary or an archive needs nothing but itself.
//
// The caller frees the result. On failure, return NULL and record why. `options` and `diags` may be
// NULL.
MDL_API mdl_deps *mdl_deps_find(const char *path, const mdl_options *options, mdl_diags *diags);

// The same with `data` as the contents of the file at `path`, which need not exist.
MDL_API mdl_deps *mdl_deps_find_memory(const void *data, size_t size, const char *path,
                                       const mdl_options *options, mdl_diags *diags);

MDL_API size_t mdl_deps_count(const mdl_deps *deps);

// The file at `index`, or NULL past the end. The list owns it.
MDL_API const mdl_dep *mdl_deps_get(const mdl_deps *deps, size_t index);

// Release a list. Accepts NULL.
MDL_API void mdl_deps_free(mdl_deps *deps);

#endif
