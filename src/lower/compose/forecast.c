// Foreseeing the size of the expanded tree, so that a huge one is refused at once.
#include <math.h>

#include "lower/compose/macros.h"

// A replicate that is being walked.
typedef struct scope {
  const mdl_element *replicate;
  double outer_copies;
} scope;

// A cable has at least a body, a geom and a joint for each point.
enum { CABLE_ELEMENTS = 3 };

// How many elements one instance of `element` becomes, without its children. It may be too low.
static double weight_of(const mdl_assembly *self, const mdl_element *element) {
  if (mdl_is(element, MDL_TAG_COMPOSITE)) {
    return CABLE_ELEMENTS * fmax(((const mdl_composite *)element)->count[0] - 1.0, 0);
  }
  mdl_attachment what;
  if (!mdl_is(element, MDL_TAG_ATTACH) ||
      !mdl_find_attachment(self, (const mdl_attach *)element, false, &what) || !what.asset) {
    return 1;
  }
  return (double)mdl_tree_size(what.subtree ? what.subtree : &what.child->spec->root->world->base);
}

bool mdl_check_expansion(mdl_assembly *self) {
  MDL_VECTOR(scope) scopes = {0};
  const mdl_element *world = &self->spec->root->world->base;
  double copies = 1;
  double total = 0;
  for (const mdl_element *element = world; element;) {
    if (mdl_is(element, MDL_TAG_REPLICATE)) {
      if (!MDL_PUSH(&self->history->arena, &scopes, (scope){element, copies})) {
        return false;
      }
      copies *= fmax(((const mdl_replicate *)element)->count, 1);
    }
    total += copies * weight_of(self, element);
    const mdl_element *blamed = scopes.count ? scopes.items[scopes.count - 1].replicate : element;
    if (!mdl_assembly_has_room(self, blamed, total)) {
      return false;
    }
    const mdl_element *next = element->first_child;
    for (; !next && element != world; element = element->parent) {
      if (mdl_is(element, MDL_TAG_REPLICATE) && scopes.count) {
        copies = scopes.items[--scopes.count].outer_copies;
      }
      next = element->next;
    }
    element = next;
  }
  return true;
}
