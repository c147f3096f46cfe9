// Finding the elements of a spec by name.
#include "api/spec_walk.h"
#include "libmodel/edit.h"
#include "spec/value.h"

static void drop(mdl_directory *directory) {
  mdl_arena_free(&directory->arena);
  directory->names = NULL;
  directory->has_repeats = false;
}

void mdl_directory_add(mdl_spec *spec, mdl_element *element) {
  mdl_spec_home *home = mdl_home_of(spec);
  mdl_directory *directory = &home->directory;
  const mdl_object kind = element->tag->kind;
  if (!directory->names || !kind || !element->name) {
    return;
  }
  const mdl_element *first =
      mdl_names_add(&directory->names[kind], &directory->arena, element->name, element);
  directory->has_repeats |= first != element;
  if (!first) {
    drop(directory);
    home->heap.fault = MDL_HEAP_OK;
  }
}

void mdl_directory_remove(mdl_spec *spec, mdl_object kind, const char *name) {
  mdl_directory *directory = &mdl_home_of(spec)->directory;
  if (directory->has_repeats) {
    drop(directory);
  } else if (directory->names && name) {
    mdl_names_remove(&directory->names[kind], name);
  }
}

// Without the memory for a directory, the walk that would have filled it still finds the element.
mdl_element *mdl_spec_lookup(mdl_spec *spec, const char *kind, const char *name) {
  const mdl_object wanted = mdl_kind_of_word(kind);
  mdl_spec_home *home = mdl_home_of(spec);
  mdl_directory *directory = &home->directory;
  if (wanted == MDL_OBJ_UNKNOWN || directory->names) {
    return wanted ? mdl_names_find(&directory->names[wanted], name) : NULL;
  }
  directory->names = MDL_NEW(&directory->arena, mdl_names, MDL_OBJ_COUNT);
  mdl_element *top = &spec->root->base;
  mdl_element *found = NULL;
  for (mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    mdl_directory_add(spec, element);
    if (!found && element->tag->kind == wanted && mdl_text_equal(element->name, name)) {
      found = element;
    }
  }
  home->heap.fault = MDL_HEAP_OK;
  return found;
}
