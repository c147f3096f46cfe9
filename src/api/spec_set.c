// Setting one attribute of an element.
#include "api/spec_edit.h"
#include "api/spec_walk.h"
#include "base/buffer.h"
#include "base/number.h"
#include "libmodel/edit.h"
#include "read/fragment.h"
#include "spec/report.h"
#include "spec/value.h"

static const mdl_element *inherited_by(const mdl_element *element) {
  if (!element->tag->defaults_for) {
    return mdl_element_defaults(element);
  }
  return mdl_defaults_for(mdl_class_parent(element->default_class), element->tag);
}

static void take_back(mdl_element *element, const mdl_attr *attr, const mdl_element *from) {
  if (!(attr->flags & MDL_ATTR_SHORTHAND)) {
    mdl_value_assign(element, from, attr);
    element->given &= ~(UINT64_C(1) << attr->member);
  }
}

static uint64_t excluded_by(const mdl_tag *tag, size_t row) {
  const uint16_t role = tag->attrs[row]->flags & (MDL_ATTR_FIRST | MDL_ATTR_SECOND);
  uint64_t rows = 0;
  for (size_t i = 0; i < tag->attr_count; i++) {
    rows |= (uint64_t)((tag->attrs[i]->flags & role) != 0) << i;
  }
  for (size_t i = 0; i < tag->rule_count; i++) {
    const mdl_constraint *rule = &tag->rules[i];
    uint64_t others = 0;
    bool applies = false;
    for (size_t j = 0; rule->type == MDL_CONSTRAINT_APART && j < rule->count; j++) {
      const bool own = rule->bundles[j] >> row & 1;
      applies = applies || own;
      others |= own ? 0 : rule->bundles[j];
    }
    rows |= applies ? others : 0;
  }
  return rows & ~(UINT64_C(1) << row);
}

// A directive of the class would override the new value, so it is cleared and not inherited.
static void clear_excluded(mdl_element *element, size_t row) {
  const mdl_tag *tag = element->tag;
  for (uint64_t rows = excluded_by(tag, row); rows; rows &= rows - 1) {
    const mdl_attr *attr = tag->attrs[__builtin_ctzll(rows)];
    take_back(element, attr,
              attr->flags & MDL_ATTR_DIRECTIVE ? tag->record->defaults : inherited_by(element));
  }
}

static bool set_class(const mdl_edit *edit, mdl_element *element, const char *name) {
  const mdl_class *chosen = name ? mdl_names_find(&edit->spec->classes, name)
                                 : mdl_inherited_class(edit->spec, element->parent);
  if (!chosen) {
    return MDL_FAIL(edit->context, element, NULL, MDL_E_UNKNOWN_NAME, "no class named '%s'", name);
  }
  const mdl_element *old = mdl_element_defaults(element);
  const mdl_record *record = element->tag->record;
  element->default_class = chosen;
  for (size_t i = 0; element->tag->classed && i < record->member_count; i++) {
    const mdl_attr *attr = record->members[i];
    if (attr->offset >= sizeof(mdl_element) && !mdl_row_given(element, attr) &&
        mdl_values_equal(element, old, attr) &&
        !mdl_values_equal(old, mdl_element_defaults(element), attr)) {
      mdl_value_assign(element, mdl_element_defaults(element), attr);
    }
  }
  return true;
}

// A class's name is how elements know it, and a model asset's file has been read.
static bool is_fixed(const mdl_element *element, const mdl_attr *attr) {
  return mdl_is(element, MDL_TAG_DEFAULT) ||
         (mdl_is(element, MDL_TAG_MODEL) && attr->type == MDL_TYPE_FILE);
}

// Whether the attribute can change the place of a value in a keyframe.
static bool moves_addresses(const mdl_element *element, const mdl_attr *attr) {
  const mdl_tag *tag = element->tag;
  const mdl_object kind = tag->defaults_for ? tag->defaults_for : tag->kind;
  return kind == MDL_OBJ_ACTUATOR || (tag->macro && kind != MDL_OBJ_FRAME) ||
         ((kind == MDL_OBJ_JOINT || kind == MDL_OBJ_BODY) && attr->type > MDL_TYPE_INT);
}

