// Plugins on macros that generate bodies.
#ifndef MDL_LOWER_PLUGINS_H
#define MDL_LOWER_PLUGINS_H

#include "spec/spec.h"

// Make `use`, the <plugin> child of a macro, refer to a declared instance, so that a clone of it
// can go on each generated body. If it is configured in place, its configuration moves to a new
// instance called `name`, which is borrowed. False only when memory is refused.
bool mdl_share_plugin(mdl_spec *spec, mdl_plugin_use *use, const char *name);

// Append a clone of such a `use` to a body, unless it is NULL. False when memory is refused.
bool mdl_add_plugin_use(mdl_spec *spec, const mdl_element *use, mdl_element *body);

#endif
