// Handing a buffer over to the caller.
#ifndef MDL_API_BYTES_H
#define MDL_API_BYTES_H

#include "base/buffer.h"
#include "base/source.h"
#include "libmodel/bytes.h"

// Take the contents of `buffer`, which is empty afterwards in any case. The result outlives the
// buffer's heap. NULL if the buffer has failed or memory is refused.
mdl_bytes *mdl_bytes_take(mdl_buffer *buffer);

// mdl_bytes_load, for a file that is asked for at `loc` in the role `what`.
mdl_bytes *mdl_bytes_read(const char *path, mdl_loc loc, const char *what,
                          const mdl_options *options, mdl_diags *diags);

#endif
