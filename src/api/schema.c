// The public view of the schema's tables.
#include "libmodel/schema.h"

#include <stdio.h>

#include "reference/reference.h"
#include "spec/element.h"
#include "write/attribute.h"

const mdl_tag *mdl_schema_root(void) { return &mdl_tags[MDL_TAG_MUJOCO]; }

static bool is_listed(mdl_releases releases, mdl_release release) {
  return release == MDL_ANY_RELEASE || mdl_releases_have(releases, release);
}

const mdl_tag *mdl_schema_child_in(const mdl_tag *tag, size_t index, mdl_release release) {
  for (size_t i = 0; i < tag->child_count; i++) {
    if (is_listed(tag->children[i].releases, release) && index-- == 0) {
      return tag->children[i].tag;
    }
  }
  return NULL;
}

static const mdl_attr *attr_at(const mdl_tag *tag, size_t index, mdl_release release) {
  for (size_t i = 0; i < tag->attr_count; i++) {
    if (is_listed(tag->attrs[i]->releases, release) && index-- == 0) {
      return release == MDL_ANY_RELEASE ? tag->attrs[i] : mdl_attr_in(tag->attrs[i], release);
    }
  }
  return NULL;
}

mdl_tag_info mdl_schema_describe(const mdl_tag *tag) {
  return (mdl_tag_info){tag->name, tag->description, mdl_kind_word(tag->kind)};
}

static mdl_value_type public_type(mdl_type type) {
  switch (type) {
    case MDL_TYPE_REAL:
    case MDL_TYPE_FLOAT:
      return MDL_VALUE_REAL;
    case MDL_TYPE_INT:
    case MDL_TYPE_MASK:
      return MDL_VALUE_INTEGER;
    case MDL_TYPE_BITS:
    case MDL_TYPE_KEYWORD:
    case MDL_TYPE_BOOL:
      return MDL_VALUE_KEYWORD;
    case MDL_TYPE_REF:
    case MDL_TYPE_CLASS:
    case MDL_TYPE_CHILDCLASS:
      return MDL_VALUE_REFERENCE;
    case MDL_TYPE_FILE:
      return MDL_VALUE_FILE;
    case MDL_TYPE_BYTES:
    case MDL_TYPE_TEXT:
    case MDL_TYPE_NAME:
      break;
  }
  return MDL_VALUE_TEXT;
}

mdl_attribute_info mdl_schema_attribute_in(const mdl_tag *tag, size_t index, mdl_release release) {
  const mdl_attr *attr = attr_at(tag, index, release);
  if (!attr) {
    return (mdl_attribute_info){0};
  }
  const bool names_class = attr->type == MDL_TYPE_CLASS || attr->type == MDL_TYPE_CHILDCLASS;
  const bool is_set = attr->type == MDL_TYPE_MASK || attr->type == MDL_TYPE_BITS;
  return (mdl_attribute_info){
      .name = attr->name,
      .description = attr->description,
      .refers_to = mdl_kind_word(names_class ? MDL_OBJ_CLASS : mdl_listed_kind(attr->kind)),
      .type = public_type(attr->type),
      .min_count = attr->min_count,
      .max_count = is_set ? 0 : attr->max_count,
      .required = attr->flags & MDL_ATTR_REQUIRED,
      .readable = mdl_is_readable(tag, attr),
  };
}

const char *mdl_schema_keyword_in(const mdl_tag *tag, size_t attribute, size_t index,
                                  mdl_release release) {
  const mdl_attr *attr = attr_at(tag, attribute, release);
  const mdl_keywords *keywords = attr ? mdl_attr_keywords(attr) : NULL;
  for (size_t i = 0; keywords && i < keywords->count; i++) {
    if (is_listed(keywords->items[i].releases, release) && index-- == 0) {
      return keywords->items[i].word;
    }
  }
  return NULL;
}

size_t mdl_schema_default_in(const mdl_tag *tag, size_t attribute, mdl_release release,
                             char *buffer, size_t size) {
  const mdl_attr *attr = attr_at(tag, attribute, release);
  mdl_heap heap;
  mdl_heap_init(&heap, NULL, UINT64_MAX);
  mdl_buffer text = {.heap = &heap};
  const bool has_default =
      attr && mdl_default_text(&text, tag, attr,
                               release == MDL_ANY_RELEASE ? mdl_default_release : release);
  const int length = snprintf(buffer, size, "%s", has_default ? text.data : "");
  mdl_buffer_free(&text);
  return (size_t)length;
}

const mdl_tag *mdl_schema_child(const mdl_tag *tag, size_t index) {
  return mdl_schema_child_in(tag, index, mdl_default_release);
}

mdl_attribute_info mdl_schema_attribute(const mdl_tag *tag, size_t index) {
  return mdl_schema_attribute_in(tag, index, mdl_default_release);
}

const char *mdl_schema_keyword(const mdl_tag *tag, size_t attribute, size_t index) {
  return mdl_schema_keyword_in(tag, attribute, index, mdl_default_release);
}

size_t mdl_schema_default(const mdl_tag *tag, size_t attribute, char *buffer, size_t size) {
  return mdl_schema_default_in(tag, attribute, mdl_default_release, buffer, size);
}
