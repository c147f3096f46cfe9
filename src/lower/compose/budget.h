// What expanding costs beside elements: the bytes of names, and work that adds nothing to the
// model. Both are counted over all files. Each function returns as described in assembly.h.
#ifndef MDL_LOWER_COMPOSE_BUDGET_H
#define MDL_LOWER_COMPOSE_BUDGET_H

#include "lower/compose/assembly.h"

// Count the element's name, that of its class and those that it mentions, each longer by `affix`.
// One long name that is inherited or copied is hashed, stored or written once for each use.
bool mdl_spend_names(mdl_history *history, const mdl_element *element, size_t affix);

// The same for all of a tree.
bool mdl_spend_tree_names(mdl_history *history, const mdl_element *top, size_t affix);

bool mdl_spend_name_bytes(mdl_history *history, const mdl_element *element, double bytes);

// A step takes about as long as looking up a name. `what` reads as "steps to do this".
bool mdl_spend_steps(mdl_history *history, const mdl_element *macro, double steps,
                     const char *what);

// Whether that many more could be spent.
bool mdl_steps_fit(const mdl_history *history, const mdl_element *macro, double steps,
                   const char *what);

#endif
