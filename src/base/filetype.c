// The table of formats.
#include "base/filetype.h"

#include <string.h>

#include "base/arena.h"
#include "base/text.h"

static const struct {
  const char *name;
  const char *root;
  const char *signature;
  size_t length;
} formats[] = {
    [MDL_FILETYPE_XML] = {.name = "XML"},
    [MDL_FILETYPE_MJCF] = {.name = "MJCF", .root = "mujoco"},
    [MDL_FILETYPE_URDF] = {.name = "URDF", .root = "robot"},
    // The number 54321 in 32 bits, little-endian.
    [MDL_FILETYPE_MJB] = {.name = "an MJB binary", .signature = "\x31\xD4\0\0", .length = 4},
    [MDL_FILETYPE_MJZ] = {.name = "an MJZ archive", .signature = "PK", .length = 2},
    [MDL_FILETYPE_GLB] = {.name = "binary glTF", .signature = "glTF", .length = 4},
};

mdl_filetype mdl_filetype_of(const void *data, size_t size) {
  for (size_t i = 0; i < MDL_COUNT_OF(formats); i++) {
    const size_t length = formats[i].length;
    if (length && size >= length && memcmp(data, formats[i].signature, length) == 0) {
      return (mdl_filetype)i;
    }
  }
  return MDL_FILETYPE_XML;
}

mdl_filetype mdl_filetype_of_root(const char *name) {
  for (size_t i = 0; i < MDL_COUNT_OF(formats); i++) {
    if (formats[i].root && mdl_equal_ignoring_case(name, formats[i].root)) {
      return (mdl_filetype)i;
    }
  }
  return MDL_FILETYPE_XML;
}

const char *mdl_filetype_name(mdl_filetype type) { return formats[type].name; }
