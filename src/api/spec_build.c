// Making a spec, and adding and removing its elements.
#include <string.h>

#include "api/spec_edit.h"
#include "api/spec_walk.h"
#include "base/path.h"
#include "libmodel/edit.h"
#include "read/fragment.h"
#include "read/read.h"
#include "spec/report.h"
#include "write/write.h"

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

static bool load_model_asset(mdl_edit *edit, mdl_model_asset *asset, const mdl_buffer *text) {
  mdl_spec *spec = edit->spec;
  // With a text, `file` is a path of the system's, in which a backslash is no separator.
  const char *file = asset->file ? asset->file : "";
  const char *path =
      text && file[0] == '/' ? file : mdl_spec_path(spec, &edit->arena, MDL_FOLDER_NONE, file);
  asset->spec = path ? mdl_read(edit->context, spec->arena, spec->assets, path,
                                text ? text->data : NULL, text ? text->size : 0)
                     : NULL;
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

static mdl_element *add(mdl_edit *edit, mdl_element *parent, const char *tag,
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
  mdl_element *element = add(&edit, parent ? parent : &spec->root->base, tag, attributes);
  const bool ok = element && (!mdl_is(element, MDL_TAG_MODEL) ||
                              load_model_asset(&edit, (mdl_model_asset *)element, NULL));
  if (mdl_edit_end(&edit, ok)) {
    mdl_directory_add(spec, element);
    return element;
  }
  if (class_name) {
    mdl_names_remove(&spec->classes, class_name);
  }
  return NULL;
}

static bool is_inside(const mdl_element *element, const mdl_element *ancestor) {
  while (element && element != ancestor) {
    element = element->parent;
  }
  return element != NULL;
}

static bool may_delete(const mdl_edit *edit, const mdl_element *element) {
  if (mdl_require_member(edit->context, edit->spec, element) < 0) {
    return false;
  }
  const mdl_element *parent = element->parent;
  if (!parent || mdl_tag_child(parent->tag, element->tag->name)->slot) {
    return MDL_FAIL(edit->context, element, NULL, MDL_E_USAGE, "<%s> cannot be deleted",
                    element->tag->name);
  }
  const mdl_element *top = mdl_is(element, MDL_TAG_DEFAULT) ? &edit->spec->root->base : NULL;
  for (const mdl_element *user = top; user; user = mdl_element_next(user, top)) {
    if (user->default_class && is_inside(&user->default_class->base, element)) {
      return MDL_FAIL(edit->context, user, NULL, MDL_E_USAGE, "%s is in use by %s",
                      mdl_describe(element).text, mdl_describe(user).text);
    }
  }
  return true;
}

static bool unlink_element(mdl_edit *edit, mdl_element *element) {
  mdl_element *parent = element->parent;
  mdl_element *before = NULL;
  for (mdl_element *child = parent->first_child; child != element; child = child->next) {
    before = child;
  }
  if (!mdl_edit_touch(edit, parent) || !mdl_edit_touch(edit, before) ||
      !mdl_edit_touch(edit, element)) {
    return false;
  }
  *(before ? &before->next : &parent->first_child) = element->next;
  parent->last_child = element->next ? parent->last_child : before;
  element->parent = NULL;
  element->next = NULL;
  return true;
}

static void forget_names(mdl_spec *spec, const mdl_element *top) {
  for (const mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    mdl_directory_remove(spec, element->tag->kind, element->name);
    if (mdl_is(element, MDL_TAG_DEFAULT)) {
      mdl_names_remove(&spec->classes, element->name);
    }
  }
}

bool mdl_spec_delete(mdl_spec *spec, mdl_element *element, mdl_diags *diags) {
  mdl_edit edit;
  const bool ok = mdl_edit_begin(&edit, spec, diags) &&
                  mdl_edit_end(&edit, may_delete(&edit, element) && unlink_element(&edit, element));
  if (ok) {
    forget_names(spec, element);
  }
  return ok;
}

// The child goes in as its canonical text, so the parent owns all that it needs, and an error in
// the copy has a line to point at.
static mdl_element *adopt(mdl_edit *edit, const mdl_spec *child) {
  const mdl_context *context = edit->context;
  mdl_spec *spec = edit->spec;
  size_t number = 0;
  MDL_EACH_CHILD (mdl_model_asset, earlier, spec->root->asset, MDL_TAG_MODEL) {
    number++;
  }
  const char *name = NULL;
  do {
    name = mdl_arena_format(&edit->arena, "<attached %zu>", ++number);
  } while (name && mdl_spec_lookup(spec, "model", name));
  const char *file = name ? mdl_path_join(&edit->arena, child->folder, name) : NULL;
  mdl_view view;
  if (!file || !mdl_view_begin(&view, child, context->diags)) {
    return NULL;
  }
  mdl_buffer text = {.heap = context->heap};
  const bool written =
      mdl_view_end(&view, mdl_write(view.context, view.spec, child->folder, &text));
  mdl_element *asset = written ? add(edit, spec->root->asset, "model",
                                     (const char *const[]){"name", name, "file", file, NULL})
                               : NULL;
  const bool ok = asset && load_model_asset(edit, (mdl_model_asset *)asset, &text);
  mdl_buffer_free(&text);
  return ok ? asset : NULL;
}

mdl_element *mdl_spec_attach(mdl_spec *spec, mdl_element *parent, const mdl_spec *child,
                             const char *body, const char *prefix, mdl_diags *diags) {
  mdl_edit edit;
  if (!mdl_edit_begin(&edit, spec, diags)) {
    return NULL;
  }
  mdl_element *asset = adopt(&edit, child);
  const char *const attributes[] = {"model",
                                    asset ? asset->name : NULL,
                                    "prefix",
                                    prefix ? prefix : "",
                                    body ? "body" : NULL,
                                    body,
                                    NULL};
  mdl_element *attach = asset ? add(&edit, parent, "attach", attributes) : NULL;
  if (!mdl_edit_end(&edit, attach != NULL)) {
    return NULL;
  }
  mdl_directory_add(spec, asset);
  return attach;
}
