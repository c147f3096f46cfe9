// From a spec to XML. The output is canonical if the spec is.
#ifndef MDL_WRITE_WRITE_H
#define MDL_WRITE_WRITE_H

#include <stdbool.h>

#include "base/buffer.h"
#include "spec/spec.h"

// Append the document to `out`. Its asset folders work from `folder`, spelt like the spec's own.
// Fails, with the reason, rather than write a file that means something else.
bool mdl_write(const mdl_context *context, const mdl_spec *spec, const char *folder,
               mdl_buffer *out);

#endif
