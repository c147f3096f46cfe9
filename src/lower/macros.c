// Expanding attach, replicate, composite and flexcomp.
#include "lower/passes.h"

bool mdl_lower_macros(const mdl_context *context, mdl_spec *spec) {
  const mdl_element *top = &spec->root->base;
  bool ok = true;
  for (mdl_element *element = top->first_child; element; element = mdl_element_next(element, top)) {
    if (element->tag->macro && !mdl_is(element, MDL_TAG_FRAME)) {
      ok = MDL_FAIL(context, element, NULL, MDL_E_UNSUPPORTED, "<%s> is not supported yet",
                    element->tag->name);
    }
  }
  return ok;
}
