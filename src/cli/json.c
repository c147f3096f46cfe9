// Writing JSON that is valid whatever the names and numbers are.
#include "json.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { INDENT = 2 };

static void print_string(const char *text) {
  const size_t size = mdl_format_json(text, NULL, 0) + 1;
  char *quoted = cli_allocate(NULL, size, 1);
  (void)fwrite(quoted, 1, mdl_format_json(text, quoted, size), stdout);
  free(quoted);
}

static void begin_value(cli_json *json, const char *key) {
  if (json->flat_from) {
    (void)fputs(json->has_values ? ", " : "", stdout);
  } else if (json->depth) {
    printf("%s\n%*s", json->has_values ? "," : "", INDENT * json->depth, "");
  }
  if (key) {
    print_string(key);
    (void)fputs(": ", stdout);
  }
  json->has_values = true;
}

void cli_json_open(cli_json *json, const char *key, char bracket) {
  begin_value(json, key);
  (void)putchar(bracket);
  json->depth++;
  json->has_values = false;
}

void cli_json_open_flat(cli_json *json, const char *key, char bracket) {
  cli_json_open(json, key, bracket);
  json->flat_from = json->flat_from ? json->flat_from : json->depth;
}

void cli_json_close(cli_json *json, char bracket) {
  if (!json->flat_from && json->has_values) {
    printf("\n%*s", INDENT * (json->depth - 1), "");
  }
  json->flat_from = json->flat_from == json->depth ? 0 : json->flat_from;
  json->depth--;
  json->has_values = true;
  printf("%c%s", bracket, json->depth ? "" : "\n");
}

void cli_json_text(cli_json *json, const char *key, const char *text) {
  begin_value(json, key);
  if (text) {
    print_string(text);
  } else {
    (void)fputs("null", stdout);
  }
}

void cli_json_bool(cli_json *json, const char *key, bool value) {
  begin_value(json, key);
  (void)fputs(value ? "true" : "false", stdout);
}

void cli_json_int(cli_json *json, const char *key, int64_t value) {
  begin_value(json, key);
  printf("%" PRId64, value);
}

static void write_real(cli_json *json, const char *key, double value, bool is_float) {
  if (!isfinite(value)) {
    cli_json_text(json, key, isnan(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity");
    return;
  }
  char text[MDL_REAL_TEXT_SIZE];
  (void)(is_float ? mdl_format_float(text, (float)value) : mdl_format_double(text, value));
  begin_value(json, key);
  // Parsers take -0 for an integer, which has no sign.
  (void)fputs(value == 0 && signbit(value) ? "-0.0" : text, stdout);
}

void cli_json_double(cli_json *json, const char *key, double value) {
  write_real(json, key, value, false);
}

void cli_json_float(cli_json *json, const char *key, float value) {
  write_real(json, key, (double)value, true);
}

static void write_place(cli_json *json, const mdl_place *place, mdl_position end) {
  cli_json_text(json, "path", place->path);
  cli_json_int(json, "line", place->line);
  cli_json_int(json, "column", place->column);
  cli_json_int(json, "end_line", end.line);
  cli_json_int(json, "end_column", end.column);
}

void cli_json_diags(cli_json *json, const mdl_diags *diags) {
  cli_json_open(json, "diagnostics", '[');
  for (size_t i = 0; i < mdl_diags_count(diags); i++) {
    const mdl_diag *diag = mdl_diags_get(diags, i);
    cli_json_open_flat(json, NULL, '{');
    cli_json_text(json, "severity", diag->severity == MDL_ERROR ? "error" : "warning");
    cli_json_text(json, "code", diag->code);
    write_place(json, &diag->place, mdl_diag_end(diag));
    cli_json_text(json, "message", diag->message);
    cli_json_text(json, "hint", diag->hint);
    cli_json_open(json, "notes", '[');
    for (const mdl_note *note = diag->notes; note; note = note->next) {
      cli_json_open(json, NULL, '{');
      write_place(json, &note->place, mdl_note_end(note));
      cli_json_text(json, "message", note->message);
      cli_json_close(json, '}');
    }
    cli_json_close(json, ']');
    cli_json_close(json, '}');
  }
  cli_json_close(json, ']');
}
