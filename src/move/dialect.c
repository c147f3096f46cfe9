// Putting a spec into the words of another release, row by row.
#include <string.h>

#include "move/steps.h"
#include "spec/report.h"
#include "spec/value.h"

static bool is_stored(const mdl_attr *attr) {
  return !(attr->flags & (MDL_ATTR_SHORTHAND | MDL_ATTR_RESPELT)) && attr->type < MDL_TYPE_NAME;
}

static void take_renamed(const mdl_mover *mover, mdl_element *element, const mdl_obsolete *entry) {
  const mdl_tag *tag = element->tag;
  const int rows[2] = {mdl_tag_row(tag, entry->name), mdl_tag_row(tag, entry->detail)};
  if (rows[0] < 0 || rows[1] < 0) {
    return;
  }
  const bool was_old = mdl_attr_exists(tag->attrs[rows[0]], mover->from);
  const mdl_attr *source = tag->attrs[rows[!was_old]];
  const mdl_attr *target = tag->attrs[rows[was_old]];
  if (!mdl_attr_exists(source, mover->to)) {
    memcpy(mdl_field(element, target), mdl_field(element, source),
           source->max_count * mdl_type_size(source->type));
    mdl_value_assign(element, mdl_record_defaults(tag->record, mover->to), source);
  }
}

static void translate_row(const mdl_mover *mover, mdl_element *element, const mdl_attr *attr) {
  const mdl_record *record = element->tag->record;
  const mdl_element *fallback = mdl_record_defaults(record, mover->to);
  const bool was_there = mdl_attr_exists(attr, mover->from);
  const bool is_there = mdl_attr_exists(attr, mover->to);
  if ((was_there && is_there) || mdl_values_equal(element, fallback, attr)) {
    return;
  }
  const bool is_default = mdl_values_equal(element, mdl_record_defaults(record, mover->from), attr);
  if (!is_default && (is_there || !(attr->flags & MDL_ATTR_DISPENSABLE))) {
    return;
  }
  if (was_there) {
    mdl_report_at(mover->context, element, mdl_field(element, attr), MDL_W_DROPPED,
                  "'%s' of <%s> is left out, as it needs MuJoCo %s", attr->name, element->tag->name,
                  mdl_show_releases(attr->releases).text);
  }
  mdl_value_assign(element, fallback, attr);
}

static void translate_element(const mdl_mover *mover, mdl_element *element) {
  const mdl_tag *tag = element->tag;
  for (size_t i = 0; i < tag->attr_count; i++) {
    const mdl_obsolete *entry = mdl_obsolete_find(tag, MDL_OBSOLETE_ATTRIBUTE, tag->attrs[i]->name);
    if (entry && entry->migration == MDL_MIGRATE_RENAME) {
      take_renamed(mover, element, entry);
    }
  }
  for (size_t i = 0; i < tag->attr_count; i++) {
    if (is_stored(tag->attrs[i])) {
      translate_row(mover, element, tag->attrs[i]);
    }
  }
}

static bool class_can_say(const mdl_mover *mover, const mdl_element *defaults,
                          const mdl_attr *attr) {
  if (!mdl_attr_exists(attr, mover->to) ||
      mdl_attr_in(attr, mover->to)->max_count < mdl_attr_in(attr, mover->from)->max_count) {
    return false;
  }
  const mdl_keyword *keyword =
      attr->type == MDL_TYPE_KEYWORD
          ? mdl_keyword_of(attr->keywords, *(const int32_t *)mdl_values_of(defaults, attr).items)
          : NULL;
  return !keyword || mdl_releases_have(keyword->releases, mover->to);
}

// Every element holds its own values, so a class can give up whatever the release's classes lack.
// The members that no class can set only pass on the defaults of the release.
static bool translate_class(const mdl_mover *mover, mdl_class *edited, const mdl_tag *tag) {
  if (!mdl_releases_have(tag->releases, mover->to)) {
    edited->defaults[tag->defaults_for] = NULL;
    return true;
  }
  const mdl_element *fallback = mdl_record_defaults(tag->record, mover->to);
  for (size_t i = 0; i < tag->record->member_count; i++) {
    const mdl_attr *member = tag->record->members[i];
    const int row = mdl_tag_row_in(tag, member->name, mover->to);
    const mdl_element *defaults = mdl_defaults_for(edited, tag);
    const bool is_kept =
        row < 0 ? mdl_values_equal(mdl_record_defaults(tag->record, mover->from), fallback, member)
                : class_can_say(mover, defaults, tag->attrs[row]);
    if (is_kept || member->type >= MDL_TYPE_NAME || mdl_values_equal(defaults, fallback, member)) {
      continue;
    }
    mdl_element *own = mdl_class_edit(mover->spec, edited, tag->id);
    if (!own) {
      return false;
    }
    mdl_value_assign(own, fallback, member);
  }
  return true;
}

bool mdl_move_dialect(mdl_mover *mover) {
  mdl_element *top = &mover->spec->root->base;
  for (mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    translate_element(mover, element);
    for (mdl_object kind = 0; mdl_is(element, MDL_TAG_DEFAULT) && kind < (mdl_object)MDL_OBJ_COUNT;
         kind++) {
      const mdl_tag *tag = mdl_class_tag(kind);
      if (tag && !translate_class(mover, (mdl_class *)element, tag)) {
        return false;
      }
    }
  }
  return true;
}
