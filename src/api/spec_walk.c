// Walking and reading the elements of a spec.
#include "api/spec_walk.h"

#include <string.h>

#include "api/bytes.h"
#include "libmodel/edit.h"
#include "read/grammar.h"
#include "spec/report.h"
#include "spec/value.h"
#include "write/attribute.h"

mdl_element *mdl_spec_root(mdl_spec *spec) { return &spec->root->base; }

mdl_element *mdl_element_parent(const mdl_element *element) { return element->parent; }

mdl_element *mdl_element_first_child(const mdl_element *element) { return element->first_child; }

mdl_element *mdl_element_next_sibling(const mdl_element *element) { return element->next; }

const mdl_tag *mdl_element_tag(const mdl_element *element) { return element->tag; }

const char *mdl_element_name(const mdl_element *element) {
  return element->name ? element->name : "";
}

// The defaults of a class hang from no parent, and each <geom> or the like that is added to the
// class replaces the one before.
static const mdl_element *holder_of(const mdl_element *element) {
  if (!element->tag->defaults_for) {
    return element->parent;
  }
  const mdl_class *owner = element->default_class;
  return mdl_defaults_for(owner, element->tag) == element ? &owner->base : NULL;
}

ptrdiff_t mdl_require_member(const mdl_context *context, const mdl_spec *spec,
                             const mdl_element *element) {
  if (!element) {
    mdl_report(context->diags, MDL_E_USAGE, (mdl_loc){0}, "the element is NULL");
    mdl_hint(context->diags, "a lookup found nothing, or an earlier edit failed");
    return -1;
  }
  ptrdiff_t depth = 0;
  const mdl_element *top = element;
  for (const mdl_element *next = holder_of(top); next; next = top->parent) {
    top = next;
    depth++;
  }
  if (top != &spec->root->base) {
    mdl_report(context->diags, MDL_E_USAGE, element->loc,
               "%s is not in this spec: it was deleted or replaced, or belongs to another",
               mdl_describe(element).text);
    return -1;
  }
  return depth;
}

int mdl_require_row(const mdl_context *context, const mdl_element *element, const char *attribute) {
  const int row = mdl_tag_row(element->tag, attribute);
  if (row < 0) {
    const mdl_xml_node node = {.name = element->tag->name, .loc = element->loc};
    mdl_report_unknown_attribute(context, element->tag, &node, attribute, false);
  }
  return row;
}

mdl_bytes *mdl_spec_get(const mdl_spec *spec, const mdl_element *element, const char *attribute,
                        mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin_on(&call, spec, diags)) {
    return NULL;
  }
  const int row = mdl_require_member(&call.context, spec, element) < 0
                      ? -1
                      : mdl_require_row(&call.context, element, attribute);
  mdl_bytes *bytes = NULL;
  if (row >= 0 && !mdl_is_readable(element->tag, element->tag->attrs[row])) {
    mdl_report(call.context.diags, MDL_E_USAGE, element->loc,
               "'%s' is a shortcut that sets other attributes; read those", attribute);
  } else if (row >= 0) {
    mdl_buffer text = {.heap = call.context.heap};
    mdl_format_attribute(&text, element, element->tag->attrs[row]);
    bytes = mdl_bytes_take(&text);
  }
  mdl_call_end(&call, bytes != NULL);
  return bytes;
}

ptrdiff_t mdl_element_numbers(const mdl_element *element, const char *attribute, double *values,
                              size_t capacity) {
  const int row = mdl_tag_row(element->tag, attribute);
  const mdl_attr *attr = row < 0 ? NULL : element->tag->attrs[row];
  if (!attr || attr->type > MDL_TYPE_INT || attr->flags & MDL_ATTR_SHORTHAND) {
    return -1;
  }
  const mdl_values own = mdl_values_of(element, attr);
  for (size_t i = 0; i < own.count && i < capacity; i++) {
    values[i] = mdl_number_at(attr->type, own.items, i);
  }
  return (ptrdiff_t)own.count;
}
