// The defaults of a class, and passing their changes on.
#include "api/spec_edit.h"
#include "api/spec_walk.h"
#include "libmodel/edit.h"
#include "spec/report.h"
#include "spec/value.h"

// Classes share the defaults that they inherit until one is about to change.
static mdl_element *own_defaults(mdl_spec *spec, mdl_class *owner, const mdl_tag *tag) {
  mdl_element *defaults = (mdl_element *)mdl_defaults_for(owner, tag);
  return defaults->default_class == owner ? defaults : mdl_class_edit(spec, owner, tag->id);
}

mdl_element *mdl_spec_defaults(mdl_spec *spec, mdl_element *owner, const char *kind,
                               mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin_on(&call, spec, diags)) {
    return NULL;
  }
  const mdl_tag *tag = mdl_class_tag(mdl_kind_of_word(kind));
  mdl_element *defaults = NULL;
  if (mdl_require_member(&call.context, spec, owner) >= 0) {
    if (tag && mdl_is(owner, MDL_TAG_DEFAULT)) {
      defaults = own_defaults(spec, (mdl_class *)owner, tag);
    } else {
      mdl_report_at(&call.context, owner, NULL, MDL_E_USAGE, "%s has no defaults for '%s'",
                    mdl_describe(owner).text, kind);
    }
  }
  mdl_call_end(&call, defaults != NULL);
  return defaults;
}

// One member of a class's defaults that has changed.
typedef struct change {
  mdl_edit *edit;
  const mdl_element *before;
  const mdl_element *after;
  const mdl_attr *attr;
  mdl_names followers;  // the classes that have the new value
} change;

static bool follows(const change *self, const mdl_class *candidate) {
  return candidate && mdl_names_find(&self->followers, candidate->base.name);
}

static bool inherits(const change *self, const mdl_element *element) {
  return !mdl_row_given(element, self->attr) && mdl_values_equal(element, self->before, self->attr);
}

static bool take_over(const change *self, mdl_element *element) {
  if (!element || !mdl_edit_touch(self->edit, element)) {
    return false;
  }
  mdl_value_assign(element, self->after, self->attr);
  return true;
}

static bool pass_to_classes(change *self) {
  const mdl_tag *tag = self->after->tag;
  mdl_element *top = (mdl_element *)&self->after->default_class->base;
  for (mdl_element *each = top; each; each = mdl_element_next(each, top)) {
    mdl_class *heir = (mdl_class *)each;
    const mdl_element *defaults = mdl_defaults_for(heir, tag);
    if (defaults != self->after) {
      // What a class shares has the bits of the one that it came from.
      const bool is_free = defaults->default_class == heir
                               ? inherits(self, defaults)
                               : mdl_values_equal(defaults, self->before, self->attr);
      if (!is_free || !follows(self, mdl_class_parent(heir))) {
        continue;
      }
      if (!take_over(self, own_defaults(self->edit->spec, heir, tag))) {
        return false;
      }
    }
    if (!mdl_names_add(&self->followers, &self->edit->arena, each->name, each)) {
      return false;
    }
  }
  return true;
}

static bool pass_to_elements(const change *self) {
  const mdl_object kind = self->after->tag->defaults_for;
  mdl_element *top = &self->edit->spec->root->base;
  for (mdl_element *each = top; each; each = mdl_element_next(each, top)) {
    if (each->tag->classed && each->tag->kind == kind && follows(self, each->default_class) &&
        inherits(self, each) && !take_over(self, each)) {
      return false;
    }
  }
  return true;
}

bool mdl_edit_pass_on(mdl_edit *edit, const mdl_element *before, const mdl_element *after) {
  const mdl_record *record = after->tag->record;
  for (size_t i = 0; i < record->member_count; i++) {
    change self = {edit, before, after, record->members[i], {0}};
    if (self.attr->offset >= sizeof(mdl_element) && !mdl_values_equal(before, after, self.attr) &&
        !(pass_to_classes(&self) && pass_to_elements(&self))) {
      return false;
    }
  }
  return true;
}
