// Choosing the paths of a bundle's assets.
#include "bundle/places.h"

#include <string.h>

#include "base/path.h"
#include "base/text.h"

typedef struct place {
  const char *folder;  // its spelling, or NULL for a file
  size_t namesakes;    // how many were renamed because of it
} place;

// Capitals that take two bytes in UTF-8: Latin, Greek and Cyrillic.
static const struct {
  uint32_t first;
  uint32_t last;
  uint32_t stride;
  uint32_t to_small;
} capitals[] = {
    {0xC0, 0xDE, 1, 0x20},   {0x100, 0x136, 2, 1},    {0x139, 0x147, 2, 1},
    {0x14A, 0x176, 2, 1},    {0x179, 0x17D, 2, 1},    {0x391, 0x3A9, 1, 0x20},
    {0x400, 0x40F, 1, 0x50}, {0x410, 0x42F, 1, 0x20},
};

static void lower_pair(char pair[2], uint32_t character) {
  for (size_t i = 0; i < MDL_COUNT_OF(capitals); i++) {
    if (character >= capitals[i].first && character <= capitals[i].last &&
        (character - capitals[i].first) % capitals[i].stride == 0) {
      mdl_utf8_encode(pair, character + capitals[i].to_small);
    }
  }
}

static char *without_case(mdl_arena *arena, const char *text, size_t length) {
  char *key = mdl_arena_text(arena, text, length);
  for (size_t i = 0; key && i < length; i++) {
    uint32_t character = 0;
    if (mdl_utf8_decode(text + i, length - i, &character) == 2) {
      lower_pair(key + i, character);
    }
    key[i] = mdl_to_lower(key[i]);
  }
  return key;
}

static bool is_portable(char character) {
  return (unsigned char)character >= ' ' && !strchr("<>:\"\\|?*", character);
}

// A final dot, which Windows drops, also rules out `.` and `..`.
static bool is_portable_path(const char *path) {
  for (size_t i = 0; i == 0 || path[i - 1]; i++) {
    const bool ends_step = path[i] == '/' || !path[i];
    if (ends_step ? i == 0 || strchr("/. ", path[i - 1]) != NULL : !is_portable(path[i])) {
      return false;
    }
  }
  return true;
}

// The place of the first `length` bytes of `path`; `*fresh` says whether it was free until now.
static place *claim(mdl_places *places, const char *path, size_t length, bool *fresh) {
  const char *key = without_case(places->arena, path, length);
  place *offer = MDL_NEW(places->arena, place, 1);
  place *holder = key && offer ? mdl_names_add(&places->taken, places->arena, key, offer) : NULL;
  *fresh = holder && holder == offer;
  return holder;
}

bool mdl_places_keep(mdl_places *places, const char *path) {
  if (!is_portable_path(path)) {
    return false;
  }
  bool fresh = false;
  for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
    const size_t length = (size_t)(slash - path);
    place *holder = claim(places, path, length, &fresh);
    if (holder && fresh) {
      holder->folder = path;
    }
    if (!holder || !holder->folder || strncmp(holder->folder, path, length) != 0) {
      return false;
    }
  }
  return claim(places, path, strlen(path), &fresh) && fresh;
}

const char *mdl_places_invent(mdl_places *places, const char *path) {
  char *plain = mdl_arena_string(places->arena, mdl_path_name(path));
  if (!plain) {
    return NULL;
  }
  for (char *at = plain; *at; at++) {
    if (!is_portable(*at) || (!at[1] && strchr(". ", *at))) {
      *at = '_';
    }
  }
  const char *dot = strrchr(plain, '.');
  const int stem = (int)(dot ? (size_t)(dot - plain) : strlen(plain));
  bool fresh = false;
  place *first = claim(places, plain, strlen(plain), &fresh);
  const char *name = first ? plain : NULL;
  while (name && !fresh) {
    first->namesakes++;
    name = mdl_arena_format(places->arena, "%.*s-%zu%s", stem, plain, first->namesakes + 1,
                            plain + stem);
    name = name && claim(places, name, strlen(name), &fresh) ? name : NULL;
  }
  return name;
}
