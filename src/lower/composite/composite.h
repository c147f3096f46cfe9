// Expands a <composite> into a chain of bodies, with its excluded contacts and its skin.
#ifndef MDL_LOWER_COMPOSITE_COMPOSITE_H
#define MDL_LOWER_COMPOSITE_COMPOSITE_H

#include "spec/spec.h"

// Append the first body to `into`, and the rest to their sections. `written` has the file's unit of
// angles. Mistakes are reported; false only when memory is refused or a limit is passed.
bool mdl_lower_composite(const mdl_context *context, mdl_spec *spec, const mdl_settings *written,
                         const mdl_composite *composite, mdl_element *into);

// Report what is wrong with a composite. Returns the number of its points, or 0 after a mistake.
size_t mdl_check_composite(const mdl_context *context, const mdl_composite *composite);

// Add the skin of a cable of boxes with the half-sizes `size`. `bodies` names its `count` links.
bool mdl_add_cable_skin(const mdl_context *context, mdl_spec *spec, const mdl_composite *composite,
                        const double size[3], const char *const *bodies, size_t count);

#endif
