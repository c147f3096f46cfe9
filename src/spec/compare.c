// Whether two specs say the same.
#include "spec/compare.h"

#include <stdio.h>

#include "spec/report.h"
#include "spec/value.h"

static const mdl_attr *first_difference(const mdl_record *record, const mdl_element *a,
                                        const mdl_element *b, bool with_header,
                                        mdl_release release) {
  for (size_t i = 0; i < record->member_count; i++) {
    const mdl_attr *attr = record->members[i];
    if (((with_header && mdl_attr_exists(attr, release)) || attr->offset >= sizeof(mdl_element)) &&
        !mdl_values_equal(a, b, attr)) {
      return attr;
    }
  }
  return NULL;
}

static bool same_class(const mdl_class *a, const mdl_class *b, char *text, size_t size) {
  for (mdl_object kind = 0; kind < (mdl_object)MDL_OBJ_COUNT; kind++) {
    const mdl_tag *tag = a->defaults[kind] || b->defaults[kind] ? mdl_class_tag(kind) : NULL;
    const mdl_attr *attr = tag ? first_difference(tag->record, mdl_defaults_for(a, tag),
                                                  mdl_defaults_for(b, tag), false, 0)
                               : NULL;
    if (attr) {
      (void)snprintf(text, size, "%s: '%s' of <%s> differs", mdl_describe(&a->base).text,
                     attr->name, tag->name);
      return false;
    }
  }
  return true;
}

static bool same_element(const mdl_element *a, const mdl_element *b, mdl_release release,
                         char *text, size_t size) {
  const mdl_attr *attr =
      a->tag == b->tag ? first_difference(a->tag->record, a, b, true, release) : NULL;
  if (a->tag != b->tag) {
    (void)snprintf(text, size, "<%s> stands where <%s> did", b->tag->name, a->tag->name);
  } else if (attr) {
    (void)snprintf(text, size, "%s: '%s' differs", mdl_describe(a).text, attr->name);
  } else if (!a->first_child != !b->first_child || !a->next != !b->next) {
    const mdl_element *parent = !a->next != !b->next ? a->parent : a;
    (void)snprintf(text, size, "%s has another number of children", mdl_describe(parent).text);
  } else {
    return !mdl_is(a, MDL_TAG_DEFAULT) ||
           same_class((const mdl_class *)a, (const mdl_class *)b, text, size);
  }
  return false;
}

bool mdl_spec_compare(const mdl_spec *a, const mdl_spec *b, char *text, size_t size) {
  const mdl_element *second = &b->root->base;
  for (const mdl_element *first = &a->root->base; first;
       first = mdl_element_next(first, &a->root->base)) {
    if (!same_element(first, second, a->release, text, size)) {
      return false;
    }
    second = mdl_element_next(second, &b->root->base);
  }
  return true;
}
