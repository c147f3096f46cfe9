// Looking releases up. No other file compares their numbers: it asks for a rule (base/rules.h), or
// whether the releases of a row in a schema include one.
#ifndef MDL_BASE_RELEASE_H
#define MDL_BASE_RELEASE_H

#include <stdbool.h>
#include <stddef.h>

#include "libmodel/releases.h"

// The releases from `since` up to, but without, `until`. Zero leaves that end open.
typedef struct mdl_releases {
  mdl_release since;
  mdl_release until;
} mdl_releases;

static inline bool mdl_releases_have(mdl_releases releases, mdl_release release) {
  return release >= releases.since && (!releases.until || release < releases.until);
}

typedef struct mdl_known_release {
  mdl_release number;
  bool binary;
  const char *name;
  const char *lacks;
} mdl_known_release;

// Generated from schema/releases.schema; oldest first.
extern const mdl_known_release mdl_known_releases[];
extern const size_t mdl_known_release_count;
extern const mdl_release mdl_default_release;

enum { MDL_RELEASES_TEXT_SIZE = 48 };
typedef struct mdl_releases_text {
  char text[MDL_RELEASES_TEXT_SIZE];
} mdl_releases_text;

// For messages: "4.1.0", also if that is not known.
mdl_releases_text mdl_show_release(mdl_release release);

// For messages: "4.0 or later", "3.14 or earlier", "3.5 to 3.14".
mdl_releases_text mdl_show_releases(mdl_releases releases);

// The one of `releases` to suggest: the latest with a binary, else the latest known, else 0.
mdl_release mdl_release_to_try(mdl_releases releases);

// The place in mdl_known_releases of `release`, or of the nearest older one, or else 0.
size_t mdl_release_index(mdl_release release);

struct mdl_diags;

// Whether XML can be read and written for `release`. One that is not known gets a warning, since
// it behaves as the nearest older one; one older than all is an error.
bool mdl_release_check_text(struct mdl_diags *diags, mdl_release release);

// Whether a binary can be made for `release`; if not, report it with the nearest that can.
bool mdl_release_check_binary(struct mdl_diags *diags, mdl_release release);

#endif
