// Suggestions for a misspelt name.
#ifndef MDL_BASE_SPELLING_H
#define MDL_BASE_SPELLING_H

#include <stddef.h>

#include "base/diag.h"
#include "base/names.h"

// Finds the candidate closest to a misspelt word; start from `(mdl_spelling){.word = word}`.
typedef struct mdl_spelling {
  const char *word;
  const char *best;  // NULL until a candidate is close enough to suggest
  size_t distance;
} mdl_spelling;

void mdl_spelling_offer(mdl_spelling *spelling, const char *candidate);

// The name in the table closest to `word`, or NULL if none is close.
const char *mdl_names_nearest(const mdl_names *names, const char *word);

// The same as a hint to the latest report; also NULL if the list does not grant the search.
const char *mdl_suggest_name(mdl_diags *diags, const mdl_names *names, const char *word);

#endif
