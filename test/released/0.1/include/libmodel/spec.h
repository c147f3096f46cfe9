// A spec: a model as its author described it, with includes, macros and directives resolved.
// The binary and the canonical XML are both made from it, and neither changes it.
//
// A spec belongs to one thread at a time. It keeps the options that it was made with. `options`
// and `diags` may be NULL; on failure a function records why in `diags`.
#ifndef LIBMODEL_SPEC_H
#define LIBMODEL_SPEC_H

#include <stdbool.h>
#include <stddef.h>

#include "bytes.h"
#include "diagnostics.h"
#include "export.h"
#include "model.h"
#include "options.h"

typedef struct mdl_spec mdl_spec;

// Read a model and the files that it includes or attaches. The caller frees the result. NULL on
// failure, and then every independent mistake is recorded, those that compiling finds too.
MDL_API mdl_spec *mdl_spec_load(const char *path, const mdl_options *options, mdl_diags *diags);

// The same with `data` as the contents of the file at `path`, which need not exist: it labels
// diagnostics, and other files are sought from its folder. The spec keeps no pointer into `data`.
MDL_API mdl_spec *mdl_spec_load_memory(const void *data, size_t size, const char *path,
                                       const mdl_options *options, mdl_diags *diags);

// Release a spec. Models compiled from it live on. Accepts NULL.
MDL_API void mdl_spec_free(mdl_spec *spec);

// Compile. The caller frees the result. NULL on failure. The spec may keep what it has made of an
// asset's file, so load it again to see a change on disk.
MDL_API mdl_model *mdl_spec_compile(const mdl_spec *spec, mdl_diags *diags);

// Write canonical XML, whose asset paths work from where it lies. An invalid model is refused. A
// failure leaves an older file at `path` whole.
MDL_API bool mdl_spec_save(const mdl_spec *spec, const char *path, mdl_diags *diags);

// The same into memory, for a file that is to lie in `folder`; NULL means the source's folder. The
// caller frees the result. NULL on failure.
MDL_API mdl_bytes *mdl_spec_save_memory(const mdl_spec *spec, const char *folder, mdl_diags *diags);

typedef enum mdl_verdict { MDL_SAME, MDL_DIFFERENT, MDL_FAILED } mdl_verdict;

// Save, reload, compare the binaries and the specs, and save again. MDL_FAILED means that the spec
// itself does not compile or save. For MDL_DIFFERENT the first difference is described in the
// caller's buffer, cut to `size` bytes with the terminator; it may be NULL when `size` is 0.
MDL_API mdl_verdict mdl_spec_roundtrip(const mdl_spec *spec, char *difference, size_t size,
                                       mdl_diags *diags);

// Compile a model's file in one step; an MJB file is read as it is. The caller frees the result.
MDL_API mdl_model *mdl_model_load(const char *path, const mdl_options *options, mdl_diags *diags);

// The same from memory, with `path` as in mdl_spec_load_memory.
MDL_API mdl_model *mdl_model_load_memory(const void *data, size_t size, const char *path,
                                         const mdl_options *options, mdl_diags *diags);

#endif
