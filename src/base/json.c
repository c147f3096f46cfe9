// Strings in JSON.
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "libmodel/format.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

// Add `count` bytes of `text` at `used`, as far as they fit. Returns the new full length.
static size_t append(char *buffer, size_t size, size_t used, const char *text, size_t count) {
  if (used < size) {
    (void)snprintf(buffer + used, size - used, "%.*s", (int)count, text);
  }
  return used + count;
}

size_t mdl_format_json(const char *text, char *buffer, size_t size) {
  size_t used = append(buffer, size, 0, "\"", 1);
  for (const char *end = text + strlen(text); text < end;) {
    uint32_t character = 0;
    const size_t length = mdl_utf8_decode(text, (size_t)(end - text), &character);
    if (mdl_printable_length(text, (size_t)(end - text))) {
      used = append(buffer, size, used, "\\", *text == '"' || *text == '\\');
      used = append(buffer, size, used, text, length);
    } else {
      char escape[sizeof "\\uFFFD"];
      (void)snprintf(escape, sizeof escape, "\\u%04x",
                     (uint16_t)(length ? character : REPLACEMENT_CHARACTER));
      used = append(buffer, size, used, escape, sizeof escape - 1);
    }
    text += length ? length : 1;
  }
  return append(buffer, size, used, "\"", 1);
}
