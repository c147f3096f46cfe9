// The macros that copy. Each returns as described in assembly.h.
#ifndef MDL_LOWER_COMPOSE_MACROS_H
#define MDL_LOWER_COMPOSE_MACROS_H

#include "lower/compose/copy.h"

// Refuse a model whose macros would make too many elements or bodies, before any is expanded.
bool mdl_check_expansion(const mdl_context *context, const mdl_spec *spec);

// Append the copies to the parent of `replicate`, whose own contents are expanded. The caller
// unlinks it afterwards. `singles` counts the replicates around it that make one copy.
bool mdl_expand_replicate(mdl_assembly *self, mdl_replicate *replicate, int32_t singles);

// What an <attach> copies.
typedef struct mdl_attachment {
  mdl_assembly *child;   // may be the parent itself
  mdl_element *subtree;  // one of its bodies or frames; NULL for all that its world holds
  const char *prefix;
  const mdl_element *macro;  // for diagnostics
  const mdl_element *asset;  // the model asset that stands for `child`, or NULL
} mdl_attachment;

// Append a copy to `target`, a body or frame, along with all that it needs and that refers to it.
bool mdl_attach_copy(mdl_assembly *self, const mdl_attachment *what, mdl_element *target);

// Look up what an <attach> names. False if something is unknown, which is reported if `report`.
bool mdl_find_attachment(const mdl_assembly *self, const mdl_attach *attach, bool report,
                         mdl_attachment *what);

// Copy another model's classes, below the outermost one.
bool mdl_copy_classes(mdl_copier *self);

// Replace the stand-ins for attached classes (see read/borrowed.h) by the copies of those classes.
void mdl_settle_borrowed_classes(const mdl_assembly *self);

// Give what follows an attach without a prefix the values of the attached classes. It needs the
// model assets, and values as they are written.
bool mdl_shadow_classes(mdl_assembly *self);

// Settle the global settings on which another model differs, as the parent's `conflict` says.
void mdl_merge_globals(mdl_copier *self);

#endif
