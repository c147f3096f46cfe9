// Laying out a source file afresh, without changing what it says.
#ifndef LIBMODEL_FORMAT_H
#define LIBMODEL_FORMAT_H

#include <stddef.h>

#include "bytes.h"
#include "diagnostics.h"
#include "export.h"
#include "options.h"

// Format an MJCF model, a fragment for <include>, or a URDF. Comments, includes, macros, the order
// of elements and the spelling of numbers stay; MJCF's attributes are put in the schema's order.
// Lines are wrapped at `width` characters, or 120 if it is 0. Formatting the result changes
// nothing. No file is opened: `path` only labels diagnostics.
//
// The caller frees the result. If the text is not XML, or XML of another kind, return NULL and
// record why. `options` and `diags` may be NULL.
MDL_API mdl_bytes *mdl_format(const void *data, size_t size, const char *path, size_t width,
                              const mdl_options *options, mdl_diags *diags);

enum { MDL_REAL_TEXT_SIZE = 32 };

// Write a number as canonical XML has it: in the fewest digits that read back to the same bits,
// whatever the locale. Return the length of the text, which is terminated.
MDL_API size_t mdl_format_double(char text[MDL_REAL_TEXT_SIZE], double value);
MDL_API size_t mdl_format_float(char text[MDL_REAL_TEXT_SIZE], float value);

#endif
