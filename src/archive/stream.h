// Memory as the file that minizip reads or writes.
#ifndef MDL_ARCHIVE_STREAM_H
#define MDL_ARCHIVE_STREAM_H

#include <ioapi.h>

#include "base/buffer.h"

// For reading, `bytes` needs only its data and size.
typedef struct mdl_zip_stream {
  mdl_buffer *bytes;
  size_t position;
  bool overran;  // a read has reached past the end, which minizip lets pass
} mdl_zip_stream;

// minizip takes the mdl_zip_stream in place of a file name.
zlib_filefunc64_def mdl_zip_stream_functions(void);

#endif
