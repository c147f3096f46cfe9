// A record of the files that a job has read, which keeps its output from destroying one of them.
//
// Put one in `mdl_options.inputs`. Calls with those options add each file that they read from disk,
// and refuse to write over any of them, by whatever path or link, with the code "overwrite". The
// exception is the file that the caller named: a file of the same format may replace it.
#ifndef LIBMODEL_INPUTS_H
#define LIBMODEL_INPUTS_H

#include <stdbool.h>

#include "export.h"
#include "options.h"

// An empty record, which several threads may share. The caller frees it. NULL when out of memory.
MDL_API mdl_inputs *mdl_inputs_new(void);

// Accepts NULL.
MDL_API void mdl_inputs_free(mdl_inputs *inputs);

// Add a file that was read by other means; nothing happens if it does not exist or `inputs` is
// NULL. `role` names it in the error, as "mesh" does, and must outlive the record. A NULL role lets
// a file of the same format replace it. False when out of memory.
MDL_API bool mdl_inputs_add(mdl_inputs *inputs, const char *path, const char *role);

#endif
