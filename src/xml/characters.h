// Characters as UTF-8, as references and as line ends.
#ifndef MDL_XML_CHARACTERS_H
#define MDL_XML_CHARACTERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "xml/span.h"

enum { MDL_MAX_CODE_POINT = 0x10ffff };

// A character as it stands in a text. Zero `length` means that there is none.
typedef struct mdl_character {
  uint32_t code;
  uint32_t length;
} mdl_character;

// The valid UTF-8 sequence that starts `text`, which is not empty.
mdl_character mdl_xml_read_utf8(mdl_span text);

// The character reference, or one of the five predefined entities, that starts `text`.
mdl_character mdl_xml_read_reference(mdl_span text);

// Whether XML 1.0 allows the character in a document.
bool mdl_xml_allows(uint32_t code);

// The length of the line end that starts `text`, or 0. MuJoCo takes CR LF, LF CR and CR for one.
size_t mdl_xml_line_end(mdl_span text);

// In place, turn line ends into LF and, if asked, replace references; an ampersand that starts none
// stays. Return the new length. The result is not terminated.
size_t mdl_xml_unescape(char *text, size_t length, bool references);

#endif
