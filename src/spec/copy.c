// A spec that can be lowered without changing the original.
#include "spec/copy.h"

static bool list_classes(mdl_spec *spec) {
  mdl_element *top = &spec->root->main_class->base;
  for (mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    if (!mdl_names_add(&spec->classes, spec->arena, element->name, element)) {
      return false;
    }
  }
  return true;
}

mdl_spec *mdl_spec_copy(mdl_arena *arena, const mdl_spec *spec) {
  mdl_spec *copy = MDL_NEW(arena, mdl_spec, 1);
  mdl_element *top = mdl_element_copy(arena, &spec->root->base);
  if (!copy || !top) {
    return NULL;
  }
  *copy = (mdl_spec){.arena = arena,
                     .release = spec->release,
                     .root = (mdl_root *)top,
                     .folder = spec->folder,
                     .comment = spec->comment,
                     .archived = spec->archived,
                     .edited = spec->edited,
                     .assets = spec->assets};
  if (!list_classes(copy)) {
    return NULL;
  }
  for (mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    // A model asset that is not lowered yet may have stand-ins, which are outside the tree.
    if (element->default_class && element->default_class->base.parent) {
      element->default_class = mdl_names_find(&copy->classes, element->default_class->base.name);
    }
  }
  MDL_EACH_CHILD (mdl_model_asset, asset, copy->root->asset, MDL_TAG_MODEL) {
    asset->spec = mdl_spec_copy(arena, asset->spec);
    if (!asset->spec) {
      return NULL;
    }
  }
  return copy;
}
