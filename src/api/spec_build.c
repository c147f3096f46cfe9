// Making a spec, and adding elements to it.
#include <string.h>

#include "api/spec_edit.h"
#include "api/spec_walk.h"
#include "base/path.h"
#include "libmodel/edit.h"
#include "read/fragment.h"
#include "read/read.h"
#include "spec/report.h"

mdl_spec *mdl_spec_new(const char *folder, const mdl_options *options, mdl_diags *diags) {
  static const char empty[] = "<mujoco/>";
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return NULL;
  }
  mdl_arena arena = {.heap = &call.heap};
  const char *path = mdl_path_join(&arena, folder, "<new>");
  mdl_spec *spec =
      path ? mdl_spec_load_memory(empty, strlen(empty), path, options, call.context.diags) : NULL;
  if (spec) {
    spec->root->compiler->angle = mdl_settings_defaults.angle;
    spec->edited = true;
  }
  mdl_arena_free(&arena);
  mdl_call_end(&call, spec != NULL);
  return spec;
}

static bool load_model_asset(mdl_edit *edit, mdl_model_asset *asset) {
  mdl_spec *spec = edit->spec;
  const char *path =
      mdl_spec_path(spec, &edit->arena, MDL_FOLDER_NONE, asset->file ? asset->file : "");
  asset->spec = path ? mdl_read(edit->context, spec->arena, spec->assets, path, NULL, 0) : NULL;
  if (asset->spec && !asset->base.name) {
    asset->base.name = asset->spec->root->model;
  }
  return asset->spec != NULL;
}

// Everything that reading a child can change.
static bool touch_around(mdl_edit *edit, mdl_element *parent, const mdl_child_rule *rule) {
  mdl_element *existing =
      rule && (rule->slot || rule->once) ? mdl_seek_tag(parent->first_child, rule->tag->id) : NULL;
  if (existing && !rule->slot) {
    return MDL_FAIL(edit->context, existing, NULL, MDL_E_REPEATED_ELEMENT,
                    "<%s> can have only one <%s>", parent->tag->name, rule->tag->name);
  }
  return mdl_edit_touch(edit, parent) && mdl_edit_touch(edit, parent->last_child) &&
         mdl_edit_touch(edit, existing);
}

mdl_element *mdl_edit_add(mdl_edit *edit, mdl_element *parent, const char *tag,
                          const char *const *attributes) {
  const mdl_context *context = edit->context;
  const ptrdiff_t above = mdl_require_member(context, edit->spec, parent);
  if (above < 0 || !mdl_within_limit(context, parent->loc, (uint64_t)above + 2, "nested elements",
                                     context->options->max_depth, "max_depth")) {
    return NULL;
  }
  mdl_element *element = touch_around(edit, parent, mdl_tag_child(parent->tag, tag))
                             ? mdl_read_fragment(context, edit->spec, parent, tag, attributes)
                             : NULL;
  return element && !element->broken ? element : NULL;
}

// The name that reading such a child would enter among the classes, or NULL.
static const char *new_class_name(const mdl_spec *spec, const char *tag,
                                  const char *const *attributes) {
  const mdl_tag *class_tag = &mdl_tags[MDL_TAG_DEFAULT];
  if (strcmp(tag, class_tag->name) != 0) {
    return NULL;
  }
  const char *name = "";
  for (; attributes && attributes[0] && attributes[1]; attributes += 2) {
    name = mdl_tag_row(class_tag, attributes[0]) < 0 ? name : attributes[1];
  }
  return mdl_names_find(&spec->classes, name) ? NULL : name;
}

mdl_element *mdl_spec_add(mdl_spec *spec, mdl_element *parent, const char *tag,
                          const char *const *attributes, mdl_diags *diags) {
  mdl_edit edit;
  if (!mdl_edit_begin(&edit, spec, diags)) {
    return NULL;
  }
  const char *class_name = new_class_name(spec, tag, attributes);
  mdl_element *element =
      strcmp(tag, "key") == 0 || mdl_keys_bind(edit.context, spec)
          ? mdl_edit_add(&edit, parent ? parent : &spec->root->base, tag, attributes)
          : NULL;
  const bool ok = element && (!mdl_is(element, MDL_TAG_MODEL) ||
                              load_model_asset(&edit, (mdl_model_asset *)element));
  if (mdl_edit_end(&edit, ok)) {
    mdl_directory_add(spec, element);
    return element;
  }
  if (class_name) {
    mdl_names_remove(&spec->classes, class_name);
  }
  return NULL;
}
