// What kinds of force a compiled flex has, and how its vertices move.
#ifndef MDL_DERIVE_FLEX_FORCES_H
#define MDL_DERIVE_FLEX_FORCES_H

#include "derive/steps.h"

// These three are for a flex with free vertices.
bool mdl_flex_is_bending_rod(const mdl_model *model, int flex);
bool mdl_flex_is_bending_sheet(const mdl_model *model, int flex);
bool mdl_flex_is_stretchy(const mdl_model *model, int flex);

// Whether it has any stiffness that `discrete` takes into its metric.
bool mdl_flex_is_elastic(const mdl_model *model, int flex);

bool mdl_flex_has_passive_contact(const mdl_model *model, int flex);

// Whether the body is moved by three sliders along its own axes, and by nothing else.
bool mdl_body_slides_freely(const mdl_model *model, int body);

// Whether each vertex or node is at rest or slides freely.
bool mdl_flex_slides_freely(const mdl_model *model, int flex);

#endif
