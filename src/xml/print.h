// Printing canonical XML: two-space indent, one element a line, self-closing when empty.
#ifndef MDL_XML_PRINT_H
#define MDL_XML_PRINT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"

// Start from `(mdl_xml_printer){.out = &buffer}`. A refused allocation sets `out->failed`, and the
// calls after it do nothing. Closing the outermost element releases the printer's own memory.
typedef struct mdl_xml_printer {
  mdl_buffer *out;
  mdl_buffer open;  // a record for each open element
} mdl_xml_printer;

// `name` must stay valid until the element is closed.
void mdl_xml_open(mdl_xml_printer *printer, const char *name);

// Attributes of the innermost open element, which has no children yet. Text is UTF-8.
void mdl_xml_text(mdl_xml_printer *printer, const char *name, const char *text);
void mdl_xml_doubles(mdl_xml_printer *printer, const char *name, const double *values,
                     size_t count);
void mdl_xml_floats(mdl_xml_printer *printer, const char *name, const float *values, size_t count);
void mdl_xml_ints(mdl_xml_printer *printer, const char *name, const int32_t *values, size_t count);

// A child comment, with `text` as all that stands between the markers. What a comment cannot hold
// is mended: a space parts two hyphens and replaces a control character.
void mdl_xml_comment(mdl_xml_printer *printer, const char *text);

void mdl_xml_close(mdl_xml_printer *printer);

// Take the element back if it has neither attributes nor children.
void mdl_xml_close_or_drop(mdl_xml_printer *printer);

// Release a printer that is abandoned with elements open; harmless otherwise.
void mdl_xml_printer_free(mdl_xml_printer *printer);

#endif
