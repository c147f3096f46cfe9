// Finds the attributes that name files.
#include "spec/files.h"

#include "spec/value.h"

static bool add_uses(const mdl_spec *spec, mdl_element *element, mdl_arena *arena,
                     mdl_file_uses *uses) {
  for (size_t i = 0; i < element->tag->attr_count; i++) {
    const mdl_attr *attr = element->tag->attrs[i];
    const char *file =
        attr->type == MDL_TYPE_FILE ? *(const char **)mdl_field(element, attr) : NULL;
    if (!file) {
      continue;
    }
    const mdl_file_use use = {element, attr, mdl_spec_path(spec, arena, attr->folder, file)};
    if (!use.path || !MDL_PUSH(arena, uses, use)) {
      return false;
    }
  }
  return true;
}

bool mdl_spec_file_uses(const mdl_spec *spec, mdl_arena *arena, mdl_file_uses *uses) {
  const mdl_element *top = &spec->root->base;
  for (mdl_element *element = top->first_child; element; element = mdl_element_next(element, top)) {
    if (element->tag->has_files && !add_uses(spec, element, arena, uses)) {
      return false;
    }
  }
  return true;
}
