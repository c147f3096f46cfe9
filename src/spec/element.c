// Making, linking and walking elements.
#include "spec/element.h"

#include <string.h>

#include "mjcf_records.h"

const mdl_element *mdl_defaults_for(const mdl_class *default_class, const mdl_tag *tag) {
  const mdl_object kind = tag->defaults_for ? tag->defaults_for : tag->kind;
  const mdl_element *defaults = default_class ? default_class->defaults[kind] : NULL;
  return defaults ? defaults : tag->record->defaults;
}

const mdl_element *mdl_element_defaults(const mdl_element *element) {
  const mdl_tag *tag = element->tag;
  return tag->classed ? mdl_defaults_for(element->default_class, tag) : tag->record->defaults;
}

static void set_slot(mdl_element *parent, const mdl_child_rule *rule, mdl_element *part) {
  memcpy((char *)parent + rule->slot, &part, sizeof(mdl_element *));
}

mdl_element *mdl_element_new(mdl_arena *arena, mdl_tag_id tag_id, const mdl_class *default_class,
                             mdl_loc loc) {
  const mdl_tag *tag = &mdl_tags[tag_id];
  const mdl_element *defaults = tag->classed || tag->defaults_for
                                    ? mdl_defaults_for(default_class, tag)
                                    : tag->record->defaults;
  mdl_element *element = mdl_arena_copy(arena, defaults, 1, tag->record->size);
  if (!element) {
    return NULL;
  }
  *element = (mdl_element){.tag = tag,
                           .loc = loc,
                           .default_class = default_class,
                           .written_as = defaults->written_as,
                           .broken = defaults->broken};
  for (size_t i = 0; i < tag->preset_count; i++) {
    memcpy((char *)element + tag->presets[i].offset, &tag->presets[i].value, sizeof(int32_t));
  }
  for (size_t i = 0; tag->has_parts && i < tag->child_count; i++) {
    const mdl_child_rule *rule = &tag->children[i];
    if (rule->slot) {
      mdl_element *part = mdl_element_new(arena, rule->tag->id, NULL, loc);
      if (!part) {
        return NULL;
      }
      set_slot(element, rule, part);
      mdl_element_append(element, part);
    }
  }
  return element;
}

mdl_element *mdl_element_clone(mdl_arena *arena, const mdl_element *element) {
  mdl_element *clone = mdl_arena_copy(arena, element, 1, element->tag->record->size);
  if (clone) {
    clone->parent = NULL;
    clone->first_child = NULL;
    clone->last_child = NULL;
    clone->next = NULL;
  }
  return clone;
}

static void append_copy(mdl_element *parent, mdl_element *child) {
  const mdl_child_rule *rule =
      parent->tag->has_parts ? mdl_tag_child(parent->tag, child->tag->name) : NULL;
  if (rule && rule->slot) {
    set_slot(parent, rule, child);
  }
  mdl_element_append(parent, child);
}

mdl_element *mdl_element_copy(mdl_arena *arena, const mdl_element *element) {
  mdl_element *top = mdl_element_clone(arena, element);
  const mdl_element *original = element;
  for (mdl_element *copy = top; copy;) {
    mdl_element *parent = copy;
    const mdl_element *next = original->first_child;
    for (; !next && parent->parent; original = original->parent) {
      next = original->next;
      parent = parent->parent;
    }
    if (!next) {
      return top;
    }
    original = next;
    copy = mdl_element_clone(arena, next);
    if (copy) {
      append_copy(parent, copy);
    }
  }
  return NULL;
}

void mdl_element_append(mdl_element *parent, mdl_element *child) {
  child->parent = parent;
  child->next = NULL;
  *(parent->last_child ? &parent->last_child->next : &parent->first_child) = child;
  parent->last_child = child;
}

mdl_element *mdl_element_take_children(mdl_element *parent) {
  mdl_element *first = parent->first_child;
  parent->first_child = NULL;
  parent->last_child = NULL;
  return first;
}

mdl_element *mdl_element_skip(const mdl_element *element, const mdl_element *top) {
  while (element != top && !element->next) {
    element = element->parent;
  }
  return element == top ? NULL : element->next;
}

mdl_element *mdl_element_next(const mdl_element *element, const mdl_element *top) {
  return element->first_child ? element->first_child : mdl_element_skip(element, top);
}

mdl_element *mdl_seek_tag(mdl_element *element, mdl_tag_id tag) {
  while (element && !mdl_is(element, tag)) {
    element = element->next;
  }
  return element;
}

mdl_element *mdl_seek_kind(mdl_element *element, mdl_object kind) {
  while (element && element->tag->kind != kind) {
    element = element->next;
  }
  return element;
}

const mdl_attr *mdl_element_row(const mdl_element *element, const void *field) {
  const mdl_record *record = element->tag->record;
  for (size_t i = 0; i < record->member_count; i++) {
    if ((const char *)element + record->members[i]->offset == field) {
      return record->members[i];
    }
  }
  return NULL;
}

bool mdl_given(const mdl_element *element, const void *field) {
  const mdl_attr *attr = mdl_element_row(element, field);
  return attr && mdl_row_given(element, attr);
}

mdl_object mdl_reference_kind(const mdl_element *element, const mdl_attr *attr) {
  mdl_object kind = attr->kind;
  if (attr->kind_offset) {
    memcpy(&kind, (const char *)element + attr->kind_offset, sizeof kind);
  }
  return kind;
}

mdl_target mdl_element_target(const mdl_element *element, mdl_attr_flag role) {
  const mdl_tag *tag = element->tag;
  for (size_t i = tag->attr_count; i-- > 0;) {
    const mdl_attr *attr = tag->attrs[i];
    const char *const *name = (const void *)((const char *)element + attr->offset);
    if (attr->flags & role && *name) {
      return (mdl_target){attr, name, mdl_reference_kind(element, attr)};
    }
  }
  return (mdl_target){0};
}
