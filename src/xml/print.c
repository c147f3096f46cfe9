// Printing canonical XML.
#include "xml/print.h"

#include <string.h>

#include "base/number.h"

enum {
  INDENT = 2,
  BATCH = 256,  // numbers printed for each request of room
};

typedef struct element {
  const char *name;
  size_t name_length;
  size_t
      undo_size;  // of the output before this element, and before the `>` that it gave its parent
  size_t bare_size;  // of the output just after its name
  bool is_first_child;
  bool has_children;
} element;

static size_t depth(const mdl_xml_printer *printer) { return printer->open.size / sizeof(element); }

static element *innermost(const mdl_xml_printer *printer) {
  return depth(printer) ? (element *)(void *)printer->open.data + depth(printer) - 1 : NULL;
}

static char *put(char *at, const char *text, size_t length) {
  memcpy(at, text, length);
  return at + length;
}

// Indent a line for `level`, and return room for `size` more bytes on it, or NULL.
static char *begin_line(mdl_buffer *out, size_t level, size_t size) {
  char *at = mdl_buffer_reserve(out, INDENT * level + size);
  if (!at) {
    return NULL;
  }
  memset(at, ' ', INDENT * level);
  out->size += INDENT * level + size;
  return at + INDENT * level;
}

// End the parent's start tag if this is its first child, and say whether it is.
static bool begin_child(mdl_xml_printer *printer) {
  element *parent = innermost(printer);
  if (!parent || parent->has_children) {
    return false;
  }
  parent->has_children = true;
  mdl_buffer_bytes(printer->out, ">\n", 2);
  return true;
}

void mdl_xml_open(mdl_xml_printer *printer, const char *name) {
  mdl_buffer *out = printer->out;
  element opened = {.name = name, .name_length = strlen(name), .undo_size = out->size};
  opened.is_first_child = begin_child(printer);
  char *at = begin_line(out, depth(printer), 1 + opened.name_length);
  if (at) {
    put(put(at, "<", 1), name, opened.name_length);
    opened.bare_size = out->size;
    printer->open.heap = out->heap;
    mdl_buffer_bytes(&printer->open, &opened, sizeof opened);
    out->failed = printer->open.failed;
  }
}

static void begin_attribute(mdl_buffer *out, const char *name) {
  const size_t length = strlen(name);
  char *at = mdl_buffer_reserve(out, length + strlen(" =\""));
  if (at) {
    at = put(put(put(at, " ", 1), name, length), "=\"", 2);
    out->size = (size_t)(at - out->data);
  }
}

static bool is_plain(char character) {
  return (unsigned char)character >= ' ' && character != '&' && character != '<' &&
         character != '>' && character != '"';
}

static void put_reference(mdl_buffer *out, char character) {
  static const char *const named[] = {
      ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;"};
  if (character >= ' ') {
    mdl_buffer_string(out, named[(unsigned char)character]);
  } else {
    mdl_buffer_format(out, "&#%d;", character);
  }
}

void mdl_xml_text(mdl_xml_printer *printer, const char *name, const char *text) {
  begin_attribute(printer->out, name);
  while (*text) {
    const char *run = text;
    while (is_plain(*text)) {
      text++;
    }
    mdl_buffer_bytes(printer->out, run, (size_t)(text - run));
    if (*text) {
      put_reference(printer->out, *text++);
    }
  }
  mdl_buffer_char(printer->out, '"');
}

typedef size_t item_printer(char *text, const void *values, size_t index);

static size_t print_double(char *text, const void *values, size_t index) {
  return mdl_print_double(text, ((const double *)values)[index]);
}

static size_t print_float(char *text, const void *values, size_t index) {
  return mdl_print_float(text, ((const float *)values)[index]);
}

static size_t print_int(char *text, const void *values, size_t index) {
  return mdl_print_int64(text, ((const int32_t *)values)[index]);
}

static inline void put_numbers(mdl_buffer *out, const char *name, const void *values, size_t count,
                               item_printer *print) {
  begin_attribute(out, name);
  if (count == 0) {
    mdl_buffer_char(out, '"');
  }
  for (size_t i = 0; i < count;) {
    const size_t stop = count - i > BATCH ? i + BATCH : count;
    char *at = mdl_buffer_reserve(out, (stop - i) * MDL_NUMBER_TEXT_SIZE);
    if (!at) {
      return;
    }
    for (; i < stop; i++) {
      at += print(at, values, i);
      *at++ = i + 1 < count ? ' ' : '"';
    }
    out->size = (size_t)(at - out->data);
  }
}

void mdl_xml_doubles(mdl_xml_printer *printer, const char *name, const double *values,
                     size_t count) {
  put_numbers(printer->out, name, values, count, print_double);
}

void mdl_xml_floats(mdl_xml_printer *printer, const char *name, const float *values, size_t count) {
  put_numbers(printer->out, name, values, count, print_float);
}

void mdl_xml_ints(mdl_xml_printer *printer, const char *name, const int32_t *values, size_t count) {
  put_numbers(printer->out, name, values, count, print_int);
}

void mdl_xml_comment(mdl_xml_printer *printer, const char *text) {
  mdl_buffer *out = printer->out;
  begin_child(printer);
  begin_line(out, depth(printer), 0);
  mdl_buffer_string(out, "<!--");
  for (; *text; text++) {
    const bool allowed = (unsigned char)*text >= ' ' || *text == '\n' || *text == '\t';
    if (allowed) {
      mdl_buffer_char(out, *text);
    }
    if (!allowed || (*text == '-' && (text[1] == '-' || !text[1]))) {
      mdl_buffer_char(out, ' ');
    }
  }
  mdl_buffer_string(out, "-->\n");
}

static void pop(mdl_xml_printer *printer) {
  if (depth(printer) > 1) {
    printer->open.size -= sizeof(element);
  } else {
    mdl_xml_printer_free(printer);
  }
}

void mdl_xml_close(mdl_xml_printer *printer) {
  const element *closed = innermost(printer);
  if (closed && closed->has_children) {
    char *at = begin_line(printer->out, depth(printer) - 1, closed->name_length + strlen("</>\n"));
    if (at) {
      put(put(put(at, "</", 2), closed->name, closed->name_length), ">\n", 2);
    }
  } else if (closed) {
    mdl_buffer_bytes(printer->out, "/>\n", 3);
  }
  pop(printer);
}

void mdl_xml_close_or_drop(mdl_xml_printer *printer) {
  element *closed = innermost(printer);
  if (!closed || printer->out->failed || printer->out->size != closed->bare_size) {
    mdl_xml_close(printer);
    return;
  }
  printer->out->size = closed->undo_size;
  if (closed->is_first_child) {
    closed[-1].has_children = false;
  }
  pop(printer);
}

void mdl_xml_printer_free(mdl_xml_printer *printer) {
  if (printer->open.heap) {
    mdl_buffer_free(&printer->open);
  }
  printer->open = (mdl_buffer){0};
}
