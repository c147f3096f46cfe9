// The digests of files. The context's cache remembers them, so an unchanged file is read once.
#ifndef MDL_BASE_FILE_DIGEST_H
#define MDL_BASE_FILE_DIGEST_H

#include "base/context.h"
#include "base/digest.h"

// Whether the digest is known without reading the file.
bool mdl_file_recall_digest(const mdl_context *context, const char *path, mdl_digest *digest);

// mdl_file_open, with the digest of the very bytes that it gives.
bool mdl_file_open_digested(const mdl_context *context, const char *path, mdl_loc loc,
                            const char *what, mdl_file *file, mdl_digest *digest);

#endif
