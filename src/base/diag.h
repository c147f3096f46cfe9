// Reporting errors and warnings. Messages are lower case, without a full stop.
#ifndef MDL_BASE_DIAG_H
#define MDL_BASE_DIAG_H

#include <stdbool.h>
#include <stddef.h>

#include "base/arena.h"
#include "base/heap.h"
#include "base/source.h"
#include "libmodel/diagnostics.h"

typedef enum mdl_code {
#define CODE(enumerator, severity, name, explanation) enumerator,
#include "base/codes.def"
#undef CODE
  MDL_CODE_COUNT
} mdl_code;

// Record a diagnostic with the severity of its code, and a note for each origin of its source.
// A repeat of an earlier message at the same text, as from the copies of a macro, is counted but
// not listed again. Always returns false, so that a check can end in `return mdl_report(...)`.
// A list belongs to one thread at a time.
__attribute__((format(printf, 4, 5))) bool mdl_report(mdl_diags *diags, mdl_code code, mdl_loc loc,
                                                      const char *format, ...);

// Add advice, or a related place, to the latest report.
__attribute__((format(printf, 2, 3))) void mdl_hint(mdl_diags *diags, const char *format, ...);
__attribute__((format(printf, 3, 4))) void mdl_note_at(mdl_diags *diags, mdl_loc loc,
                                                       const char *format, ...);

// Errors reported so far, listed or not. Compare two counts to see whether a step failed.
size_t mdl_diags_errors(const mdl_diags *diags);

// Whether the list has stopped listing; costly advice can then be skipped.
bool mdl_diags_full(const mdl_diags *diags);

// Whether to search for a hint to the latest report, at a cost in units of a few instructions. Not
// for a report that was not listed, nor once the searches for this list have had their share.
bool mdl_diags_grant_search(mdl_diags *diags, uint64_t cost);

// For advice that is worked out later. If the latest report is listed and has this code, details
// can be built in the arena that is returned, and attached to it; otherwise the result is NULL.
mdl_arena *mdl_diags_arena_for(mdl_diags *diags, mdl_code code);
void mdl_diags_attach(mdl_diags *diags, void *details);

// Take the details from the first report that has some, and make it the latest; NULL if none has.
void *mdl_diags_resume(mdl_diags *diags);

// Move every diagnostic of `from` to the end of `diags`, leaving `from` empty.
void mdl_diags_take(mdl_diags *diags, mdl_diags *from);

// Whether `other` has the same diagnostic as the one at `index`.
bool mdl_diags_share(const mdl_diags *diags, size_t index, const mdl_diags *other);

// Add a note without a place to the diagnostic at `index`.
void mdl_diags_annotate(mdl_diags *diags, size_t index, const char *message);

// Take the warnings with this code off the list.
void mdl_diags_forget(mdl_diags *diags, mdl_code code);

// Report the heap's fault, if it has one, without allocating. True when it has none.
bool mdl_diags_check_heap(mdl_diags *diags, const mdl_heap *heap);

// The system's words for an errno value, for messages: `mdl_show_errno(errno).text`.
enum { MDL_ERRNO_TEXT_SIZE = 96 };
typedef struct mdl_errno_text {
  char text[MDL_ERRNO_TEXT_SIZE];
} mdl_errno_text;

mdl_errno_text mdl_show_errno(int error);

#endif
