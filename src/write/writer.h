// What the parts of the writer share.
#ifndef MDL_WRITE_WRITER_H
#define MDL_WRITE_WRITER_H

#include "spec/report.h"
#include "spec/spec.h"
#include "xml/print.h"

typedef struct mdl_writer {
  const mdl_context *context;
  const mdl_spec *spec;
  mdl_xml_printer printer;
  mdl_buffer scratch;
} mdl_writer;

// Open a `tag` element with each attribute in which `element` differs from `inherited`. False,
// with a report, if the grammar cannot say that difference.
bool mdl_write_start(mdl_writer *writer, const mdl_tag *tag, const mdl_element *element,
                     const mdl_element *inherited);

// Report that `what` of the element exists only in `releases`, and return false.
bool mdl_refuse_foreign(const mdl_writer *writer, const mdl_element *element, const char *what,
                        mdl_releases releases);

// A handler that the schema names with `writer NAME` runs after the rows, and writes the hidden
// and respelt members. It returns as mdl_write_start does.
typedef bool mdl_custom_writer(mdl_writer *writer, const mdl_element *element,
                               const mdl_element *inherited);

#define MDL_DECLARE_WRITER(tag, name) mdl_custom_writer mdl_write_##name;
MDL_CUSTOM_WRITERS(MDL_DECLARE_WRITER)
#undef MDL_DECLARE_WRITER

#endif
