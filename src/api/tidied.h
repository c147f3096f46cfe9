// What tidying hands to the caller, and the steps that fill it.
#ifndef MDL_API_TIDIED_H
#define MDL_API_TIDIED_H

#include "base/buffer.h"
#include "libmodel/tidy.h"
#include "model/model.h"
#include "spec/spec.h"

typedef struct mdl_tidied_file {
  const char *path;  // from `folder`
  mdl_bytes contents;
} mdl_tidied_file;

struct mdl_tidied {
  mdl_arena arena;  // holds it all, itself too
  mdl_heap heap;
  mdl_tidy_options how;
  const char *folder;  // of the text, spelt like a spec's
  mdl_bytes text;
  MDL_VECTOR(mdl_tidied_file *) assets;
  mdl_names assets_by_path;  // full paths
  bool self_contained;       // the text names no file but these assets
  const char *change;
  double change_size;
};

// NULL when memory is refused.
mdl_tidied *mdl_tidied_new(const mdl_context *context, const mdl_tidy_options *how);

// Each copies its arguments. False when memory is refused.
bool mdl_tidied_set_text(mdl_tidied *tidied, const mdl_buffer *text);
bool mdl_tidied_add_asset(mdl_tidied *tidied, const char *path, const void *data, size_t size);

// Callbacks that serve the assets, as if they had been written.
mdl_files mdl_tidied_files(mdl_tidied *tidied);

// Rewrite `spec`, which is lowered, and prove the result. `canonical` disregards the text that the
// spec was read from.
bool mdl_tidy_spec(const mdl_context *context, const mdl_spec *spec, bool canonical,
                   bool from_archive, mdl_tidied *tidied);

// The same for a spec that was decompiled from `model`, with a warning for all that it has lost.
bool mdl_tidy_decompiled(const mdl_context *context, const mdl_spec *spec, const mdl_model *model,
                         mdl_tidied *tidied);

#endif
