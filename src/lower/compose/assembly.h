// One file's model while its macros are expanded.
//
// The tree is taken apart and put together again in the order of the text. So at each macro the
// assembly holds what MuJoCo has read by then, which decides what a copy takes along.
//
// Unless they say otherwise, functions return false only when memory is refused or a limit is
// passed. A mistake is reported, and sets `failed`.
#ifndef MDL_LOWER_COMPOSE_ASSEMBLY_H
#define MDL_LOWER_COMPOSE_ASSEMBLY_H

#include "lower/compose/history.h"
#include "spec/report.h"

// An element outside the tree of bodies that names others, and is copied along with them.
typedef struct mdl_referrer {
  mdl_element *element;
  size_t serial;  // rises in the order of ids
  size_t visit;   // the latest search that reached it
  bool copied;
} mdl_referrer;

typedef struct mdl_referrer_link {
  mdl_referrer *referrer;
  struct mdl_referrer_link *next;
} mdl_referrer_link;

// A name among one kind of element.
typedef struct mdl_symbol {
  const char *name;
  mdl_element *element;  // the latest to have the name
  size_t bearers;        // how many have it now
  size_t serial;         // of `element`
  size_t users;          // of a plugin instance
  mdl_referrer_link *mentions;
} mdl_symbol;

typedef MDL_VECTOR(mdl_element *) mdl_element_list;
typedef MDL_VECTOR(mdl_referrer *) mdl_referrer_list;

// The state of keyframes; see lower/keyframes.h.
typedef struct mdl_key_state {
  mdl_carried_keys carried;
  size_t sizes[MDL_KEY_FIELDS];   // of the model so far
  size_t padded[MDL_KEY_FIELDS];  // at the latest copy, which pads the file's own keys
  bool padding_due;
  const mdl_element *last_body;
  mdl_element_list loaded;  // the actuators that carry values
  // Once the file is expanded:
  const mdl_element *asset;  // through which it was last attached
  MDL_VECTOR(mdl_traced) pristine;
  bool carried_taken;
} mdl_key_state;

typedef struct mdl_assembly {
  mdl_history *history;
  const mdl_context *context;
  mdl_spec *spec;
  mdl_settings settings;  // as written
  int32_t trace;          // of an element that has nothing to remember but its file
  int32_t file;           // its place among the files of the history
  bool failed;
  bool copies_itself;  // so it needs `mentions`
  uint64_t element_count;
  uint64_t body_count;
  double flex_bytes;  // that its flexes will take in the model; copies share them until then
  size_t serial;
  mdl_names symbols[MDL_OBJ_COUNT];
  mdl_names models;           // the first model asset of each name
  mdl_names plugins;          // those that are declared
  mdl_referrer_list unbound;  // sensors that name nothing
  size_t last_replicate;      // the serial at which it ended
  // As written: its own, then those of the models that it attaches without a prefix.
  MDL_VECTOR(const mdl_class *) classes;
  mdl_key_state keys;
} mdl_assembly;

// The members of an element that name others, ending in NULL. NULL when memory is refused.
const mdl_attr *const *mdl_reference_rows(mdl_history *history, const mdl_element *element);

// The same for an element whose tag has been entered into some assembly.
static inline const mdl_attr *const *mdl_known_rows(const mdl_history *history,
                                                    const mdl_element *element) {
  return history->reference_rows[element->tag->id];
}

// Whether a copy depends on finding what the row names; it does not on materials or plugins.
static inline bool mdl_row_is_dependency(const mdl_attr *row) {
  return row->kind_offset || (row->kind != MDL_OBJ_MATERIAL && row->kind != MDL_OBJ_PLUGIN);
}

// NULL unless some element has the name now.
mdl_symbol *mdl_assembly_find(const mdl_assembly *self, mdl_object kind, const char *name);

// Count an element as part of the model, before it is linked in.
bool mdl_assembly_enter(mdl_assembly *self, mdl_element *element);

// The same with all that it holds.
bool mdl_assembly_enter_all(mdl_assembly *self, mdl_element *top);

// Undo mdl_assembly_enter.
void mdl_assembly_leave(mdl_assembly *self, const mdl_element *element);

// Whether a model can have `count` elements; if not, report it at `macro`.
bool mdl_elements_fit(const mdl_context *context, const mdl_element *macro, double count);

// Whether `more` elements keep the model within its limits; if not, report it at `macro`.
bool mdl_assembly_has_room(const mdl_assembly *self, const mdl_element *macro, double more);

// The number of elements in a tree.
size_t mdl_tree_size(const mdl_element *top);

#endif
