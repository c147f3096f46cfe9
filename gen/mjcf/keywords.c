// Parsing `keywords` and `bits` blocks.
#include <string.h>

#include "schema.h"

const mjcf_keywords *mjcf_find_keywords(const mjcf_schema *schema, const char *name) {
  for (size_t i = 0; i < schema->keywords_count; i++) {
    if (strcmp(schema->keywords[i].name, name) == 0) {
      return &schema->keywords[i];
    }
  }
  return NULL;
}

const mjcf_keyword *mjcf_find_keyword(const mjcf_keywords *keywords, const char *word) {
  for (size_t i = 0; keywords && i < keywords->count; i++) {
    if (strcmp(keywords->items[i].word, word) == 0) {
      return &keywords->items[i];
    }
  }
  return NULL;
}

const mjcf_keyword *mjcf_object_kind(const mjcf_schema *schema, const gen_line *line,
                                     const char *word) {
  const mjcf_keyword *kind = mjcf_find_keyword(mjcf_find_keywords(schema, "object"), word);
  if (!kind) {
    gen_error(schema->file, line, "'%s' is not a keyword of 'object'", word);
  }
  return kind;
}

// The forms are `word`, `word!`, `word/ENUMERATOR` and `(word)`.
static mjcf_keyword new_keyword(const mjcf_keywords *set, const char *text) {
  mjcf_keyword keyword = {.value = set->bits ? 1L << set->count : (long)set->count};
  int length = (int)strlen(text);
  keyword.spelled = text[0] != '(' || text[length - 1] != ')';
  keyword.alone = text[length - 1] == '!';
  const char *slash = strchr(text, '/');
  if (slash) {
    length = (int)(slash - text);
  } else if (!keyword.spelled) {
    text++;
    length -= 2;
  } else if (keyword.alone) {
    length--;
  }
  keyword.word = gen_format("%.*s", length, text);
  keyword.enumerator =
      gen_format("MDL_%s_%s", set->prefix, slash ? slash + 1 : gen_upper(keyword.word));
  return keyword;
}

// A word that is stated again has another number in other releases.
static void renumber(mjcf_schema *schema, mjcf_keywords *set, const gen_line *line,
                     mjcf_keyword *first, const mjcf_keyword *again) {
  if (gen_releases_overlap(first->releases, again->releases) ||
      set->renumbered_count == MJCF_MOST_NUMBERS) {
    gen_error(schema->file, line, "keyword '%s' is repeated", again->word);
    return;
  }
  set->renumbered[set->renumbered_count++] = *again;
  first->releases = gen_releases_join(first->releases, again->releases);
}

static void add_keyword(mjcf_schema *schema, mjcf_keywords *set, const gen_line *line,
                        const char *word, gen_releases releases) {
  if (set->count == (set->bits ? MJCF_MOST_BITS : MJCF_MOST_ROWS)) {
    gen_error(schema->file, line, "'%s' has too many keywords", set->name);
    return;
  }
  const char *number = strchr(word, '=');
  const char *text = number ? gen_format("%.*s", (int)(number - word), word) : word;
  const mjcf_keyword *shared = set->whole == set ? NULL : mjcf_find_keyword(set->whole, text);
  mjcf_keyword keyword = shared ? *shared : new_keyword(set, text);
  keyword.releases = gen_releases_meet(keyword.releases, releases);
  mjcf_keyword *first = (mjcf_keyword *)mjcf_find_keyword(set, keyword.word);
  if (set->whole != set && !shared) {
    gen_error(schema->file, line, "'%s' is not a keyword of '%s'", text, set->whole->name);
  } else if (number && !gen_parse_integer(number + 1, &keyword.value)) {
    gen_error(schema->file, line, "'%s' needs a whole number", word);
  } else if (first) {
    renumber(schema, set, line, first, &keyword);
  } else if (!gen_is_identifier(keyword.enumerator)) {
    gen_error(schema->file, line, "keyword '%s' needs a C name: write word/NAME", text);
  } else {
    set->items[set->count++] = keyword;
  }
}

// `since=` and `until=` end a line, and apply to all its words.
static void add_keywords(mjcf_schema *schema, mjcf_keywords *set, const gen_line *line) {
  gen_releases releases = {0};
  const size_t count = gen_take_last_releases(schema->file, line, &releases);
  for (size_t i = 0; i < count; i++) {
    add_keyword(schema, set, line, line->words[i].text, releases);
  }
}

void mjcf_parse_keywords(mjcf_schema *schema, size_t line_index) {
  const gen_line *line = &schema->file->lines[line_index];
  const bool subset = line->count == 4 && gen_word_is(line, 2, "subset");
  if (line->count != 3 && !subset) {
    gen_error(schema->file, line, "expected 'NAME PREFIX' or 'NAME subset SET'");
    return;
  }
  if (mjcf_find_keywords(schema, line->words[1].text)) {
    gen_error(schema->file, line, "'%s' is defined twice", line->words[1].text);
    return;
  }
  mjcf_keywords *set = &schema->keywords[schema->keywords_count];
  set->whole = subset ? mjcf_find_keywords(schema, line->words[3].text) : set;
  if (!set->whole) {
    gen_error(schema->file, line, "no keywords named '%s'", line->words[3].text);
    return;
  }
  set->name = line->words[1].text;
  set->prefix = subset ? set->whole->prefix : line->words[2].text;
  set->bits = gen_word_is(line, 0, "bits");
  schema->keywords_count++;

  const size_t end = gen_block_end(schema->file, line_index);
  for (size_t i = line_index + 1; i < end; i++) {
    add_keywords(schema, set, &schema->file->lines[i]);
  }
  if (end == line_index + 1) {
    gen_error(schema->file, line, "'%s' has no keywords", set->name);
  }
}
