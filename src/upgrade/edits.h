// Changes to the text of XML files that leave all else as it is written.
//
// An `element` is the location of a start tag. A refused allocation shows in the heap's fault.
#ifndef MDL_UPGRADE_EDITS_H
#define MDL_UPGRADE_EDITS_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "base/context.h"

typedef struct mdl_splice {
  mdl_loc span;  // empty for an insertion
  const char *text;
} mdl_splice;

typedef struct mdl_splices {
  mdl_arena *arena;
  MDL_VECTOR(mdl_splice) list;
} mdl_splices;

// `value` needs no escaping.
void mdl_splice_set(mdl_splices *splices, mdl_loc element, const char *name, const char *value);
void mdl_splice_unset(mdl_splices *splices, mdl_loc element, const char *name);

// Put `text` in the place of the attribute's name, or of all of it.
void mdl_splice_rename(mdl_splices *splices, mdl_loc element, const char *name, const char *text);
void mdl_splice_replace(mdl_splices *splices, mdl_loc element, const char *name, const char *text);

void mdl_splice_retag(mdl_splices *splices, mdl_loc element, const char *name);
void mdl_splice_delete(mdl_splices *splices, mdl_loc element);

// Give the element a new first child, on a line of its own if the present one is.
void mdl_splice_prepend(mdl_splices *splices, mdl_loc element, const char *text);

// Add a line at the end of a file.
void mdl_splice_append(mdl_splices *splices, const mdl_source *source, const char *line);

// Append the text of `source` with its splices made. They are `count` in all, and sorted by place.
void mdl_splices_apply(const mdl_source *source, const mdl_splice *splices, size_t count,
                       mdl_buffer *out);

#endif
