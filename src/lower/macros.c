// Expanding attach, replicate, composite and flexcomp.
#include "lower/flexcomp/flexcomp.h"
#include "lower/passes.h"

static bool expand_flexcomps(const mdl_context *context, mdl_spec *spec, mdl_element *parent) {
  for (mdl_element *child = mdl_element_take_children(parent); child;) {
    mdl_element *next = child->next;
    if (!mdl_is(child, MDL_TAG_FLEXCOMP)) {
      mdl_element_append(parent, child);
    } else if (!mdl_lower_flexcomp(context, spec, (const mdl_flexcomp *)child, parent)) {
      return false;
    }
    child = next;
  }
  return true;
}

bool mdl_lower_macros(const mdl_context *context, mdl_spec *spec) {
  const mdl_element *top = &spec->root->base;
  bool ok = true;
  for (mdl_element *element = top->first_child; element; element = mdl_element_next(element, top)) {
    if (element->tag->kind == MDL_OBJ_BODY &&
        mdl_seek_tag(element->first_child, MDL_TAG_FLEXCOMP) &&
        !expand_flexcomps(context, spec, element)) {
      return false;
    }
    if (element->tag->macro && !mdl_is(element, MDL_TAG_FRAME)) {
      ok = MDL_FAIL(context, element, NULL, MDL_E_UNSUPPORTED, "<%s> is not supported yet",
                    element->tag->name);
    }
  }
  return ok;
}
