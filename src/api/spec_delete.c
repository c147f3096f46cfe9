// Removing elements from a spec.
#include "api/spec_edit.h"
#include "api/spec_walk.h"
#include "libmodel/edit.h"
#include "spec/report.h"
#include "spec/value.h"

typedef struct removal {
  mdl_edit *edit;
  MDL_VECTOR(mdl_element *) tops;
  mdl_names names[MDL_OBJ_COUNT];  // of what goes and takes its users along
} removal;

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

// What uses an asset or a plugin could do without it, so it stays.
static bool take_out(removal *self, mdl_element *top) {
  const mdl_root *root = self->edit->spec->root;
  const bool has_dependents = top->parent != root->asset && !is_inside(top, root->extension);
  mdl_arena *arena = &self->edit->arena;
  for (mdl_element *each = top; has_dependents && each; each = mdl_element_next(each, top)) {
    if (each->name && !mdl_names_add(&self->names[each->tag->kind], arena, each->name, each)) {
      return false;
    }
  }
  return MDL_PUSH(arena, &self->tops, top) && mdl_edit_unlink(self->edit, top);
}

static bool names_removed(const removal *self, const mdl_element *element) {
  const mdl_tag *tag = element->tag;
  for (size_t i = 0; i < tag->attr_count; i++) {
    const mdl_attr *attr = tag->attrs[i];
    if (attr->type != MDL_TYPE_REF || attr->flags & MDL_ATTR_SHORTHAND) {
      continue;
    }
    const mdl_names *names = &self->names[mdl_listed_kind(mdl_reference_kind(element, attr))];
    const mdl_values values = mdl_values_of(element, attr);
    for (size_t j = 0; j < values.count; j++) {
      const char *name = ((const char *const *)values.items)[j];
      if (name && mdl_names_find(names, name)) {
        return true;
      }
    }
  }
  return false;
}

static bool depends_on_removed(const removal *self, const mdl_element *top) {
  for (const mdl_element *each = top; each; each = mdl_element_next(each, top)) {
    if (names_removed(self, each)) {
      return true;
    }
  }
  return false;
}

// An element can depend on those of earlier sections only.
static bool take_out_dependents(removal *self) {
  const mdl_root *root = self->edit->spec->root;
  const mdl_element *const sections[] = {root->deformable, root->contact,  root->tendon,
                                         root->equality,   root->actuator, root->sensor,
                                         root->custom};
  for (size_t i = 0; i < MDL_COUNT_OF(sections); i++) {
    for (mdl_element *each = sections[i]->first_child, *next = NULL; each; each = next) {
      next = each->next;
      if (depends_on_removed(self, each) && !take_out(self, each)) {
        return false;
      }
    }
  }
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

static bool delete_element(mdl_spec *spec, mdl_element *element, bool with_dependents,
                           mdl_diags *diags) {
  mdl_edit edit;
  if (!mdl_edit_begin(&edit, spec, diags)) {
    return false;
  }
  removal self = {.edit = &edit};
  const bool ok = may_delete(&edit, element) && mdl_keys_bind(edit.context, spec) &&
                  take_out(&self, element) && (!with_dependents || take_out_dependents(&self));
  for (size_t i = 0; ok && i < self.tops.count; i++) {
    forget_names(spec, self.tops.items[i]);
  }
  return mdl_edit_end(&edit, ok);
}

bool mdl_spec_delete(mdl_spec *spec, mdl_element *element, mdl_diags *diags) {
  return delete_element(spec, element, false, diags);
}

bool mdl_spec_delete_with_dependents(mdl_spec *spec, mdl_element *element, mdl_diags *diags) {
  return delete_element(spec, element, true, diags);
}
