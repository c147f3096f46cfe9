// What a diff owns once it is handed to a caller.
#ifndef MDL_API_DIFF_HOME_H
#define MDL_API_DIFF_HOME_H

#include "base/context.h"
#include "model/diff/diff.h"

// Lives in its own arena.
struct mdl_diff {
  mdl_heap heap;
  mdl_arena arena;
  mdl_changes changes;
};

// Move `arena`, which holds `changes`, into a new diff. If memory is refused, now or before, it is
// freed and the result is NULL.
mdl_diff *mdl_diff_adopt(mdl_arena *arena, mdl_changes changes);

// Whether a caller's tolerance can be used; if not, report it.
bool mdl_check_tolerance(mdl_diags *diags, double tolerance);

#endif
