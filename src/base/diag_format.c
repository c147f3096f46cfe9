// A diagnostic as text for a terminal.
#include <inttypes.h>
#include <stdio.h>

#include "base/text.h"
#include "libmodel/diagnostics.h"

static const char bold[] = "\033[1m";
static const char red[] = "\033[1;31m";
static const char green[] = "\033[1;32m";
static const char magenta[] = "\033[1;35m";
static const char cyan[] = "\033[1;36m";
static const char plain[] = "\033[0m";

// Counts all that is written, and stores what fits.
typedef struct sink {
  char *buffer;
  size_t size;
  size_t length;
  bool color;
} sink;

static void put_char(sink *out, char character) {
  if (out->length < out->size) {
    out->buffer[out->length] = character;
  }
  out->length++;
}

static void put(sink *out, const char *text) {
  for (; *text; text++) {
    put_char(out, *text);
  }
}

static void set_style(sink *out, const char *style) {
  if (out->color) {
    put(out, style);
  }
}

static void put_label(sink *out, const char *style, const char *label) {
  set_style(out, style);
  put(out, label);
  set_style(out, plain);
  put_char(out, ' ');
}

static void put_location(sink *out, const mdl_place *place) {
  if (!place->path) {
    return;
  }
  set_style(out, bold);
  // The list escapes all other text, but keeps the path as the file system knows it.
  const size_t room = out->length < out->size ? out->size - out->length : 0;
  out->length += mdl_escape(place->path, room ? out->buffer + out->length : NULL, room);
  char numbers[sizeof ":4294967295:4294967295:"] = ":";
  if (place->line) {
    (void)snprintf(numbers, sizeof numbers, ":%" PRIu32 ":%" PRIu32 ":", place->line,
                   place->column);
  }
  put_label(out, "", numbers);
}

// The cells that the character at `*at` takes, moving past it.
static size_t take_cells(const char *text, size_t end, size_t *at) {
  uint32_t character = 0;
  const size_t length = mdl_utf8_decode(text + *at, end - *at, &character);
  *at += length ? length : 1;
  return mdl_character_width(character);
}

static void put_excerpt(sink *out, const mdl_place *place) {
  if (!place->text) {
    return;
  }
  put(out, place->text);
  put_char(out, '\n');
  size_t at = 0;
  while (at < place->mark_start) {
    // A tab under a tab lines up, wherever the terminal has its stops.
    const char blank = place->text[at] == '\t' ? '\t' : ' ';
    for (size_t cells = take_cells(place->text, place->mark_start, &at); cells > 0; cells--) {
      put_char(out, blank);
    }
  }
  const size_t end = (size_t)place->mark_start + place->mark_length;
  size_t marked = 0;
  while (at < end) {
    marked += take_cells(place->text, end, &at);
  }
  set_style(out, green);
  put_char(out, '^');
  for (size_t i = 1; i < marked; i++) {
    put_char(out, '~');
  }
  set_style(out, plain);
  put_char(out, '\n');
}

size_t mdl_diag_format(const mdl_diag *diag, bool color, char *buffer, size_t size) {
  sink out = {.buffer = buffer, .size = size, .color = color};
  const bool error = diag->severity == MDL_ERROR;
  put_location(&out, &diag->place);
  put_label(&out, error ? red : magenta, error ? "error:" : "warning:");
  put_label(&out, bold, diag->message);
  put_char(&out, '[');
  put(&out, diag->code);
  put(&out, "]\n");
  put_excerpt(&out, &diag->place);
  for (const mdl_note *note = diag->notes; note; note = note->next) {
    put_location(&out, &note->place);
    put_label(&out, cyan, "note:");
    put(&out, note->message);
    put_char(&out, '\n');
    put_excerpt(&out, &note->place);
  }
  if (diag->hint) {
    put_label(&out, cyan, "help:");
    put(&out, diag->hint);
    put_char(&out, '\n');
  }
  if (size) {
    buffer[out.length < size ? out.length : size - 1] = '\0';
  }
  return out.length;
}
