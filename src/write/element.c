// Choosing and printing the attributes of one element.
#include <string.h>

#include "spec/value.h"
#include "write/attribute.h"
#include "write/writer.h"

#define MDL_LIST_WRITER(tag, name) [tag] = mdl_write_##name,
static mdl_custom_writer *const custom_writers[MDL_TAG_COUNT] = {
    MDL_CUSTOM_WRITERS(MDL_LIST_WRITER)};

static inline bool differs(const mdl_writer *writer, const mdl_element *element,
                           const mdl_element *inherited, const mdl_attr *attr) {
  switch (attr->type) {
    case MDL_TYPE_CLASS:
    case MDL_TYPE_CHILDCLASS:
      return element->default_class != mdl_inherited_class(writer->spec, element->parent);
    case MDL_TYPE_NAME:
      return element->name && element != &writer->spec->root->main_class->base;
    default:
      return !(attr->flags & MDL_ATTR_SHORTHAND) && !mdl_values_equal(element, inherited, attr);
  }
}

// The rows that differ, and those that the grammar demands with them.
static uint64_t choose_rows(const mdl_writer *writer, const mdl_tag *tag,
                            const mdl_element *element, const mdl_element *inherited) {
  uint64_t rows = tag->required;
  for (size_t i = 0; i < tag->attr_count; i++) {
    rows |= (uint64_t)differs(writer, element, inherited, tag->attrs[i]) << i;
  }
  for (size_t i = 0; i < tag->rule_count; i++) {
    const mdl_constraint *rule = &tag->rules[i];
    const bool complete =
        rule->type == MDL_CONSTRAINT_TOGETHER && !mdl_constraint_holds(rule, rows);
    for (size_t j = 0; complete && j < rule->count; j++) {
      rows |= rule->bundles[j];
    }
  }
  return rows;
}

static const char *name_with_space(mdl_values names) {
  for (size_t i = 0; i < names.count; i++) {
    const char *name = ((const char *const *)names.items)[i];
    if (strpbrk(name, " \t\n\v\f\r")) {
      return name;
    }
  }
  return NULL;
}

static bool can_say(const mdl_writer *writer, const mdl_element *element, const mdl_attr *attr) {
  if (attr->storage == MDL_STORED_INLINE) {
    return true;
  }
  const mdl_values values = mdl_values_of(element, attr);
  if (!values.count) {
    return MDL_FAIL(writer->context, element, NULL, MDL_E_UNSAVABLE,
                    "XML cannot say that %s has no '%s'", mdl_describe(element).text, attr->name);
  }
  const char *name = attr->type == MDL_TYPE_REF ? name_with_space(values) : NULL;
  if (name && mdl_report_at(writer->context, element, NULL, MDL_E_UNSAVABLE,
                            "the '%s' list of %s is separated by spaces, so it cannot name '%s'",
                            attr->name, mdl_describe(element).text, name)) {
    mdl_hint(writer->context->diags, "use names without spaces");
  }
  return !name;
}

bool mdl_write_start(mdl_writer *writer, const mdl_tag *tag, const mdl_element *element,
                     const mdl_element *inherited) {
  const uint64_t rows = choose_rows(writer, tag, element, inherited);
  bool ok = true;
  for (size_t i = 0; ok && i < tag->rule_count; i++) {
    ok = mdl_constraint_holds(&tag->rules[i], rows) ||
         MDL_FAIL(writer->context, element, NULL, MDL_E_UNSAVABLE,
                  "%s needs a mix of attributes that <%s> does not allow",
                  mdl_describe(element).text, tag->name);
  }
  mdl_xml_open(&writer->printer, tag->name);
  for (uint64_t left = rows; ok && left; left &= left - 1) {
    const mdl_attr *attr = tag->attrs[__builtin_ctzll(left)];
    ok = can_say(writer, element, attr);
    mdl_write_attribute(&writer->printer, &writer->scratch, element, attr, inherited);
  }
  if (custom_writers[tag->id]) {
    custom_writers[tag->id](writer, element, inherited);
  }
  return ok;
}
