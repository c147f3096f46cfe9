// MuJoCo's binary format.
#ifndef MDL_MODEL_MJB_H
#define MDL_MODEL_MJB_H

#include <stdbool.h>
#include <stddef.h>

#include "base/context.h"
#include "base/output.h"
#include "model/layout.h"

// The first words of a file.
typedef struct mdl_mjb_header {
  int32_t magic;
  int32_t real_size;
  int32_t size_count;  // in a counted header, only of the sizes with 32 bits
  int32_t version;     // in a counted header, the number of sizes with 64 bits
  int32_t array_count;
} mdl_mjb_header;

mdl_mjb_header mdl_mjb_header_of(mdl_release release);

// The bytes of a model's file, in order. They point into the model and into this struct.
typedef struct mdl_mjb_pieces {
  char start[sizeof(mdl_mjb_header) + offsetof(mdl_model, arrays)];  // all before the arrays
  mdl_piece items[1 + MDL_ARRAY_COUNT];
  size_t count;
  size_t bytes;
} mdl_mjb_pieces;

void mdl_mjb_gather(const mdl_model *model, mdl_mjb_pieces *pieces);

// Write the file, and warn of what it cannot carry: adhesion, and which plugin has which slot.
bool mdl_mjb_save(const mdl_context *context, const mdl_model *model, const char *path);

// The same for a model that can only be freed afterwards.
bool mdl_mjb_save_and_discard(const mdl_context *context, mdl_model *model, const char *path);

// A validated, finished copy of the model in `data`, which may be of any release. The context's
// release decides only between those whose files look alike. `path` labels diagnostics and may be
// NULL.
mdl_model *mdl_mjb_read(const mdl_context *context, const void *data, size_t size,
                        const char *path);

mdl_model *mdl_mjb_load(const mdl_context *context, const char *path);

#endif
