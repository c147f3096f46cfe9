// Handing a buffer over to the caller.
#ifndef MDL_API_BYTES_H
#define MDL_API_BYTES_H

#include "base/buffer.h"
#include "libmodel/bytes.h"

// Take the contents of `buffer`, which is empty afterwards in any case. The result outlives the
// buffer's heap. NULL if the buffer has failed or memory is refused.
mdl_bytes *mdl_bytes_take(mdl_buffer *buffer);

#endif
