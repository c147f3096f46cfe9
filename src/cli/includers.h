// Finding the models that a fragment is part of.
#ifndef MODELC_INCLUDERS_H
#define MODELC_INCLUDERS_H

#include "batch.h"

// Whether a file that loads can still be no whole model: it has no bodies, and includes none.
bool cli_lacks_world(const cli_args *args, const char *path);

// The outermost files that include `fragment`, among those in its folder and the folders above, up
// to the top of its repository. The caller frees the result.
cli_entries cli_find_includers(const cli_args *args, const char *fragment);

#endif
