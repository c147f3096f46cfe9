// Shared by the examples: print what the library recorded, and free the list.
#ifndef EXAMPLES_REPORT_H
#define EXAMPLES_REPORT_H

#include <libmodel.h>
#include <stdio.h>

static inline void report(mdl_diags *diags) {
  for (size_t i = 0; i < mdl_diags_count(diags); i++) {
    char text[BUFSIZ];
    mdl_diag_format(mdl_diags_get(diags, i), false, text, sizeof text);
    (void)fputs(text, stderr);
  }
  mdl_diags_free(diags);
}

#endif
