// Choosing and printing the attributes of one element.
#include <stdio.h>
#include <string.h>

#include "base/rules.h"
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
      return mdl_attr_exists(attr, writer->spec->release) &&
             element->default_class != mdl_inherited_class(writer->spec, element->parent);
    case MDL_TYPE_NAME:
      return element->name && element != &writer->spec->root->main_class->base;
    default:
      return !(attr->flags & MDL_ATTR_SHORTHAND) && !mdl_values_equal(element, inherited, attr);
  }
}

// The rows that differ, and those that the grammar demands with them.
static uint64_t row_bit(const mdl_tag *tag, const char *name) {
  return (uint64_t)1 << mdl_tag_row(tag, name);
}

static uint64_t restate_optics(const mdl_tag *tag, uint64_t rows) {
  const uint64_t sensor = row_bit(tag, "sensorsize");
  const uint64_t optics = sensor | row_bit(tag, "focal") | row_bit(tag, "focalpixel") |
                          row_bit(tag, "principal") | row_bit(tag, "principalpixel");
  return rows & optics ? rows | sensor | row_bit(tag, "resolution") : rows;
}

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
  const bool is_camera = tag->id == MDL_TAG_CAMERA || tag->id == MDL_TAG_DEFAULT_CAMERA;
  return is_camera && mdl_holds(writer->context, MDL_RULE_CAMERA_OPTICS_RESTATED)
             ? restate_optics(tag, rows)
             : rows;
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

// The keyword among the values of a row that the release lacks, or NULL.
static const mdl_keyword *foreign_keyword(const mdl_element *element, const mdl_attr *attr,
                                          mdl_release release) {
  const int32_t *values = mdl_values_of(element, attr).items;
  for (size_t i = 0; attr->keywords && i < attr->keywords->count; i++) {
    const mdl_keyword *keyword = &attr->keywords->items[i];
    if (!mdl_releases_have(keyword->releases, release) &&
        (attr->type == MDL_TYPE_BITS ? (*values & keyword->value) != 0
                                     : *values == keyword->value)) {
      return keyword;
    }
  }
  return NULL;
}

bool mdl_refuse_foreign(const mdl_writer *writer, const mdl_element *element, const char *what,
                        mdl_releases releases) {
  return MDL_FAIL(writer->context, element, NULL, MDL_E_RELEASE,
                  "%s cannot be written for MuJoCo %s: %s needs MuJoCo %s",
                  mdl_describe(element).text,
                  mdl_show_release(mdl_release_of(writer->context)).text, what,
                  mdl_show_releases(releases).text);
}

// A spec that was read as another release may have what this one lacks.
static bool release_can_say(const mdl_writer *writer, const mdl_element *element,
                            const mdl_element *inherited, const mdl_attr *attr) {
  const mdl_release release = mdl_release_of(writer->context);
  const mdl_attr *form = mdl_attr_in(attr, release);
  const mdl_keyword *keyword = foreign_keyword(element, attr, release);
  mdl_label what;
  mdl_releases releases = attr->releases;
  if (!mdl_attr_exists(attr, release)) {
    (void)snprintf(what.text, sizeof what.text, "'%s'", attr->name);
  } else if (keyword) {
    (void)snprintf(what.text, sizeof what.text, "%s=\"%s\"", attr->name, keyword->word);
    releases = keyword->releases;
  } else if (form != attr && mdl_needed_count(element, attr, inherited) > form->max_count) {
    (void)snprintf(what.text, sizeof what.text, "a '%s' this long", attr->name);
    releases = (mdl_releases){.since = form->releases.until};
  } else {
    return true;
  }
  return mdl_refuse_foreign(writer, element, what.text, releases);
}

bool mdl_write_start(mdl_writer *writer, const mdl_tag *tag, const mdl_element *element,
                     const mdl_element *inherited) {
  const uint64_t rows = choose_rows(writer, tag, element, inherited);
  bool ok = mdl_releases_have(tag->releases, mdl_release_of(writer->context)) ||
            mdl_refuse_foreign(writer, element, "the element", tag->releases);
  for (size_t i = 0; ok && i < tag->rule_count; i++) {
    ok = mdl_constraint_holds(&tag->rules[i], rows) ||
         MDL_FAIL(writer->context, element, NULL, MDL_E_UNSAVABLE,
                  "%s needs a mix of attributes that <%s> does not allow",
                  mdl_describe(element).text, tag->name);
  }
  mdl_xml_open(&writer->printer, tag->name);
  for (uint64_t left = rows; ok && left; left &= left - 1) {
    const mdl_attr *attr = tag->attrs[__builtin_ctzll(left)];
    if (attr->flags & MDL_ATTR_RESPELT && !mdl_attr_exists(attr, mdl_release_of(writer->context))) {
      continue;
    }
    ok = can_say(writer, element, attr) && release_can_say(writer, element, inherited, attr);
    mdl_write_attribute(&writer->printer, &writer->scratch, element, attr, inherited);
  }
  return (!custom_writers[tag->id] || custom_writers[tag->id](writer, element, inherited)) && ok;
}
