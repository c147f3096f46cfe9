// Diagnostics in the formats with which a code host annotates a change.
#ifndef MODELC_ANNOTATIONS_H
#define MODELC_ANNOTATIONS_H

#include "json.h"

// `model` is the file to blame for a diagnostic that has none.

// SARIF 2.1.0: one run, with a result for each call between the first and the last.
void cli_sarif_begin(cli_json *json);
void cli_sarif_result(cli_json *json, const char *model, const mdl_diag *diag);
void cli_sarif_end(cli_json *json);

// A workflow command of GitHub Actions, on standard output.
void cli_print_annotation(const char *model, const mdl_diag *diag);

#endif
