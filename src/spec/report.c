// Diagnostics about elements.
#include "spec/report.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/spelling.h"
#include "base/text.h"

enum { MESSAGE_SIZE = 1024 };

mdl_loc mdl_field_loc(const mdl_element *element, const void *field) {
  const mdl_attr *attr = mdl_element_row(element, field);
  return attr ? mdl_loc_value(element->loc, attr->name) : element->loc;
}

static void note_class(const mdl_context *context, const mdl_element *element, const void *field) {
  const mdl_attr *attr = element->tag->classed ? mdl_element_row(element, field) : NULL;
  if (!attr || mdl_row_given(element, attr)) {
    return;
  }
  for (const mdl_element *owner = element->default_class ? &element->default_class->base : NULL;
       owner && owner->tag->kind == MDL_OBJ_CLASS; owner = owner->parent) {
    const mdl_element *defaults = mdl_defaults_for((const mdl_class *)owner, element->tag);
    if (mdl_row_given(defaults, attr)) {
      mdl_note_at(context->diags, mdl_loc_value(defaults->loc, attr->name),
                  "'%s' comes from this class", attr->name);
      return;
    }
  }
}

bool mdl_report_at(const mdl_context *context, const mdl_element *element, const void *field,
                   mdl_code code, const char *format, ...) {
  if (element->broken) {
    return false;
  }
  char message[MESSAGE_SIZE];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  mdl_report(context->diags, code, mdl_field_loc(element, field), "%s", message);
  note_class(context, element, field);
  return true;
}

static void hint_name(const mdl_context *context, const mdl_spec *spec, mdl_object kind,
                      const char *name) {
  const char *nearest =
      mdl_suggest_name(context->diags, &spec->by_kind[mdl_listed_kind(kind)].names, name);
  if (nearest) {
    mdl_hint(context->diags, "did you mean '%s'?", nearest);
    return;
  }
  for (mdl_object other = MDL_OBJ_BODY; other <= MDL_OBJ_PLUGIN; other++) {
    if (mdl_spec_find(spec, other, name)) {
      const char *word = mdl_kind_name(other);
      mdl_hint(context->diags, "'%s' is the name of %s %s", name, mdl_article(word), word);
      return;
    }
  }
}

void *mdl_resolve_name(const mdl_context *context, const mdl_spec *spec, const mdl_element *from,
                       const void *field, mdl_object kind, const char *name) {
  mdl_element *found = mdl_spec_find(spec, kind, name);
  // A dangling name is a mistake of its own even on a broken element, unless its kind is in doubt.
  if (name && !found && !(from->broken && kind == MDL_OBJ_UNKNOWN)) {
    mdl_report(context->diags, MDL_E_UNKNOWN_NAME, mdl_field_loc(from, field), "no %s named '%s'",
               mdl_kind_name(kind), name);
    note_class(context, from, field);
    hint_name(context, spec, kind, name);
  }
  return found;
}

void *mdl_resolve(const mdl_context *context, const mdl_spec *spec, const mdl_element *from,
                  mdl_object kind, const char *const *name) {
  return mdl_resolve_name(context, spec, from, name, kind, *name);
}

void mdl_report_duplicate(const mdl_context *context, const mdl_element *element,
                          const mdl_element *first) {
  const char *kind = mdl_kind_name(element->tag->kind);
  mdl_report(context->diags, MDL_E_DUPLICATE_NAME, mdl_loc_value(element->loc, "name"),
             "there is already %s %s named '%s'", mdl_article(kind), kind, element->name);
  mdl_note_at(context->diags, mdl_loc_value(first->loc, "name"), "the first is here");
}

mdl_label mdl_describe(const mdl_element *element) {
  const mdl_tag *tag = element->tag;
  const char *kind = tag->kind ? mdl_kind_name(tag->kind) : tag->name;
  if (tag->kind == MDL_OBJ_BODY) {
    kind = mdl_wording(element->loc, kind, "link");
  }
  mdl_label label;
  (void)snprintf(label.text, sizeof label.text, element->name ? "%s '%.100s'" : "%s", kind,
                 element->name);
  return label;
}
