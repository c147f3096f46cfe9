// SARIF, and the workflow commands of GitHub Actions.
#include "annotations.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *level_of(const mdl_diag *diag) {
  return diag->severity == MDL_ERROR ? "error" : "warning";
}

// With %XX for each byte that `is_plain` refuses. The caller frees the result.
static char *percent_encode(const char *text, bool (*is_plain)(unsigned char)) {
  char *encoded = cli_allocate(NULL, strlen(text) + 1, sizeof "%XX");
  char *end = encoded;
  for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
    end += snprintf(end, sizeof "%XX", is_plain(*at) ? "%c" : "%%%02X", *at);
  }
  *end = '\0';
  return encoded;
}

static bool is_plain_in_uri(unsigned char byte) {
  return (byte < 0x80 && isalnum(byte)) || strchr("/-._~", byte);
}

// In SARIF's text, braces mark a placeholder and brackets a link.
static void write_message(cli_json *json, const char *key, const char *text) {
  char *escaped = cli_allocate(NULL, strlen(text) + 1, 2);
  char *end = escaped;
  for (const char *at = text; *at; *end++ = *at++) {
    if (strchr("{}[]", *at)) {
      *end++ = (char)(strchr("{}", *at) ? *at : '\\');
    }
  }
  *end = '\0';
  cli_json_open_flat(json, key, '{');
  cli_json_text(json, "text", escaped);
  cli_json_close(json, '}');
  free(escaped);
}

static void write_location(cli_json *json, const char *path, const mdl_place *place,
                           mdl_position end) {
  char *encoded = percent_encode(path, is_plain_in_uri);
  char *uri = cli_format("%s%s", path[0] == '/' ? "file://" : "", encoded);
  cli_json_open_flat(json, "physicalLocation", '{');
  cli_json_open(json, "artifactLocation", '{');
  cli_json_text(json, "uri", uri);
  cli_json_close(json, '}');
  if (place->line) {
    cli_json_open(json, "region", '{');
    cli_json_int(json, "startLine", place->line);
    cli_json_int(json, "startColumn", place->column);
    cli_json_int(json, "endLine", end.line);
    cli_json_int(json, "endColumn", end.column);
    cli_json_close(json, '}');
  }
  cli_json_close(json, '}');
  free(uri);
  free(encoded);
}

void cli_sarif_begin(cli_json *json) {
  cli_json_open(json, NULL, '{');
  cli_json_text(json, "version", "2.1.0");
  cli_json_open(json, "runs", '[');
  cli_json_open(json, NULL, '{');
  cli_json_open(json, "tool", '{');
  cli_json_open(json, "driver", '{');
  cli_json_text(json, "name", "modelc");
  cli_json_text(json, "version", mdl_version());
  cli_json_open(json, "rules", '[');
  for (size_t i = 0; mdl_diag_code(i); i++) {
    cli_json_open_flat(json, NULL, '{');
    cli_json_text(json, "id", mdl_diag_code(i));
    write_message(json, "fullDescription", mdl_diag_explain(mdl_diag_code(i)));
    cli_json_close(json, '}');
  }
  cli_json_close(json, ']');
  cli_json_close(json, '}');
  cli_json_close(json, '}');
  cli_json_text(json, "columnKind", "unicodeCodePoints");
  cli_json_open(json, "results", '[');
}

static void write_notes(cli_json *json, const mdl_note *notes) {
  int64_t id = 0;  // the schema wants no two alike
  cli_json_open(json, "relatedLocations", '[');
  for (const mdl_note *note = notes; note; note = note->next) {
    cli_json_open_flat(json, NULL, '{');
    cli_json_int(json, "id", id++);
    write_message(json, "message", note->message);
    if (note->place.path) {
      write_location(json, note->place.path, &note->place, mdl_note_end(note));
    }
    cli_json_close(json, '}');
  }
  cli_json_close(json, ']');
}

// The caller frees the result.
static char *message_with_hint(const mdl_diag *diag) {
  return cli_format("%s%s%s", diag->message, diag->hint ? "\nhelp: " : "",
                    diag->hint ? diag->hint : "");
}

void cli_sarif_result(cli_json *json, const char *model, const mdl_diag *diag) {
  char *message = message_with_hint(diag);
  cli_json_open(json, NULL, '{');
  cli_json_text(json, "ruleId", diag->code);
  cli_json_text(json, "level", level_of(diag));
  write_message(json, "message", message);
  cli_json_open_flat(json, "locations", '[');
  cli_json_open(json, NULL, '{');
  write_location(json, diag->place.path ? diag->place.path : model, &diag->place,
                 mdl_diag_end(diag));
  cli_json_close(json, '}');
  cli_json_close(json, ']');
  if (diag->notes) {
    write_notes(json, diag->notes);
  }
  cli_json_close(json, '}');
  free(message);
}

void cli_sarif_end(cli_json *json) {
  cli_json_close(json, ']');
  cli_json_close(json, '}');
  cli_json_close(json, ']');
  cli_json_close(json, '}');
}

static bool is_plain_in_command(unsigned char byte) { return byte >= ' ' && byte != '%'; }

static bool is_plain_in_property(unsigned char byte) {
  return is_plain_in_command(byte) && byte != ':' && byte != ',';
}

static void print_encoded(const char *text, bool (*is_plain)(unsigned char)) {
  char *encoded = percent_encode(text, is_plain);
  cli_print_text(stdout, encoded);
  free(encoded);
}

// GitHub takes columns only within one line, and counts the last one in.
void cli_print_annotation(const char *model, const mdl_diag *diag) {
  const mdl_place *place = &diag->place;
  const mdl_position end = mdl_diag_end(diag);
  printf("::%s file=", level_of(diag));
  print_encoded(place->path ? place->path : model, is_plain_in_property);
  if (place->line) {
    printf(",line=%u,endLine=%u", (unsigned)place->line, (unsigned)end.line);
  }
  if (place->line == end.line && place->column < end.column) {
    printf(",col=%u,endColumn=%u", (unsigned)place->column, (unsigned)end.column - 1);
  }
  printf(",title=%s::", diag->code);
  char *message = message_with_hint(diag);
  print_encoded(message, is_plain_in_command);
  free(message);
  for (const mdl_note *note = diag->notes; note; note = note->next) {
    char *line = note->place.path ? cli_format("\n%s:%u: %s", note->place.path,
                                               (unsigned)note->place.line, note->message)
                                  : cli_format("\n%s", note->message);
    print_encoded(line, is_plain_in_command);
    free(line);
  }
  (void)putchar('\n');
}
