// Rewriting MJCF that was written for an older MuJoCo.
#ifndef MDL_UPGRADE_UPGRADE_H
#define MDL_UPGRADE_UPGRADE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "base/context.h"

// Each reports what it did as warnings, and what is left as errors. False means no result at all.

// Append the new text of the model's own file. If `text` is not NULL it stands for the old one.
bool mdl_upgrade_text(const mdl_context *context, const char *path, const void *text, size_t size,
                      mdl_buffer *out);

// Replace the model's file and the files that it includes, where they change: all or none.
bool mdl_upgrade_files(const mdl_context *context, const char *path);

#endif
