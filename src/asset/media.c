// Opening media files, and telling their format from the content type or the name.
#include "asset/media.h"

#include <string.h>

#include "base/file.h"
#include "base/file_digest.h"
#include "base/path.h"

static const struct {
  const char *content_type;
  const char *extension;
  mdl_media_type type;
} known_types[] = {
    {"image/png", ".png", MDL_MEDIA_PNG},
    {"image/ktx", ".ktx", MDL_MEDIA_KTX},
    {"image/vnd.mujoco.hfield", NULL, MDL_MEDIA_HFIELD},
    {"model/stl", ".stl", MDL_MEDIA_OTHER},
    {"model/obj", ".obj", MDL_MEDIA_OTHER},
    {"model/ply", ".ply", MDL_MEDIA_OTHER},
    {"model/vnd.mujoco.msh", ".msh", MDL_MEDIA_OTHER},
};

static mdl_media_type type_of_extension(const char *path) {
  for (size_t i = 0; i < MDL_COUNT_OF(known_types); i++) {
    if (known_types[i].extension && mdl_path_has_extension(path, known_types[i].extension)) {
      return known_types[i].type;
    }
  }
  return MDL_MEDIA_UNSTATED;
}

mdl_media_type mdl_media_type_of(const char *path, const char *content_type) {
  if (!content_type || !*content_type) {
    return type_of_extension(path);
  }
  // The form is type/subtype, then any number of ;name=value.
  const size_t length = strcspn(content_type, ";");
  const char *slash = memchr(content_type, '/', length);
  if (!slash || !slash[1] || (content_type[length] && !strchr(content_type + length, '='))) {
    return MDL_MEDIA_UNSTATED;
  }
  for (size_t i = 0; i < MDL_COUNT_OF(known_types); i++) {
    const char *known = known_types[i].content_type;
    if (strlen(known) == length && memcmp(known, content_type, length) == 0) {
      return known_types[i].type;
    }
  }
  return MDL_MEDIA_OTHER;
}

bool mdl_media_open(const mdl_context *context, const char *what, mdl_media *media) {
  if (!media->path) {
    return true;
  }
  if (!(context->options->cache
            ? mdl_file_open_digested(context, media->path, media->loc, what, &media->opened,
                                     &media->digest)
            : mdl_file_open(context, media->path, media->loc, what, &media->opened))) {
    mdl_explain_missing(context, media->path, media->loc, media->kind);
    return false;
  }
  media->bytes = media->opened.data;
  media->size = media->opened.size;
  return true;
}

void mdl_media_close(const mdl_context *context, mdl_media *media) {
  if (media->bytes) {
    mdl_file_close(context, &media->opened);
    media->bytes = NULL;
  }
}
