// Finds, names and compares releases.
#include "base/release.h"

#include <stdio.h>
#include <string.h>

#include "base/diag.h"

enum { PART_COUNT = 3, PART_LIMIT = 1000, DECIMAL = 10 };

static const mdl_known_release *find(mdl_release release) {
  for (size_t i = 0; i < mdl_known_release_count; i++) {
    if (mdl_known_releases[i].number == release) {
      return &mdl_known_releases[i];
    }
  }
  return NULL;
}

// The first or last known release among `releases`, or 0.
static mdl_release outermost(mdl_releases releases, bool last, bool binary) {
  mdl_release found = 0;
  for (size_t i = 0; i < mdl_known_release_count && (last || !found); i++) {
    const mdl_known_release *known = &mdl_known_releases[i];
    if (mdl_releases_have(releases, known->number) && (known->binary || !binary)) {
      found = known->number;
    }
  }
  return found;
}

mdl_release mdl_release_parse(const char *text) {
  if (strcmp(text, "latest") == 0) {
    return outermost((mdl_releases){0}, true, false);
  }
  mdl_release number = 0;
  size_t parts = 0;
  for (bool more = true; more; parts++) {
    const size_t digits = strspn(text, "0123456789");
    more = text[digits] == '.';
    if (!digits || digits > PART_COUNT || parts == PART_COUNT || (text[digits] && !more)) {
      return 0;
    }
    mdl_release part = 0;
    for (size_t i = 0; i < digits; i++) {
      part = (part * DECIMAL) + (mdl_release)(text[i] - '0');
    }
    number = (number * PART_LIMIT) + part;
    text += digits + more;
  }
  if (parts != PART_COUNT - 1) {
    return parts == PART_COUNT ? number : 0;
  }
  const mdl_releases patches = {number * PART_LIMIT, (number + 1) * PART_LIMIT};
  const mdl_release known = outermost(patches, true, false);
  return known ? known : patches.since;
}

mdl_release mdl_release_at(size_t index) {
  return index < mdl_known_release_count ? mdl_known_releases[index].number : 0;
}

size_t mdl_release_index(mdl_release release) {
  size_t index = mdl_known_release_count - 1;
  while (index > 0 && mdl_known_releases[index].number > release) {
    index--;
  }
  return index;
}

mdl_release mdl_release_default(void) { return mdl_default_release; }

const char *mdl_release_name(mdl_release release) {
  const mdl_known_release *known = find(release);
  return known ? known->name : NULL;
}

bool mdl_release_has_binary(mdl_release release) {
  const mdl_known_release *known = find(release);
  return known && known->binary;
}

const char *mdl_release_lacks(mdl_release release) {
  const mdl_known_release *known = find(release);
  return known ? known->lacks : NULL;
}

mdl_releases_text mdl_show_release(mdl_release release) {
  mdl_releases_text shown;
  (void)snprintf(shown.text, sizeof shown.text, "%u.%u.%u", release / PART_LIMIT / PART_LIMIT,
                 release / PART_LIMIT % PART_LIMIT, release % PART_LIMIT);
  return shown;
}

// Without a last ".0".
static mdl_releases_text show_briefly(mdl_release release) {
  mdl_releases_text shown = mdl_show_release(release);
  if (release % PART_LIMIT == 0) {
    *strrchr(shown.text, '.') = '\0';
  }
  return shown;
}

mdl_releases_text mdl_show_releases(mdl_releases releases) {
  const mdl_release last = releases.until ? outermost(releases, true, false) : 0;
  mdl_releases_text shown;
  if (!releases.until) {
    (void)snprintf(shown.text, sizeof shown.text, "%.16s or later",
                   show_briefly(releases.since ? releases.since : mdl_release_at(0)).text);
  } else if (!last) {
    (void)snprintf(shown.text, sizeof shown.text, "before %.16s",
                   show_briefly(releases.until).text);
  } else if (!releases.since) {
    (void)snprintf(shown.text, sizeof shown.text, "%.16s or earlier", show_briefly(last).text);
  } else if (last == releases.since) {
    shown = mdl_show_release(last);
  } else {
    (void)snprintf(shown.text, sizeof shown.text, "%.16s to %.16s",
                   show_briefly(releases.since).text, show_briefly(last).text);
  }
  return shown;
}

mdl_release mdl_release_to_try(mdl_releases releases) {
  const mdl_release compiled = outermost(releases, true, true);
  return compiled ? compiled : outermost(releases, true, false);
}

bool mdl_release_check_text(mdl_diags *diags, mdl_release release) {
  if (find(release)) {
    return true;
  }
  const mdl_release older = outermost((mdl_releases){.until = release}, true, false);
  if (!older) {
    return mdl_report(diags, MDL_E_RELEASE, (mdl_loc){0},
                      "MuJoCo %s is older than %s, the oldest release that modelc knows",
                      mdl_show_release(release).text, mdl_known_releases[0].name);
  }
  mdl_report(diags, MDL_W_RELEASE, (mdl_loc){0},
             "MuJoCo %s is not a release that modelc knows, so the XML is that of %s",
             mdl_show_release(release).text, mdl_release_name(older));
  return true;
}

bool mdl_release_check_binary(mdl_diags *diags, mdl_release release) {
  if (mdl_release_has_binary(release)) {
    return true;
  }
  const char *older = mdl_release_name(outermost((mdl_releases){.until = release}, true, true));
  const char *newer = mdl_release_name(outermost((mdl_releases){.since = release}, false, true));
  mdl_report(diags, MDL_E_RELEASE, (mdl_loc){0},
             "modelc makes no binary for MuJoCo %s; the nearest release%s %s%s%s",
             mdl_show_release(release).text, older && newer ? "s with one are" : " with one is",
             older ? older : "", older && newer ? " and " : "", newer ? newer : "");
  if (release >= mdl_release_at(0)) {
    mdl_hint(diags, "'modelc save' writes XML for this release, which MuJoCo compiles itself");
  }
  return false;
}
