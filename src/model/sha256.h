// SHA-256, as FIPS 180-4 defines it.
#ifndef MDL_MODEL_SHA256_H
#define MDL_MODEL_SHA256_H

#include <stddef.h>

#include "base/output.h"
#include "libmodel/model.h"

// The digest of the pieces, one after the other, in terminated lower-case hexadecimal.
void mdl_sha256(const mdl_piece *pieces, size_t count, char text[MDL_HASH_TEXT_SIZE]);

#endif
