// The files behind textures, height fields and skins, and how their formats are told apart.
#ifndef MDL_ASSET_MEDIA_H
#define MDL_ASSET_MEDIA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/context.h"
#include "base/digest.h"
#include "base/missing.h"

typedef enum mdl_media_type {
  MDL_MEDIA_UNSTATED,  // neither the content type nor the extension says anything
  MDL_MEDIA_PNG,
  MDL_MEDIA_KTX,
  MDL_MEDIA_HFIELD,
  MDL_MEDIA_OTHER,
} mdl_media_type;

// A file's bytes, with what a diagnostic needs to say where they came from.
typedef struct mdl_media {
  const char *path;  // NULL when there is no file
  mdl_loc loc;
  mdl_file_kind kind;
  mdl_media_type type;
  const uint8_t *bytes;
  size_t size;
  mdl_file opened;
  mdl_digest digest;  // once it is open, if there is a cache
} mdl_media;

// The content type decides; the extension counts only when that is NULL or empty.
mdl_media_type mdl_media_type_of(const char *path, const char *content_type);

// Set the bytes from the file at `path`, if there is a path; `what` is its role, as "texture".
bool mdl_media_open(const mdl_context *context, const char *what, mdl_media *media);

// Accepts media that were never opened.
void mdl_media_close(const mdl_context *context, mdl_media *media);

#endif
