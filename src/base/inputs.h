// Keeping output from replacing input; see libmodel/inputs.h. Without a record, both succeed.
#ifndef MDL_BASE_INPUTS_H
#define MDL_BASE_INPUTS_H

#include <stdbool.h>
#include <sys/stat.h>

#include "base/context.h"
#include "base/filetype.h"

// mdl_inputs_add on the context's record. Files of the caller's callbacks are not on disk, and are
// left out. False when memory is refused.
bool mdl_note_input(const mdl_context *context, const char *path, const char *role);

// Whether output of format `type` may replace the file at `path`, whose status is `old`. If not,
// report why.
bool mdl_may_replace(const mdl_context *context, const char *path, const struct stat *old,
                     mdl_filetype type);

#endif
