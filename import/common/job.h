// What every step of one run needs: memory, options, diagnostics, and the way to files.
#ifndef IMPORT_COMMON_JOB_H
#define IMPORT_COMMON_JOB_H

#include <libmodel.h>

#include "common/text.h"

// A macro call or an include that is under way.
typedef struct call {
  const mdl_node *at;
  const char *macro;  // NULL for an include
  const struct call *outer;
} call;

// Where something was written, and the calls that led there. All zero is nowhere.
typedef struct place {
  const mdl_node *node;
  const char *attribute;  // or NULL
  const call *calls;
} place;

// Set the first four members, and zero the rest.
typedef struct job {
  arena *memory;
  const mdl_options *options;
  mdl_diags *diags;
  const char *path;  // of the file that the user named
  mdl_packages *packages;
  mdl_packages *neighbours;
} job;

// Record a diagnostic with the chain of calls. `code` is one that `modelc explain` lists. Always
// false, so that a check can end in `return report(...)`.
__attribute__((format(printf, 4, 5))) bool report(const job *work, const char *code, place at,
                                                  const char *pattern, ...);

bool has_errors(const job *work);

// The contents of a file that is asked for `at`; they last as long as `memory`. NULL after a
// report.
const mdl_bytes *load_file(const job *work, arena *memory, place at, const char *role,
                           const char *path);

// The same without a report.
const mdl_bytes *try_file(const job *work, arena *memory, const char *path);

// The nearest folder above the user's file that has a package.xml, or NULL.
const char *own_package(const job *work);

// The path for a URDF's address, as mdl_packages_locate gives it. Failing that, the packages beside
// the user's are tried, and then the folders above the user's file, whatever their names.
const char *locate(job *work, const char *address);

// Advise on how to make a package found.
void hint_package(const job *work, const char *name);

#endif
