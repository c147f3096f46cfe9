// The lists of numbers that a caller sets. Each replaces the last, so that a program can set
// keyframes or heights for every episode without growing.
#include <string.h>

#include "api/spec_edit.h"
#include "spec/identity.h"
#include "spec/value.h"

typedef struct owned_list {
  void *field;  // the member, which may point elsewhere by now
  void *block;
  size_t size;
} owned_list;

// NULL when memory is refused.
static owned_list *list_at(mdl_spec_home *home, void *field) {
  const mdl_identity identity = mdl_identify(field);
  owned_list *list = mdl_names_find(&home->lists, identity.text);
  if (list) {
    return list;
  }
  list = mdl_arena_copy(&home->arena, &(owned_list){.field = field}, 1, sizeof *list);
  const char *name = list ? mdl_arena_string(&home->arena, identity.text) : NULL;
  return name ? mdl_names_add(&home->lists, &home->arena, name, list) : NULL;
}

// The lists of a class are shared by its elements.
bool mdl_is_replaceable_list(const mdl_element *element, const mdl_attr *attr) {
  return attr->storage != MDL_STORED_INLINE && attr->type <= MDL_TYPE_INT &&
         !(attr->flags & MDL_ATTR_SHORTHAND) && !element->tag->defaults_for;
}

bool mdl_edit_keep_list(mdl_edit *edit, mdl_element *element, const mdl_attr *attr) {
  mdl_spec_home *home = mdl_home_of(edit->spec);
  const mdl_values values = mdl_values_of(element, attr);
  const size_t size = values.count * mdl_type_size(attr->type);
  owned_list *list = list_at(home, mdl_field(element, attr));
  void *block = list && size ? mdl_heap_raw(&home->heap, size, 1) : NULL;
  if (!list || (size && !block)) {
    return false;
  }
  if (block) {
    memcpy(block, values.items, size);
  }
  mdl_heap_free(&home->heap, list->block);
  list->block = block;
  list->size = size;
  memcpy(list->field, &block, sizeof block);
  return true;
}

bool mdl_home_release_lists(mdl_spec_home *home, bool keep_values) {
  for (size_t i = 0; i < home->lists.capacity; i++) {
    owned_list *list = home->lists.slots[i].name ? home->lists.slots[i].value : NULL;
    if (!list || !list->block) {
      continue;
    }
    if (keep_values && memcmp(list->field, &list->block, sizeof list->block) == 0) {
      void *kept = mdl_arena_copy(&home->arena, list->block, list->size, 1);
      if (!kept) {
        return false;
      }
      memcpy(list->field, &kept, sizeof kept);
    }
    mdl_heap_free(&home->heap, list->block);
    list->block = NULL;
  }
  return true;
}
