// The rest shape of a two-dimensional flex that is constrained at its vertices.
#ifndef MDL_DERIVE_FLEX_SHEET_H
#define MDL_DERIVE_FLEX_SHEET_H

#include <stdbool.h>

#include "derive/steps.h"

// Set flex_vertmetric from flex_vertedge. False, with a report, if the sheet is not flat.
bool mdl_sheet_metric(mdl_derivation *work, int flex);

// Turn flex_vert0 so that the first triangle faces up the z axis.
void mdl_sheet_face_up(mdl_model *model, int flex);

#endif
