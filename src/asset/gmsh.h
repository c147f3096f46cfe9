// Gmsh files of version 2.2 and 4.1, in text or binary, that hold one kind of element.
#ifndef MDL_ASSET_GMSH_H
#define MDL_ASSET_GMSH_H

#include <stdbool.h>

#include "asset/lattice.h"
#include "base/context.h"

// Decode the file that the XML at `loc` asks for. The result, which lies in `arena`, has finite
// points and indices in range. False after a report, or when memory is refused.
bool mdl_gmsh_decode(const mdl_context *context, mdl_loc loc, const char *path,
                     const mdl_file *file, mdl_arena *arena, mdl_simplices *mesh);

#endif
