// Words and paths.
#ifndef IMPORT_COMMON_TEXT_H
#define IMPORT_COMMON_TEXT_H

#include <stdbool.h>
#include <string.h>

#include "common/memory.h"

#define BLANKS " \t\n\r\f\v"

static inline bool same(const char *a, const char *b) { return a && b && strcmp(a, b) == 0; }

// What follows `prefix`, or NULL if the text starts otherwise.
static inline const char *after(const char *text, const char *prefix) {
  const size_t length = strlen(prefix);
  return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

static inline bool is_blank(const char *text) { return !text[strspn(text, BLANKS)]; }

// Whether a byte of UTF-8 is not the first of its character.
static inline bool continues_character(char byte) { return ((uint8_t)byte & 0xC0) == 0x80; }

// Whether `word` is in a list that has spaces between its words.
bool is_among(const char *word, const char *list);

// Whether `text` has one of the lower-case words in such a list as a part, in any letter case.
bool mentions(const char *text, const char *list);

// The next run of characters that are not blank, moving `*text` past it; NULL at the end.
const char *next_word(arena *memory, const char **text);

const char *path_name(const char *path);
const char *path_stem(arena *memory, const char *path);

// In lower case and without the dot; empty if there is none.
const char *path_extension(arena *memory, const char *path);

// "." for a bare name.
const char *path_folder(arena *memory, const char *path);

// `path` itself if that is absolute.
const char *path_join(arena *memory, const char *folder, const char *path);

// With links followed; `path` itself if it does not exist.
const char *path_absolute(arena *memory, const char *path);

// glTF and DAE write paths as URIs, with %20 for a space. A file that exists as written wins.
const char *path_unescaped(arena *memory, const char *path);

bool path_exists(const char *path);
bool path_is_pipe(const char *path);

typedef VECTOR(const char *) words;

// The paths that match a shell pattern, in the order of their bytes. Wildcards in `folder` are
// plain characters.
words path_matches(arena *memory, const char *folder, const char *pattern);

// A name that no system misreads as a file's, and that `taken` did not hold in any letter case.
const char *take_file_name(arena *memory, map *taken, const char *wish);

// `wish`, or else `wish_2` and so on: the first that `taken` did not hold.
const char *take_name(arena *memory, map *taken, const char *wish);

#endif
