// The nodes of a spec. Every record starts with an mdl_element named `base`.
//
// Strings, lists and boxed values are immutable and may be shared between elements: to change one,
// point the member at a new one.
#ifndef MDL_SPEC_ELEMENT_H
#define MDL_SPEC_ELEMENT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/source.h"
#include "spec/schema.h"

#define MDL_LIST(type) \
  struct {             \
    type const *items; \
    size_t count;      \
  }

typedef MDL_LIST(double) mdl_reals;
typedef MDL_LIST(float) mdl_floats;
typedef MDL_LIST(int32_t) mdl_ints;
typedef MDL_LIST(const char *) mdl_texts;

struct mdl_element {
  const mdl_tag *tag;
  mdl_element *parent;
  mdl_element *first_child;  // parts come first
  mdl_element *last_child;
  mdl_element *next;
  mdl_loc loc;
  const char *name;
  // The class that filled it in or, for a body, frame or replicate, the one that it passes on.
  const struct mdl_class *default_class;
  uint64_t given;       // a bit for each member that the file set on this very element
  int32_t index;        // among its kind, once the spec is indexed
  uint16_t written_as;  // the mdl_tag_id of the shortcut that became this actuator or default
  bool broken;          // an error was reported here, so more would only be echoes
};

// A new element with its parts, outside any tree. A classed tag starts from the defaults of
// `default_class`, which it then needs. NULL when memory is refused.
mdl_element *mdl_element_new(mdl_arena *arena, mdl_tag_id tag,
                             const struct mdl_class *default_class, mdl_loc loc);

// A copy outside any tree, without children; its part pointers are the original's.
mdl_element *mdl_element_clone(mdl_arena *arena, const mdl_element *element);

// A copy with all its descendants, outside any tree.
mdl_element *mdl_element_copy(mdl_arena *arena, const mdl_element *element);

void mdl_element_append(mdl_element *parent, mdl_element *child);

// Empty the list of children and return its first, to be walked and appended anew. Read `next`
// before appending. This is how children are removed, replaced or reordered in linear time.
mdl_element *mdl_element_take_children(mdl_element *parent);

// The next element of the tree under `top`, parents first; NULL at the end.
mdl_element *mdl_element_next(const mdl_element *element, const mdl_element *top);

// The same, skipping what `element` holds.
mdl_element *mdl_element_skip(const mdl_element *element, const mdl_element *top);

// `element` or the first of its later siblings that has the tag, or the kind; NULL if none has.
mdl_element *mdl_seek_tag(mdl_element *element, mdl_tag_id tag);
mdl_element *mdl_seek_kind(mdl_element *element, mdl_object kind);

static inline bool mdl_is(const mdl_element *element, mdl_tag_id tag) {
  return element->tag == &mdl_tags[tag];
}

// Declare `type *child` and visit each child of `parent`, an mdl_element, that has the tag.
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses
#define MDL_EACH_CHILD(type, child, parent, tag)                                          \
  for (type *child = (type *)mdl_seek_tag((parent)->first_child, (tag)); (child) != NULL; \
       (child) = (type *)mdl_seek_tag((child)->base.next, (tag)))
// NOLINTEND(bugprone-macro-parentheses)

// The element whose members an absent attribute stands for: its class's defaults, or the schema's.
const mdl_element *mdl_element_defaults(const mdl_element *element);

// The defaults that a class gives to elements stored like `tag`, which is classed or in a class.
const mdl_element *mdl_defaults_for(const struct mdl_class *default_class, const mdl_tag *tag);

// The row of the member at `field`, an address inside the element; NULL if there is none.
const mdl_attr *mdl_element_row(const mdl_element *element, const void *field);

// Whether the file set that member on this very element.
bool mdl_given(const mdl_element *element, const void *field);

static inline bool mdl_row_given(const mdl_element *element, const mdl_attr *attr) {
  return element->given >> attr->member & 1;
}

// What an element names: its object, or its other object.
typedef struct mdl_target {
  const mdl_attr *attr;  // NULL if it names none
  const char *const *name;
  mdl_object kind;
} mdl_target;

// `role` is MDL_ATTR_FIRST or MDL_ATTR_SECOND. Of several attributes that are set, the last wins.
mdl_target mdl_element_target(const mdl_element *element, mdl_attr_flag role);

// The kind of element that a reference row of `element` names.
mdl_object mdl_reference_kind(const mdl_element *element, const mdl_attr *attr);

#endif
