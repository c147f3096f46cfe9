// Writing pieces of memory to an open file.
#ifndef MDL_BASE_PIECES_H
#define MDL_BASE_PIECES_H

#include "base/output.h"

// Tell the file system how much is coming, which makes a large write a fifth faster.
void mdl_pieces_reserve(int descriptor, const mdl_piece *pieces, size_t count);

// Closes `descriptor` in any case. Returns 0 or an errno value. For `discards`, see
// mdl_output_write_and_discard.
int mdl_pieces_write(int descriptor, const mdl_piece *pieces, size_t count, bool discards);

#endif
