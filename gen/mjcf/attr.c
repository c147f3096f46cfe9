// Parsing an attribute: `name: TYPE [COUNT] [= DEFAULT...] [FLAG...] "description"`.
#include <stdlib.h>
#include <string.h>

#include "schema.h"

const char *const mjcf_flag_words[MJCF_FLAG_COUNT] = {
    "required",  "local",   "optional", "shorthand", "hidden",     "directive",   "rival",
    "first",     "second",  "nonzero",  "repeat",    "ordered",    "positive",    "min",
    "clearable", "respelt", "perfile",  "inertial",  "particular", "dispensable",
};

static const mjcf_type types[] = {
    {"real", "double", "mdl_reals", NULL, true},
    {"float", "float", "mdl_floats", NULL, true},
    {"int", "int32_t", "mdl_ints", NULL, true},
    {"bytes", "int64_t", NULL, NULL, true},
    {"mask", "int32_t", NULL, NULL, false},
    {"bool", "bool", NULL, NULL, false},
    {"text", "const char *", NULL, NULL, false},
    {"ref", "const char *", "mdl_texts", NULL, false},
    {"file", "const char *", NULL, NULL, false},
    {"name", NULL, NULL, "name", false},
    {"class", NULL, NULL, "default_class", false},
    {"childclass", NULL, NULL, "default_class", false},
};
static const mjcf_type keyword_type = {.word = "keyword"};
static const mjcf_type bits_type = {.word = "bits"};

// The words of a line between its name and its description.
typedef struct cursor {
  const mjcf_schema *schema;
  const gen_line *line;
  size_t at;
  size_t end;
} cursor;

static const char *peek(const cursor *words) {
  return words->at < words->end ? words->line->words[words->at].text : "";
}

static const char *take(cursor *words) {
  const char *text = peek(words);
  words->at++;
  return text;
}

static bool fail(const cursor *words, const char *problem, const char *word) {
  gen_error(words->schema->file, words->line, "%s '%s'", problem, word);
  return false;
}

static bool is_type(const mjcf_attr *attr, const char *word) {
  return strcmp(attr->type->word, word) == 0;
}

static bool parse_type(cursor *words, mjcf_attr *attr) {
  const char *word = take(words);
  for (size_t i = 0; i < sizeof types / sizeof types[0]; i++) {
    if (strcmp(word, types[i].word) == 0) {
      attr->type = &types[i];
    }
  }
  if (!attr->type) {
    attr->keywords = mjcf_find_keywords(words->schema, word);
    if (!attr->keywords) {
      return fail(words, "unknown type", word);
    }
    attr->type = attr->keywords->bits ? &bits_type : &keyword_type;
  } else if (is_type(attr, "file")) {
    attr->folder = take(words);
    return strcmp(attr->folder, "meshdir") == 0 || strcmp(attr->folder, "texturedir") == 0 ||
           strcmp(attr->folder, "none") == 0 || fail(words, "unknown folder", attr->folder);
  } else if (is_type(attr, "ref") && peek(words)[0] == '@') {
    attr->kind_field = take(words) + 1;
  } else if (is_type(attr, "ref")) {
    attr->kind = mjcf_object_kind(words->schema, words->line, take(words));
    return attr->kind != NULL;
  }
  return true;
}

static bool parse_count(cursor *words, mjcf_attr *attr) {
  const char *word = peek(words);
  if (strcmp(word, "*") == 0) {
    attr->min_count = 1;
    attr->max_count = 0;
  } else if (word[0] >= '0' && word[0] <= '9') {
    const char *dots = strstr(word, "..");
    const char *least = dots ? gen_format("%.*s", (int)(dots - word), word) : word;
    if (!gen_parse_integer(least, &attr->min_count) ||
        !gen_parse_integer(dots ? dots + 2 : word, &attr->max_count) || attr->min_count < 1 ||
        attr->min_count > attr->max_count || attr->max_count > MJCF_MOST_VALUES) {
      return fail(words, "bad count", word);
    }
  } else {
    return true;
  }
  words->at++;
  return attr->type->list_type || (attr->type == &keyword_type && attr->max_count) ||
         fail(words, "no count can follow the type", attr->type->word);
}

const char *mjcf_constant(const mjcf_attr *attr, const gen_word *word) {
  const char *text = word->text;
  if (attr->keywords) {
    const mjcf_keyword *keyword = mjcf_find_keyword(attr->keywords, text);
    return keyword ? keyword->enumerator : NULL;
  }
  if (is_type(attr, "bool")) {
    return strcmp(text, "true") == 0 || strcmp(text, "false") == 0 ? text : NULL;
  }
  if (is_type(attr, "text")) {
    return strpbrk(text, "\"\\") ? NULL : gen_format("\"%s\"", text);
  }
  if (is_type(attr, "real") || is_type(attr, "float")) {
    char *end = NULL;
    (void)strtod(text, &end);
    if (*end || end == text) {
      return NULL;
    }
    return is_type(attr, "float") ? gen_format("(float)%s", text) : text;
  }
  long value = 0;
  return attr->type->numeric && gen_parse_integer(text, &value) ? text : NULL;
}

