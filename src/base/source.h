// Where things were written. Lines and columns are worked out only when a diagnostic needs them.
#ifndef MDL_BASE_SOURCE_H
#define MDL_BASE_SOURCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"
#include "libmodel/diagnostics.h"

typedef struct mdl_source mdl_source;

// A run of a source's text. An element's covers `<name`. All zero is nowhere; zero `length` means
// the file as a whole.
typedef struct mdl_loc {
  const mdl_source *source;
  uint32_t offset;
  uint32_t length;
} mdl_loc;

// One use of a file. A macro that copies elements gives them a copy of this with its own `origin`.
struct mdl_source {
  const char *path;  // as shown to the user
  const char *text;  // UTF-8, as written; may be NULL
  size_t size;
  bool garbled;             // the encoding that it declares could not be read; `text` is a guess
  mdl_loc origin;           // the element that brought this text in; nowhere for the model's file
  const char *origin_note;  // such as "included from here"
  _Atomic uint64_t *checkpoints;  // positions found so far, shared by copies; may be NULL
  bool is_urdf;
  struct mdl_search_folders *folders;  // of the model that it is part of; may be NULL
};

// Of two wordings, the one that suits the format of the file at `loc`.
static inline const char *mdl_wording(mdl_loc loc, const char *mjcf, const char *urdf) {
  return loc.source && loc.source->is_urdf ? urdf : mjcf;
}

// Give a source its text, which it borrows. With this, rather than by assignment, any number of
// diagnostics from any threads cost one pass over the text in all.
bool mdl_source_set_text(mdl_source *source, mdl_arena *arena, const char *text, size_t size);

// Just past its last character; zeros where its place has no line.
mdl_position mdl_loc_end(mdl_loc loc);

// Fill `place` for `loc`, with copies in `arena`. False when memory is refused.
bool mdl_loc_place(mdl_loc loc, mdl_arena *arena, mdl_place *place);

#endif
