// Writing JSON to standard output, indented by two spaces.
//
// Each function writes one value. `key` is its name inside an object, and otherwise NULL.
#ifndef MODELC_JSON_H
#define MODELC_JSON_H

#include "cli.h"

// All zero is the start of a document.
typedef struct cli_json {
  int depth;
  int flat_from;  // the depth from which values share a line, or 0
  bool has_values;
} cli_json;

// `bracket` is '{' or '['. A flat one stays on one line with all that it holds.
void cli_json_open(cli_json *json, const char *key, char bracket);
void cli_json_open_flat(cli_json *json, const char *key, char bracket);

// `bracket` is '}' or ']'.
void cli_json_close(cli_json *json, char bracket);

// NULL gives null. A byte that is not UTF-8 gives U+FFFD.
void cli_json_text(cli_json *json, const char *key, const char *text);

void cli_json_bool(cli_json *json, const char *key, bool value);
void cli_json_int(cli_json *json, const char *key, int64_t value);

// They read back exactly. JSON has no number for "NaN", "Infinity" and "-Infinity", so those are
// strings.
void cli_json_double(cli_json *json, const char *key, double value);
void cli_json_float(cli_json *json, const char *key, float value);

// Write the member "diagnostics" of an object.
void cli_json_diags(cli_json *json, const mdl_diags *diags);

#endif
