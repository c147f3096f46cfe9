// Rewriting MJCF that was written for an older MuJoCo.
#ifndef MDL_UPGRADE_UPGRADE_H
#define MDL_UPGRADE_UPGRADE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "base/context.h"
#include "base/output.h"
#include "spec/spec.h"

// Each reports what it did as warnings, and what is left as errors. False means no result at all.

// Append the new text of the model's own file. If `text` is not NULL it stands for the old one.
bool mdl_upgrade_text(const mdl_context *context, const char *path, const void *text, size_t size,
                      mdl_buffer *out);

// Replace the model's file and the files that it includes, where they change: all or none.
bool mdl_upgrade_files(const mdl_context *context, const char *path);

// Also edit until the context's release builds the physics of `origin`, which is the same model,
// lowered as another release. The text goes to `out`, or if that is NULL into the files. Anything
// that is left is a failure.
bool mdl_upgrade_moving(const mdl_context *context, const mdl_spec *origin, const char *path,
                        const void *text, size_t size, mdl_buffer *out);

// The first step of that: rewrite what is obsolete, and delete the attributes that the
// release lacks. Unless it is `in_place`, the model's own file always gets a draft.
struct mdl_drafts;
bool mdl_upgrade_dialect(const mdl_context *context, const char *path, const void *text,
                         size_t size, bool in_place, struct mdl_drafts *drafts);

// The last step: write the files, all or none, and name each.
bool mdl_upgrade_replace(const mdl_context *context, const mdl_output *files, size_t count);

#endif
