// Giving assets canonical paths and explicit names.
#include <string.h>

#include "base/path.h"
#include "lower/passes.h"
#include "spec/value.h"

static bool clean(mdl_arena *arena, const char **path) {
  if (!*path) {
    return true;
  }
  const char *cleaned = mdl_path_clean(arena, *path);
  *path = cleaned && *cleaned ? cleaned : NULL;
  return cleaned != NULL;
}

// Without a final slash, and absent if it is the model's own.
static bool clean_folder(mdl_arena *arena, const char **folder) {
  char *cleaned = mdl_path_clean(arena, *folder ? *folder : "");
  if (!cleaned) {
    return false;
  }
  for (size_t length = strlen(cleaned); length > 1 && cleaned[length - 1] == '/'; length--) {
    cleaned[length - 1] = '\0';
  }
  *folder = *cleaned && strcmp(cleaned, ".") != 0 ? cleaned : NULL;
  return true;
}

static bool lower_files(mdl_spec *spec, mdl_element *element) {
  const mdl_tag *tag = element->tag;
  const char *main_file = NULL;
  bool first = true;
  for (size_t i = 0; i < tag->attr_count; i++) {
    if (tag->attrs[i]->type != MDL_TYPE_FILE || tag->attrs[i]->folder == MDL_FOLDER_NONE) {
      continue;
    }
    const char **file = mdl_field(element, tag->attrs[i]);
    if (*file && spec->root->compiler->strippath) {
      *file = mdl_path_name(*file);
    }
    if (!clean(spec->arena, file)) {
      return false;
    }
    main_file = first ? *file : main_file;
    first = false;
  }
  if (!element->name && main_file) {
    const char *stem = mdl_path_stem(spec->arena, main_file);
    element->name = stem && *stem ? stem : NULL;
    return stem != NULL;
  }
  return true;
}

bool mdl_lower_assets(const mdl_context *context, mdl_spec *spec) {
  (void)context;
  const mdl_element *top = &spec->root->base;
  for (mdl_element *element = top->first_child; element; element = mdl_element_next(element, top)) {
    if (element->tag->has_files && !lower_files(spec, element)) {
      return false;
    }
  }
  mdl_settings *settings = spec->root->compiler;
  settings->strippath = false;
  return clean_folder(spec->arena, &settings->meshdir) &&
         clean_folder(spec->arena, &settings->texturedir);
}
