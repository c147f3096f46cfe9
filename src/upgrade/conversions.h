// The comments that a move in place leaves at the end of the files that it edits, if it converts
// margins or flex constants. Old and new values look alike, so a second move would convert them
// again, and several models may include one file.
#ifndef MDL_UPGRADE_CONVERSIONS_H
#define MDL_UPGRADE_CONVERSIONS_H

#include "move/move.h"
#include "upgrade/edits.h"

// `splices` are the first edits of a move. Report an error, and return false, if they reach a file
// that has had one of its conversions already. Otherwise add the comments, if it is `in_place`.
bool mdl_mark_conversions(const mdl_context *context, const mdl_mover *mover, bool in_place,
                          mdl_splices *splices);

#endif
