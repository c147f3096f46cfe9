// New texts of files, which a model can be loaded from before any is written.
#ifndef MDL_UPGRADE_DRAFTS_H
#define MDL_UPGRADE_DRAFTS_H

#include "base/names.h"
#include "base/output.h"
#include "upgrade/edits.h"

// It must not move.
typedef struct mdl_drafts {
  const mdl_context *context;  // reaches the real files
  mdl_arena *arena;
  MDL_VECTOR(mdl_output) files;
  mdl_names indices;    // into `files`, by the identity of the file
  mdl_files callbacks;  // serve the drafts, and the real files where there is none
} mdl_drafts;

void mdl_drafts_init(mdl_drafts *drafts, const mdl_context *context, mdl_arena *arena);

// Keep a copy of `size` bytes as the file at `path`. False when memory is refused.
bool mdl_drafts_put(mdl_drafts *drafts, const char *path, const void *text, size_t size);

// NULL if that file has no draft, or if memory is refused.
const mdl_piece *mdl_drafts_find(const mdl_drafts *drafts, const char *path);

// Make the splices, and keep the results.
bool mdl_drafts_apply(mdl_drafts *drafts, mdl_splices *splices);

#endif
