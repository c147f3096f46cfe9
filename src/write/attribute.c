// Printing one member as an attribute.
#include "write/attribute.h"

#include <string.h>

#include "base/number.h"
#include "mjcf_records.h"
#include "spec/value.h"

enum { SUFFIX_BITS = 10, SUFFIX_STEP = 1 << SUFFIX_BITS, MASK_BITS = 31 };

size_t mdl_needed_count(const mdl_element *element, const mdl_attr *attr,
                        const mdl_element *inherited) {
  const mdl_values values = mdl_values_of(element, attr);
  const size_t size = mdl_type_size(attr->type);
  const char *items = values.items;
  if (attr->flags & MDL_ATTR_REPEAT) {
    return memcmp(items, items + size, (values.count - 1) * size) == 0 ? 1 : values.count;
  }
  size_t count = values.count;
  if (attr->storage == MDL_STORED_INLINE && inherited) {
    const char *tail = (const char *)inherited + attr->offset;
    while (count > attr->min_count &&
           memcmp(items + (count - 1) * size, tail + (count - 1) * size, size) == 0) {
      count--;
    }
  }
  return count;
}

static void add_word(mdl_buffer *text, const char *word) {
  if (text->size) {
    mdl_buffer_char(text, ' ');
  }
  mdl_buffer_string(text, word ? word : "");
}

static void add_integer(mdl_buffer *text, int64_t value) {
  char digits[MDL_NUMBER_TEXT_SIZE];
  mdl_print_int64(digits, value);
  add_word(text, digits);
}

static void add_bytes(mdl_buffer *text, int64_t value) {
  static const char *const suffixes[] = {"", "K", "M", "G", "T", "P", "E"};
  size_t power = 0;
  for (; value > 0 && value % SUFFIX_STEP == 0; value /= SUFFIX_STEP) {
    power++;
  }
  add_integer(text, value);
  mdl_buffer_string(text, suffixes[power]);
}

static void add_bits(mdl_buffer *text, const mdl_attr *attr, int32_t bits) {
  for (int bit = 0; bit < MASK_BITS; bit++) {
    const int32_t value = (int32_t)(UINT32_C(1) << bit);
    if (bits & value && attr->keywords) {
      add_word(text, mdl_keyword_word(attr->keywords, value));
    } else if (bits & value) {
      add_integer(text, bit);
    }
  }
}

static void add_value(mdl_buffer *text, const mdl_attr *attr, const void *item) {
  char digits[MDL_NUMBER_TEXT_SIZE];
  switch (attr->type) {
    case MDL_TYPE_REAL:
      mdl_print_double(digits, *(const double *)item);
      add_word(text, digits);
      break;
    case MDL_TYPE_FLOAT:
      mdl_print_float(digits, *(const float *)item);
      add_word(text, digits);
      break;
    case MDL_TYPE_INT:
      add_integer(text, *(const int32_t *)item);
      break;
    case MDL_TYPE_BYTES:
      add_bytes(text, *(const int64_t *)item);
      break;
    case MDL_TYPE_MASK:
    case MDL_TYPE_BITS:
      add_bits(text, attr, *(const int32_t *)item);
      break;
    case MDL_TYPE_KEYWORD: {
      int32_t value = 0;
      memcpy(&value, item, sizeof value);
      add_word(text, mdl_keyword_word(attr->keywords, value));
      break;
    }
    case MDL_TYPE_BOOL:
      add_word(text, mdl_keyword_word(&mdl_bool_keywords, *(const bool *)item));
      break;
    case MDL_TYPE_CLASS:
    case MDL_TYPE_CHILDCLASS: {
      const mdl_class *named = *(const mdl_class *const *)item;
      add_word(text, named ? named->base.name : NULL);
      break;
    }
    default:
      add_word(text, *(const char *const *)item);
      break;
  }
}

static void add_values(mdl_buffer *text, const mdl_attr *attr, mdl_values values) {
  for (size_t i = 0; i < values.count; i++) {
    add_value(text, attr, (const char *)values.items + i * mdl_type_size(attr->type));
  }
}

bool mdl_is_readable(const mdl_tag *tag, const mdl_attr *attr) {
  return !(attr->flags & MDL_ATTR_SHORTHAND) || tag->record == mdl_tags[MDL_TAG_MATERIAL].record;
}

void mdl_format_attribute(mdl_buffer *text, const mdl_element *element, const mdl_attr *attr) {
  if (attr->flags & MDL_ATTR_SHORTHAND) {
    add_word(text, ((const mdl_material *)element)->layers[MDL_TEXROLE_RGB]);
  } else {
    add_values(text, attr, mdl_values_of(element, attr));
  }
}

void mdl_format_default(mdl_buffer *text, const mdl_tag *tag, const mdl_attr *attr,
                        mdl_release release) {
  if (attr->usual) {
    add_values(text, attr, (mdl_values){attr->usual, attr->max_count});
  } else if (!(attr->flags & (MDL_ATTR_SHORTHAND | MDL_ATTR_REQUIRED))) {
    mdl_format_attribute(text, mdl_record_defaults(tag->record, release), attr);
  }
}

void mdl_write_attribute(mdl_xml_printer *printer, mdl_buffer *scratch, const mdl_element *element,
                         const mdl_attr *attr, const mdl_element *inherited) {
  const mdl_values values = mdl_values_of(element, attr);
  const size_t count = mdl_needed_count(element, attr, inherited);
  if (attr->type == MDL_TYPE_REAL) {
    mdl_xml_doubles(printer, attr->name, values.items, count);
  } else if (attr->type == MDL_TYPE_FLOAT) {
    mdl_xml_floats(printer, attr->name, values.items, count);
  } else if (attr->type == MDL_TYPE_INT) {
    mdl_xml_ints(printer, attr->name, values.items, count);
  } else {
    scratch->size = 0;
    add_values(scratch, attr, (mdl_values){values.items, count});
    const char *text = mdl_buffer_text(scratch);
    mdl_xml_text(printer, attr->name, text ? text : "");
  }
}