static bool parse_default(cursor *words, mjcf_attr *attr) {
  if (strcmp(peek(words), "=") != 0) {
    return true;
  }
  words->at++;
  const char *values = NULL;
  for (long i = 0; i < attr->max_count && words->at < words->end; i++, words->at++) {
    const char *value = mjcf_constant(attr, &words->line->words[words->at]);
    if (!value) {
      break;
    }
    values = values ? gen_format("%s, %s", values, value) : value;
  }
  if (!values) {
    return fail(words, "bad default", peek(words));
  }
  attr->initializer = attr->max_count > 1 ? gen_format("{%s}", values) : values;
  return true;
}

// Take the next word, which must be one of `choices`, each with a space before and after it.
static bool parse_choice(cursor *words, const char *choices, const char **chosen) {
  *chosen = take(words);
  return strstr(choices, gen_format(" %s ", *chosen)) || fail(words, "unexpected word", *chosen);
}

static bool parse_flag(cursor *words, mjcf_attr *attr) {
  if (gen_take_releases(words->schema->file, words->line, &words->line->words[words->at],
                        &attr->releases)) {
    words->at++;
    return true;
  }
  const char *word = take(words);
  if (strcmp(word, "angle") == 0) {
    return parse_choice(words, " all last hinge turning limited ", &attr->angle);
  }
  if (strcmp(word, "merge") == 0) {
    return parse_choice(words, " lesser greater ", &attr->merge);
  }
  if (strcmp(word, "units") == 0) {
    attr->units = mjcf_parse_units(take(words), &attr->unit_count);
    return (attr->units && attr->max_count && (is_type(attr, "real") || is_type(attr, "float")) &&
            (attr->unit_count == 1 || attr->unit_count == attr->max_count)) ||
           fail(words, "expected one unit, or one for each real number, in", attr->name);
  }
  if (strcmp(word, "bit") == 0) {
    return gen_parse_integer(take(words), &attr->bit) ||
           fail(words, "an integer must follow", word);
  }
  if (strcmp(word, "words") == 0) {
    attr->aliases = mjcf_find_keywords(words->schema, take(words));
    return attr->aliases || fail(words, "a set of keywords must follow", word);
  }
  if (strcmp(word, "as") == 0) {
    attr->field = take(words);
    return true;
  }
  for (unsigned bit = 0; bit < MJCF_FLAG_COUNT; bit++) {
    if (strcmp(word, mjcf_flag_words[bit]) == 0) {
      attr->flags |= 1U << bit;
      return 1U << bit != MJCF_MINIMUM || gen_parse_integer(take(words), &attr->minimum) ||
             fail(words, "an integer must follow", word);
    }
  }
  return fail(words, "unexpected word", word);
}

static bool choose_storage(const cursor *words, mjcf_attr *attr) {
  const bool optional = attr->flags & MJCF_OPTIONAL;
  if (optional && attr->flags & MJCF_SHORTHAND && is_type(attr, "real") && attr->initializer) {
    attr->usual = attr->max_count > 1 ? attr->initializer : gen_format("{%s}", attr->initializer);
    attr->initializer = NULL;
  }
  if (optional && (!attr->type->numeric || !attr->type->list_type || attr->initializer)) {
    return fail(words, "only numbers without a default can be optional, unlike", attr->name);
  }
  if (!attr->max_count || (optional && attr->min_count != attr->max_count)) {
    attr->storage = MJCF_LIST;
  } else if (optional) {
    attr->storage = MJCF_BOXED;
  }
  return gen_is_identifier(attr->field) || fail(words, "bad member name", attr->field);
}

static bool parse_details(cursor *words, mjcf_attr *attr) {
  bool ok = parse_count(words, attr) && parse_default(words, attr);
  while (ok && words->at < words->end) {
    ok = parse_flag(words, attr);
  }
  return ok;
}

// A line below an attribute: `[COUNT] [= DEFAULT...] [FLAG...]`, with the releases of that form.
static bool add_variant(const mjcf_schema *schema, const gen_line *line, mjcf_attr *attr) {
  mjcf_attr *variant = gen_allocate(1, sizeof *variant);
  *variant = *attr;
  variant->releases = (gen_releases){0};
  cursor words = {schema, line, 0, line->count};
  if (!parse_details(&words, variant)) {
    return false;
  }
  attr->variant = variant;
  return ((variant->releases.since || variant->releases.until) &&
          variant->max_count <= attr->max_count) ||
         fail(&words, "a variant needs `since=` or `until=`, and no more values than", attr->name);
}

const mjcf_attr *mjcf_parse_attr(const mjcf_schema *schema, size_t line_index) {
  const gen_line *line = &schema->file->lines[line_index];
  const char *label = line->words[0].text;
  mjcf_attr *attr = gen_allocate(1, sizeof *attr);
  *attr = (mjcf_attr){.line = line, .min_count = 1, .max_count = 1};
  attr->name = gen_format("%.*s", (int)strlen(label) - 1, label);
  attr->field = attr->name;
  cursor words = {schema, line, 1, line->count - 1};
  if (line->count < 3 || !line->words[words.end].quoted) {
    fail(&words, "a type and a quoted description must follow", label);
    return NULL;
  }
  attr->description = line->words[words.end].text;
  bool ok = parse_type(&words, attr) && parse_details(&words, attr);
  if (ok && attr->type->header_field) {
    attr->field = attr->type->header_field;
  }
  ok = ok && choose_storage(&words, attr);
  for (size_t i = line_index + 1; ok && i < gen_block_end(schema->file, line_index); i++) {
    ok = add_variant(schema, &schema->file->lines[i], attr);
  }
  return ok ? attr : NULL;
}
