// A schema file as indented lines of words, and the reporting of its mistakes.
#ifndef GEN_LINES_H
#define GEN_LINES_H

#include <stdbool.h>
#include <stddef.h>

typedef struct gen_word {
  const char *text;  // without its quotes
  bool quoted;
} gen_word;

// A line has at least one word, and is at most one step deeper than the line before it.
typedef struct gen_line {
  size_t number;
  size_t depth;  // in steps of two spaces
  const gen_word *words;
  size_t count;
} gen_line;

typedef struct gen_schema {
  const char *path;
  const gen_line *lines;
  size_t count;
  size_t errors;
} gen_schema;

// Blanks separate words. "Quoted text" is one word, in which a backslash escapes the next
// character. A word that starts with `#` begins a comment. Lines without words are left out, and
// so are faulty ones, which count as errors.
gen_schema gen_load(const char *path);

// Print `path:line: error: ...` and count it. `line` is NULL for the file as a whole.
__attribute__((format(printf, 3, 4))) void gen_error(gen_schema *schema, const gen_line *line,
                                                     const char *format, ...);

// Whether the line has a word at `index` that is `text`, unquoted.
bool gen_word_is(const gen_line *line, size_t index, const char *text);

// What follows `key=` in an unquoted word, or NULL if the word does not start so.
const char *gen_word_value(const gen_word *word, const char *key);

// The index of the first line after `index` that is not nested under it.
size_t gen_block_end(const gen_schema *schema, size_t index);

// Whether all of `text` is a decimal integer, or a C identifier.
bool gen_parse_integer(const char *text, long *value);
bool gen_is_identifier(const char *text);

// Zeroed memory that lasts until gen_release(). Running out ends the program.
void *gen_allocate(size_t count, size_t item_size);
__attribute__((format(printf, 1, 2))) char *gen_format(const char *format, ...);
char *gen_upper(const char *text);
void gen_release(void);

#endif
