// The releases of MuJoCo for which a model can be read, compiled and saved. docs/releases.md lists
// them, and `release` in mdl_options chooses one.
#ifndef LIBMODEL_RELEASES_H
#define LIBMODEL_RELEASES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "export.h"

// A release as one number, as in the header of an MJB: 4.1.0 is 4001000. Zero is none.
typedef uint32_t mdl_release;

#define MDL_RELEASE(major, minor, patch) ((((major)*1000U) + (minor)) * 1000U + (patch))

// The release that "4.1.0", "4.1" or "latest" names, or 0 for any other text. "3.3" is the last
// known 3.3.x. The result need not be a known release.
MDL_API mdl_release mdl_release_parse(const char *text);

// The known releases, oldest first; 0 past the last.
MDL_API mdl_release mdl_release_at(size_t index);

// The release that applies when none is chosen.
MDL_API mdl_release mdl_release_default(void);

// Such as "4.1.0", or NULL for a release that is not known. The text is static.
MDL_API const char *mdl_release_name(mdl_release release);

// Whether a model can be compiled for it. For the others, XML can still be checked and saved.
MDL_API bool mdl_release_has_binary(mdl_release release);

// What of the release cannot be compiled, for people; empty if nothing, and NULL for a release
// that is not known. The text is static.
MDL_API const char *mdl_release_lacks(mdl_release release);

#endif
