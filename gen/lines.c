// Splits a schema file into lines and words.
#include "lines.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { INDENT = 2, DECIMAL = 10 };

typedef struct block {
  struct block *next;
  max_align_t bytes[];
} block;

static block *blocks;

void *gen_allocate(size_t count, size_t item_size) {
  block *fresh = calloc(1, sizeof *fresh + (count * item_size));
  if (!fresh) {
    (void)fputs("error: out of memory\n", stderr);
    exit(EXIT_FAILURE);
  }
  fresh->next = blocks;
  blocks = fresh;
  return fresh->bytes;
}

void gen_release(void) {
  while (blocks) {
    block *next = blocks->next;
    free(blocks);
    blocks = next;
  }
}

char *gen_format(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  va_end(arguments);
  char *text = gen_allocate(size, 1);
  va_start(arguments, format);
  (void)vsnprintf(text, size, format, arguments);
  va_end(arguments);
  return text;
}

char *gen_upper(const char *text) {
  char *upper = gen_format("%s", text);
  for (char *letter = upper; *letter; letter++) {
    *letter = (char)toupper((unsigned char)*letter);
  }
  return upper;
}

void gen_error(gen_schema *schema, const gen_line *line, const char *format, ...) {
  (void)fprintf(stderr, "%s%s: error: ", schema->path,
                line ? gen_format(":%zu", line->number) : "");
  va_list arguments;
  va_start(arguments, format);
  (void)vfprintf(stderr, format, arguments);
  va_end(arguments);
  (void)fputc('\n', stderr);
  schema->errors++;
}

bool gen_word_is(const gen_line *line, size_t index, const char *text) {
  return index < line->count && !line->words[index].quoted &&
         strcmp(line->words[index].text, text) == 0;
}

const char *gen_word_value(const gen_word *word, const char *key) {
  const size_t length = strlen(key);
  const bool matches =
      !word->quoted && strncmp(word->text, key, length) == 0 && word->text[length] == '=';
  return matches ? word->text + length + 1 : NULL;
}

size_t gen_block_end(const gen_schema *schema, size_t index) {
  size_t end = index + 1;
  while (end < schema->count && schema->lines[end].depth > schema->lines[index].depth) {
    end++;
  }
  return end;
}

bool gen_parse_integer(const char *text, long *value) {
  char *end = NULL;
  errno = 0;
  *value = strtol(text, &end, DECIMAL);
  return end != text && !*end && !errno;
}

bool gen_is_identifier(const char *text) {
  const char *end = text;
  while (isalnum((unsigned char)*end) || *end == '_') {
    end++;
  }
  return end != text && !*end && !isdigit((unsigned char)*text);
}

static char *read_text(const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file) {
    return NULL;
  }
  char *text = NULL;
  size_t size = 0;
  for (size_t capacity = BUFSIZ; !feof(file) && !ferror(file); capacity *= 2) {
    char *larger = gen_allocate(capacity + 1, 1);
    text = text ? memcpy(larger, text, size) : larger;
    size += fread(text + size, 1, capacity - size, file);
  }
  const bool failed = ferror(file);
  (void)fclose(file);
  return failed ? NULL : text;
}

// Unescapes in place. Returns what follows the closing quote, or NULL if there is none.
static char *take_quoted(char *text) {
  char *out = text;
  for (; *text != '"'; text++) {
    if (*text == '\\') {
      text++;
    }
    if (!*text) {
      return NULL;
    }
    *out++ = *text;
  }
  *out = '\0';
  return text + 1;
}

static bool split_words(gen_schema *schema, gen_line *line, char *text) {
  static const char blanks[] = " \t\r";
  gen_word *words = gen_allocate((strlen(text) / 2) + 1, sizeof *words);
  line->words = words;
  for (text += strspn(text, blanks); *text && *text != '#'; text += strspn(text, blanks)) {
    const bool quoted = *text == '"';
    words[line->count++] = (gen_word){.text = text + quoted, .quoted = quoted};
    text = quoted ? take_quoted(text + 1) : text + strcspn(text, blanks);
    if (!text) {
      gen_error(schema, line, "quoted text is not closed");
      return false;
    }
    if (!quoted && *text) {
      *text++ = '\0';
    }
  }
  return line->count > 0;
}

static bool parse_line(gen_schema *schema, gen_line *line, char *text) {
  const size_t spaces = strspn(text, " ");
  if (!split_words(schema, line, text)) {
    return false;
  }
  line->depth = spaces / INDENT;
  if (spaces % INDENT || text[spaces] == '\t') {
    gen_error(schema, line, "indentation must be in steps of two spaces");
    return false;
  }
  if (line->depth > (schema->count ? schema->lines[schema->count - 1].depth + 1 : 0)) {
    gen_error(schema, line, "the line is indented too deeply");
    return false;
  }
  return true;
}

gen_schema gen_load(const char *path) {
  gen_schema schema = {.path = path};
  char *text = read_text(path);
  if (!text) {
    gen_error(&schema, NULL, "cannot read the schema: %s", strerror(errno));
    return schema;
  }
  size_t capacity = 1;
  for (const char *character = text; *character; character++) {
    capacity += *character == '\n';
  }
  gen_line *lines = gen_allocate(capacity, sizeof *lines);
  schema.lines = lines;
  for (size_t number = 1; number <= capacity; number++) {
    char *end = text + strcspn(text, "\n");
    *end = '\0';
    lines[schema.count] = (gen_line){.number = number};
    schema.count += parse_line(&schema, &lines[schema.count], text);
    text = end + 1;
  }
  return schema;
}
