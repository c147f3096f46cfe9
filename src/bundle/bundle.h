// A model and its assets as files that refer to nothing but each other.
#ifndef MDL_BUNDLE_BUNDLE_H
#define MDL_BUNDLE_BUNDLE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "spec/spec.h"

typedef struct mdl_bundled_file {
  const char *name;  // from the bundle's root
  mdl_file contents;
} mdl_bundled_file;

// All zero is empty.
typedef struct mdl_bundle {
  MDL_VECTOR(mdl_bundled_file) assets;
  mdl_buffer xml;
} mdl_bundle;

// Where MuJoCo seeks the model whatever the archive is called.
#define MDL_BUNDLE_MODEL "model.xml"
#define MDL_BUNDLE_ASSETS "assets"

// Read the assets of a canonical spec, and write its XML. Free the bundle also after a failure.
bool mdl_bundle_gather(const mdl_context *context, mdl_arena *arena, const mdl_spec *spec,
                       mdl_bundle *bundle);
void mdl_bundle_free(const mdl_context *context, mdl_bundle *bundle);

// Into a new or empty folder. A failure takes back whatever was written.
bool mdl_bundle_write_folder(const mdl_context *context, const mdl_bundle *bundle,
                             const char *folder);

// Make a zip archive in `out`, which is empty.
bool mdl_bundle_write_archive(const mdl_context *context, const mdl_bundle *bundle,
                              mdl_buffer *out);

#endif
