// Models as they were in a git revision, with their includes and assets.
#ifndef MODELC_REVISION_H
#define MODELC_REVISION_H

#include "cli.h"

// Whether an operand is REV:PATH: it has a colon, and no file has that name.
bool cli_names_revision(const char *operand);

// Load it, and print its diagnostics. NULL after a failure.
mdl_model *cli_load_revision(const cli_args *args, const char *operand);

#endif
