// Numbering elements and finding them by name.
#include <string.h>

#include "spec/report.h"
#include "spec/spec.h"

static bool add_to_index(mdl_spec *spec, mdl_element *element) {
  mdl_kind_index *listed = &spec->by_kind[element->tag->kind];
  element->index = (int32_t)listed->elements.count;
  return MDL_PUSH(spec->arena, &listed->elements, element);
}

// A body's own joints, geoms, sites, cameras and lights precede those of the bodies inside it.
static bool index_elements(mdl_spec *spec) {
  const mdl_element *top = &spec->root->base;
  for (mdl_element *element = top->first_child; element;) {
    const mdl_tag *tag = element->tag;
    const bool is_body = tag->kind == MDL_OBJ_BODY;
    if (tag->macro || tag->kind == MDL_OBJ_CLASS ||
        (!is_body && element->parent->tag->kind == MDL_OBJ_BODY)) {
      element = mdl_element_skip(element, top);
      continue;
    }
    if (tag->kind && !add_to_index(spec, element)) {
      return false;
    }
    for (mdl_element *child = is_body ? element->first_child : NULL; child; child = child->next) {
      const mdl_object kind = child->tag->kind;
      if (kind && kind != MDL_OBJ_BODY && !child->tag->macro && !add_to_index(spec, child)) {
        return false;
      }
    }
    element = mdl_element_next(element, top);
  }
  return true;
}

static bool index_names_of(const mdl_context *context, mdl_spec *spec, mdl_kind_index *listed) {
  size_t named = 0;
  for (size_t i = 0; i < listed->elements.count; i++) {
    named += listed->elements.items[i]->name != NULL;
  }
  if (named && !mdl_names_reserve(&listed->names, spec->arena, named)) {
    return false;
  }
  for (size_t i = 0; named && i < listed->elements.count; i++) {
    mdl_element *element = listed->elements.items[i];
    const mdl_element *first =
        element->name ? mdl_names_add(&listed->names, spec->arena, element->name, element)
                      : element;
    if (!first) {
      return false;
    }
    if (first != element) {
      mdl_report_duplicate(context, element, first);
    }
  }
  return true;
}

bool mdl_spec_index(const mdl_context *context, mdl_spec *spec) {
  for (size_t kind = 0; kind < MDL_OBJ_COUNT; kind++) {
    spec->by_kind[kind].elements.count = 0;
    spec->by_kind[kind].names = (mdl_names){0};
  }
  bool ok = index_elements(spec);
  for (size_t kind = 0; ok && kind < MDL_OBJ_COUNT; kind++) {
    ok = index_names_of(context, spec, &spec->by_kind[kind]);
  }
  return ok;
}

void *mdl_spec_find(const mdl_spec *spec, mdl_object kind, const char *name) {
  const mdl_kind_index *listed = &spec->by_kind[mdl_listed_kind(kind)];
  return name ? mdl_names_find(&listed->names, name) : NULL;
}
