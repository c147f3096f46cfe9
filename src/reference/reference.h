// The grammar of MJCF written out for editors and for people, from the generated tables.
#ifndef MDL_REFERENCE_REFERENCE_H
#define MDL_REFERENCE_REFERENCE_H

#include <stdbool.h>

#include "base/arena.h"
#include "base/buffer.h"
#include "spec/element.h"

// Every tag, nearest to the root first.
typedef struct mdl_outline {
  mdl_release release;  // that is described
  const mdl_tag *tags[MDL_TAG_COUNT];
  size_t count;
  // By id: the tag's name, after its parent's where several tags have it, as in `equality.joint`.
  // A section's title is its name.
  const char *titles[MDL_TAG_COUNT];
} mdl_outline;

// False when memory is refused.
bool mdl_outline_init(mdl_outline *outline, mdl_arena *arena, mdl_release release);

// Put the built-in default into `text`, which is emptied first. False if there is none.
bool mdl_default_text(mdl_buffer *text, const mdl_tag *tag, const mdl_attr *attr,
                      mdl_release release);

// Append a whole document: an XSD of that release alone, or a reference of all with its defaults.
// A failure is the fault of the buffer's heap.
void mdl_write_xsd(mdl_buffer *out, const mdl_outline *outline);
void mdl_write_markdown(mdl_buffer *out, const mdl_outline *outline);
void mdl_write_releases(mdl_buffer *out, const mdl_outline *outline);

#endif