static bool amend(mdl_edit *edit, mdl_element *element, const mdl_attr *attr, const char *value) {
  const bool is_list = mdl_is_replaceable_list(element, attr);
  mdl_spec reading = *edit->spec;
  reading.arena = &edit->arena;
  return mdl_read_amendment(edit->context, is_list ? &reading : edit->spec, element,
                            (const char *const[]){attr->name, value, NULL}) &&
         (!is_list || (mdl_edit_is_sound(edit) && mdl_edit_keep_list(edit, element, attr)));
}

static bool set_row(mdl_edit *edit, mdl_element *element, size_t row, const char *value) {
  const mdl_attr *attr = element->tag->attrs[row];
  const char *name = attr->name;
  if (is_fixed(element, attr) ||
      (!value && attr->flags & (MDL_ATTR_REQUIRED | MDL_ATTR_SHORTHAND))) {
    return MDL_FAIL(edit->context, element, NULL, MDL_E_USAGE, "'%s' of <%s> cannot be %s", name,
                    element->tag->name, value ? "changed" : "taken back");
  }
  if (attr->type == MDL_TYPE_CLASS || attr->type == MDL_TYPE_CHILDCLASS) {
    return set_class(edit, element, value);
  }
  // As in a file, a short vector ends in the class's values.
  if (!(attr->flags & MDL_ATTR_REQUIRED)) {
    take_back(element, attr, inherited_by(element));
  }
  if (!value) {
    return true;
  }
  clear_excluded(element, row);
  return amend(edit, element, attr, value);
}

static bool set(mdl_edit *edit, mdl_element *element, const char *name, const char *value) {
  const int row = mdl_require_row(edit->context, element, name);
  if (row < 0) {
    return false;
  }
  const mdl_attr *attr = element->tag->attrs[row];
  if ((moves_addresses(element, attr) && !mdl_keys_bind(edit->context, edit->spec)) ||
      !mdl_edit_touch(edit, element)) {
    return false;
  }
  const bool is_class = element->tag->defaults_for;
  const mdl_element *before = is_class ? mdl_element_clone(&edit->arena, element) : element;
  if (!before || !set_row(edit, element, (size_t)row, value) || !mdl_edit_is_sound(edit)) {
    return false;
  }
  mdl_keys_unbind(edit->spec, element, attr);
  return !is_class || mdl_edit_pass_on(edit, before, element);
}

static bool set_and_end(mdl_edit *edit, mdl_element *element, const char *name, const char *value) {
  if (mdl_require_member(edit->context, edit->spec, element) < 0) {
    return mdl_edit_end(edit, false);
  }
  const char *old_name = element->name;
  const bool ok = mdl_edit_end(edit, set(edit, element, name, value));
  if (element->name != old_name) {
    mdl_directory_remove(edit->spec, element->tag->kind, old_name);
    mdl_directory_add(edit->spec, element);
  }
  return ok;
}

bool mdl_spec_set(mdl_spec *spec, mdl_element *element, const char *attribute, const char *value,
                  mdl_diags *diags) {
  mdl_edit edit;
  return mdl_edit_begin(&edit, spec, diags) && set_and_end(&edit, element, attribute, value);
}

bool mdl_spec_set_numbers(mdl_spec *spec, mdl_element *element, const char *attribute,
                          const double *values, size_t count, mdl_diags *diags) {
  mdl_edit edit;
  if (!mdl_edit_begin(&edit, spec, diags)) {
    return false;
  }
  mdl_buffer text = {.heap = edit.context->heap};
  for (size_t i = 0; i < count; i++) {
    char digits[MDL_NUMBER_TEXT_SIZE];
    mdl_print_double(digits, values[i]);
    mdl_buffer_string(&text, i ? " " : "");
    mdl_buffer_string(&text, digits);
  }
  const char *value = mdl_buffer_text(&text);
  const bool ok =
      value ? set_and_end(&edit, element, attribute, value) : mdl_edit_end(&edit, false);
  mdl_buffer_free(&text);
  return ok;
}
