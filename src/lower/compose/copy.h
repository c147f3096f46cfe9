// Copying elements under new names, within one model or from another.
#ifndef MDL_LOWER_COMPOSE_COPY_H
#define MDL_LOWER_COMPOSE_COPY_H

#include "base/buffer.h"
#include "lower/compose/assembly.h"

enum { MDL_RELOCATIONS = 64 };

// A plugin instance that a copy uses.
typedef struct mdl_wanted_instance {
  const mdl_symbol *original;
  const char *name;
  mdl_object user;
} mdl_wanted_instance;

typedef struct mdl_copier {
  mdl_assembly *into;
  mdl_assembly *from;
  const mdl_element *macro;  // the attach or replicate
  const char *prefix;
  const char *suffix;
  mdl_class **classes;  // copies of another model's, by their `index`
  MDL_VECTOR(mdl_wanted_instance) instances;
  mdl_buffer scratch;
  // Those of `from`, as listed when its keys had these sizes.
  struct {
    mdl_arena arena;
    mdl_element_list list;
    size_t sizes[MDL_KEY_FIELDS];
  } holders;
  struct {
    const mdl_source *original;
    const mdl_source *copy;
  } relocations[MDL_RELOCATIONS];
} mdl_copier;

// It has no prefix or suffix yet.
void mdl_copier_start(mdl_copier *self, mdl_assembly *into, mdl_assembly *from,
                      const mdl_element *macro);
void mdl_copier_finish(mdl_copier *self);

static inline bool mdl_is_foreign(const mdl_copier *self) { return self->from != self->into; }

// `loc`, with the macro added to its origins, so that a diagnostic says which copy it is about.
mdl_loc mdl_copied_loc(mdl_copier *self, mdl_loc loc);

// In the spec's arena; NULL when memory is refused. The caller counts its bytes.
const char *mdl_copied_name(const mdl_copier *self, const char *name);

// What the model has under the new form of `name`, or NULL.
const mdl_symbol *mdl_find_copied(mdl_copier *self, mdl_object kind, const char *name);

// Make a fresh duplicate of one element into the macro's copy of it. Its references get new names,
// apart from those that it cannot exist without, if `keep_dependencies`.
bool mdl_adapt_copy(mdl_copier *self, mdl_element *copy, bool keep_dependencies);

// Copy an asset or custom datum, and append it to `section`. NULL when memory is refused.
mdl_element *mdl_copy_plain(mdl_copier *self, const mdl_element *original, mdl_element *section);

// Copy a body, or as a frame what a frame, replicate or world holds, and append it to `parent`.
// NULL when memory is refused.
mdl_element *mdl_copy_subtree(mdl_copier *self, mdl_element *original, bool as_frame,
                              mdl_element *parent);

// Copy the plugin instances that the copies since the last call use.
bool mdl_copy_instances(mdl_copier *self);

// Whether `element` names the world, and its copy does so too.
bool mdl_names_world(const mdl_copier *self, const mdl_element *element, mdl_object kind,
                     const char *name);

#endif
