// Errors and warnings, as data. The library never prints.
#ifndef LIBMODEL_DIAGNOSTICS_H
#define LIBMODEL_DIAGNOSTICS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "export.h"

typedef enum mdl_severity { MDL_WARNING = 1, MDL_ERROR = 2 } mdl_severity;

// A place in a file. Lines and columns count from 1; a column is one character.
typedef struct mdl_place {
  const char *path;  // NULL when no file is at fault
  const char *text;  // the source line, or the part of a long one around the place; may be NULL
  uint32_t line;     // 0 when the file as a whole is meant
  uint32_t column;
  uint32_t mark_start;  // the bytes of `text` to underline
  uint32_t mark_length;
} mdl_place;

// A related place: an earlier definition, or the include, attach or replicate that led here.
typedef struct mdl_note {
  mdl_place place;
  const char *message;
  const struct mdl_note *next;
} mdl_note;

// Only the library makes these, so later versions may add members at the end.
typedef struct mdl_diag {
  mdl_severity severity;
  const char *code;  // stable, such as "unknown-name"
  const char *message;
  const char *hint;  // advice, or NULL
  mdl_place place;
  const mdl_note *notes;
} mdl_diag;

// A list that calls append to. It owns copies of all its text, so it outlives specs and models.
// Every function that takes one also accepts NULL, and then keeps no record. It leaves out what it
// already has, and stops at 200 of each severity, so a long-running program uses one for each job.
typedef struct mdl_diags mdl_diags;

// Make an empty list, or return NULL when out of memory. The caller frees it.
MDL_API mdl_diags *mdl_diags_new(void);

// Release a list and its diagnostics. Accepts NULL.
MDL_API void mdl_diags_free(mdl_diags *diags);

// Leave out the warnings with this code from now on. False if no warning has it.
MDL_API bool mdl_diags_ignore(mdl_diags *diags, const char *code);

MDL_API size_t mdl_diags_count(const mdl_diags *diags);

// The diagnostic at `index`, or NULL past the end. The list owns it.
MDL_API const mdl_diag *mdl_diags_get(const mdl_diags *diags, size_t index);

typedef struct mdl_position {
  uint32_t line;
  uint32_t column;
} mdl_position;

// Just past the last character of a place, which may be on a later line; zeros if it has no line.
// The argument must be a list's own, not a copy.
MDL_API mdl_position mdl_diag_end(const mdl_diag *diag);
MDL_API mdl_position mdl_note_end(const mdl_note *note);

// Render a diagnostic for a terminal: location, message, source line, caret, notes and hint.
// Like snprintf, write at most `size` bytes and return the full length.
MDL_API size_t mdl_diag_format(const mdl_diag *diag, bool color, char *buffer, size_t size);

// What a code means, in a sentence or two; NULL for an unknown code. The text is static.
MDL_API const char *mdl_diag_explain(const char *code);

// The code at `index` among all that there are, or NULL past the last. The text is static.
MDL_API const char *mdl_diag_code(size_t index);

#endif
