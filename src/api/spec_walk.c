// Walking and reading the elements of a spec.
#include "api/spec_walk.h"

#include <string.h>

#include "api/bytes.h"
#include "libmodel/edit.h"
#include "read/grammar.h"
#include "spec/copy.h"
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

// How many elements enclose it; -1 if it is not in the spec.
static ptrdiff_t depth_in(const mdl_spec *spec, const mdl_element *element) {
  ptrdiff_t depth = 0;
  const mdl_element *top = element;
  for (const mdl_element *next = holder_of(top); next; next = top->parent) {
    top = next;
    depth++;
  }
  return top == &spec->root->base ? depth : -1;
}

bool mdl_spec_contains(const mdl_spec *spec, const mdl_element *element) {
  return element && depth_in(spec, element) >= 0;
}

static bool hides_contents(const mdl_element *element) {
  return element->tag->macro && !mdl_is(element, MDL_TAG_FRAME);
}

typedef struct listing {
  mdl_object kind;
  mdl_element **elements;
  size_t capacity;
  size_t count;
} listing;

static void list_element(listing *self, mdl_element *element) {
  if (element->tag->kind == self->kind && self->count++ < self->capacity) {
    self->elements[self->count - 1] = element;
  }
}

// What `owner` holds, apart from other bodies and their contents.
static void list_own(listing *self, const mdl_element *owner) {
  for (mdl_element *each = owner->first_child; each;) {
    const bool is_body = each->tag->kind == MDL_OBJ_BODY;
    if (!is_body) {
      list_element(self, each);
    }
    each = is_body || hides_contents(each) ? mdl_element_skip(each, owner)
                                           : mdl_element_next(each, owner);
  }
}

size_t mdl_element_list_kind(const mdl_element *top, const char *kind, mdl_element **elements,
                             size_t capacity) {
  listing self = {mdl_kind_of_word(kind), elements, capacity, 0};
  if (self.kind == MDL_OBJ_UNKNOWN) {
    return 0;
  }
  list_own(&self, top);
  for (mdl_element *each = top->first_child; each;
       each = hides_contents(each) ? mdl_element_skip(each, top) : mdl_element_next(each, top)) {
    if (each->tag->kind == MDL_OBJ_BODY) {
      list_element(&self, each);
      list_own(&self, each);
    }
  }
  return self.count;
}

mdl_object mdl_kind_of_word(const char *word) {
  for (mdl_object kind = MDL_OBJ_BODY; kind < (mdl_object)MDL_OBJ_COUNT; kind++) {
    if (strcmp(mdl_kind_word(kind), word) == 0) {
      return kind;
    }
  }
  return MDL_OBJ_UNKNOWN;
}

ptrdiff_t mdl_require_member(const mdl_context *context, const mdl_spec *spec,
                             const mdl_element *element) {
  if (!element) {
    mdl_report(context->diags, MDL_E_USAGE, (mdl_loc){0}, "the element is NULL");
    mdl_hint(context->diags, "a lookup found nothing, or an earlier edit failed");
    return -1;
  }
  const ptrdiff_t depth = depth_in(spec, element);
  if (depth < 0) {
    mdl_report(context->diags, MDL_E_USAGE, element->loc,
               "%s is not in this spec: it was deleted or replaced, or belongs to another",
               mdl_describe(element).text);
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

// The element whose member `attr` is up to date: itself, or for a keyframe that follows edits, a
// copy in `arena`. NULL when memory is refused.
static const mdl_element *up_to_date(const mdl_context *context, mdl_arena *arena,
                                     const mdl_spec *spec, const mdl_element *element,
                                     const mdl_attr *attr) {
  if (!mdl_keys_are_bound(spec, element, attr)) {
    return element;
  }
  mdl_spec *copy = mdl_spec_copy(arena, spec);
  if (!copy || !mdl_keys_bring_up_to_date(context, spec, copy)) {
    return NULL;
  }
  const mdl_element *twin = copy->root->keyframe->first_child;
  for (const mdl_element *key = spec->root->keyframe->first_child; key != element;
       key = key->next) {
    twin = twin->next;
  }
  return twin;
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
    const mdl_attr *attr = element->tag->attrs[row];
    mdl_arena arena = {.heap = call.context.heap};
    mdl_buffer text = {.heap = call.context.heap};
    element = up_to_date(&call.context, &arena, spec, element, attr);
    if (element) {
      mdl_format_attribute(&text, element, attr);
      bytes = mdl_bytes_take(&text);
    }
    mdl_arena_free(&arena);
  }
  mdl_call_end(&call, bytes != NULL);
  return bytes;
}

static ptrdiff_t copy_numbers(const mdl_element *element, const mdl_attr *attr, double *values,
                              size_t capacity) {
  const mdl_values own = mdl_values_of(element, attr);
  for (size_t i = 0; i < own.count && i < capacity; i++) {
    values[i] = mdl_number_at(attr->type, own.items, i);
  }
  return (ptrdiff_t)own.count;
}

static ptrdiff_t copy_key_numbers(const mdl_spec *spec, const mdl_element *key,
                                  const mdl_attr *attr, double *values, size_t capacity) {
  mdl_call call;
  if (!mdl_call_begin_on(&call, spec, NULL)) {
    return -1;
  }
  mdl_arena arena = {.heap = call.context.heap};
  key = up_to_date(&call.context, &arena, spec, key, attr);
  const ptrdiff_t count = key ? copy_numbers(key, attr, values, capacity) : -1;
  mdl_arena_free(&arena);
  mdl_call_end(&call, true);
  return count;
}

ptrdiff_t mdl_element_numbers(const mdl_element *element, const char *attribute, double *values,
                              size_t capacity) {
  const int row = mdl_tag_row(element->tag, attribute);
  const mdl_attr *attr = row < 0 ? NULL : element->tag->attrs[row];
  if (!attr || attr->type > MDL_TYPE_INT || attr->flags & MDL_ATTR_SHORTHAND) {
    return -1;
  }
  const mdl_element *section = mdl_is(element, MDL_TAG_KEY) ? element->parent : NULL;
  const mdl_spec *owner = section ? ((const mdl_root *)section->parent)->owner : NULL;
  return owner ? copy_key_numbers(owner, element, attr, values, capacity)
               : copy_numbers(element, attr, values, capacity);
}
