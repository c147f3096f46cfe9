// Finding asset files that lie beside an included file.
#include "base/file.h"
#include "base/path.h"
#include "read/reader.h"
#include "spec/value.h"

// The new path still starts from the settings' folder, so that it does not depend on how the
// model was opened.
static bool locate(mdl_reader *reader, const mdl_input_file *input, const mdl_attr *attr,
                   const char **file) {
  mdl_arena *scratch = &reader->trees;
  const mdl_spec *spec = reader->spec;
  const char *usual = mdl_spec_path(spec, scratch, attr->folder, *file);
  const char *base = mdl_spec_path(spec, scratch, attr->folder, "");
  const char *home = mdl_path_join(scratch, spec->folder, input->folder);
  const char *beside = home ? mdl_path_join(scratch, home, *file) : NULL;
  if (!usual || !base || !beside) {
    return false;
  }
  if (mdl_file_exists(reader->context, usual) || !mdl_file_exists(reader->context, beside)) {
    return true;
  }
  const char *way = mdl_path_relative(scratch, base, home);
  *file = way ? mdl_path_join(reader->arena, way, *file) : NULL;
  return *file != NULL;
}

bool mdl_locate_included_assets(mdl_reader *reader) {
  const mdl_element *top = &reader->spec->root->base;
  for (mdl_element *element = top->first_child; element; element = mdl_element_next(element, top)) {
    const mdl_input_file *input = mdl_input_of(element->loc);
    const mdl_tag *tag = element->tag;
    for (size_t i = 0; input != reader->input && tag->has_files && i < tag->attr_count; i++) {
      const char **file = mdl_field(element, tag->attrs[i]);
      if (tag->attrs[i]->type == MDL_TYPE_FILE && *file && !mdl_path_is_absolute(*file) &&
          !locate(reader, input, tag->attrs[i], file)) {
        return false;
      }
    }
  }
  return true;
}
