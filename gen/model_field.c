// Parses the line of model.schema that declares one setting or array.
#include <ctype.h>
#include <string.h>

#include "model_schema.h"

static const model_type types[] = {
    {"double", "double", 8, false}, {"float", "float", 4, false},  {"int32", "int32_t", 4, true},
    {"int64", "int64_t", 8, true},  {"byte", "uint8_t", 1, false}, {"bool", "uint8_t", 1, false},
    {"char", "char", 1, false},
};

model_size *gen_model_size(model_schema *model, const gen_line *line, const char *name) {
  for (size_t i = 0; i < model->size_count; i++) {
    if (strcmp(model->sizes[i].name, name) == 0) {
      return &model->sizes[i];
    }
  }
  gen_error(model->source, line, "no size named '%s'", name);
  return NULL;
}

const model_field *gen_model_array(model_schema *model, const gen_line *line, const char *name) {
  for (size_t i = 0; i < model->array_count; i++) {
    if (strcmp(model->arrays[i].name, name) == 0) {
      return &model->arrays[i];
    }
  }
  gen_error(model->source, line, "no array named '%s'", name);
  return NULL;
}

// Cuts `*rest` at the first `separator` and returns what came before. `*rest` ends as NULL.
static const char *take_part(const char **rest, const char *separator) {
  const char *part = *rest;
  const char *end = strstr(part, separator);
  *rest = end ? end + strlen(separator) : NULL;
  return end ? gen_format("%.*s", (int)(end - part), part) : part;
}

static void parse_columns(model_schema *model, model_field *field, const char *text) {
  if (field->rows && !isdigit((unsigned char)*text)) {
    field->column_size = gen_model_size(model, field->line, take_part(&text, "*"));
  }
  if (text && (!gen_parse_integer(text, &field->columns) || field->columns < 1)) {
    gen_error(model->source, field->line, "'%s' is not a number of columns", text);
  }
}

static void set_link(model_schema *model, model_field *field, model_link link) {
  if (field->link != LINK_NONE) {
    gen_error(model->source, field->line, "'%s' has two meanings", field->name);
  } else if (!field->rows || !field->type->integer) {
    gen_error(model->source, field->line, "'%s' is not an array of integers", field->name);
  }
  field->link = link;
}

static void parse_range(model_schema *model, model_field *field, const char *text) {
  const char *most = text;
  if (!gen_parse_integer(take_part(&most, ".."), &field->least) || !most ||
      !gen_parse_integer(most, &field->most) || field->least > field->most) {
    gen_error(model->source, field->line, "'%s' is not a range like 0..3", text);
  }
}

static bool parse_link(model_schema *model, model_field *field, const gen_word *word) {
  const char *to = gen_word_value(word, "to");
  const char *owns = gen_word_value(word, "owns");
  const char *below = gen_word_value(word, "below");
  const char *range = gen_word_value(word, "range");
  if (to || owns) {
    set_link(model, field, to ? LINK_INDEX : LINK_OWNED);
    field->target = gen_model_size(model, field->line, to ? to : owns);
  } else if (below) {
    set_link(model, field, LINK_LOCAL);
    field->factor_text = below;
  } else if (range) {
    set_link(model, field, LINK_RANGE);
    parse_range(model, field, range);
  } else if (strcmp(word->text, "varies") == 0) {
    set_link(model, field, LINK_VARIES);
  } else {
    return false;
  }
  return true;
}

static void parse_otherwise(model_schema *model, model_field *field, const char *text) {
  field->otherwise_given = true;
  field->otherwise_row = strcmp(text, "row") == 0;
  if (!field->otherwise_row && !gen_parse_integer(text, &field->otherwise)) {
    gen_error(model->source, field->line, "'else' takes a whole number or 'row'");
  }
}

static bool parse_clause(model_schema *model, model_field *field, const gen_word *word) {
  const char *label = gen_word_value(word, "as");
  const char *count = gen_word_value(word, "count");
  const char *words = gen_word_value(word, "words");
  const char *otherwise = gen_word_value(word, "else");
  if (otherwise) {
    parse_otherwise(model, field, otherwise);
  } else if (label) {
    field->label = label;
  } else if (words) {
    if (!gen_is_identifier(words) || !field->type->integer) {
      gen_error(model->source, field->line, "'words' needs integers and a set of keywords");
    }
    field->words = words;
  } else if (count) {
    if (field->link != LINK_INDEX && field->link != LINK_OWNED) {
      gen_error(model->source, field->line, "'count' must follow 'to' or 'owns'");
    }
    field->link = field->link == LINK_INDEX ? LINK_RUN : field->link;
    field->factor_text = count;
  } else if (strcmp(word->text, "optional") == 0) {
    field->optional = true;
  } else if (strcmp(word->text, "several") == 0) {
    field->least = -2;
  } else if (strcmp(word->text, "derived") == 0 || strcmp(word->text, "internal") == 0) {
    field->role = word->text;
  } else {
    return gen_take_releases(model->source, field->line, word, &field->releases) ||
           parse_link(model, field, word);
  }
  return true;
}

static void claim_rows(model_schema *model, const model_field *field) {
  if (field->target->owner) {
    gen_error(model->source, field->line, "'%s' already owns the rows of '%s'",
              field->target->owner->name, field->target->name);
  }
  field->target->owner = field;
}

static const model_type *type_at(const gen_line *line, size_t index) {
  for (size_t i = 0; i < sizeof types / sizeof types[0]; i++) {
    if (gen_word_is(line, index, types[i].word)) {
      return &types[i];
    }
  }
  return NULL;
}

void gen_parse_model_former(model_schema *model, const gen_line *line, model_field *field) {
  enum { TYPE = 1, NAME, RELEASES, WORD_COUNT };
  model_former *former = &field->former;
  former->type = type_at(line, TYPE);
  if (line->count != WORD_COUNT || !former->type || !gen_is_identifier(line->words[NAME].text) ||
      !gen_take_releases(model->source, line, &line->words[RELEASES], &former->releases)) {
    gen_error(model->source, line, "expected 'was TYPE NAME until=RELEASE'");
    return;
  }
  former->name = line->words[NAME].text;
}

bool gen_parse_model_field(model_schema *model, const gen_line *line, model_field *field) {
  field->type = type_at(line, 0);
  if (!field->type) {
    gen_error(model->source, line, "no type named '%s'", line->words[0].text);
    return false;
  }
  if (line->count < 2 || !gen_is_identifier(line->words[1].text)) {
    gen_error(model->source, line, "expected a name after the type");
    return false;
  }
  field->line = line;
  field->name = line->words[1].text;
  const char *prefix_end = field->rows ? strchr(field->name, '_') : NULL;
  field->label = prefix_end ? prefix_end + 1 : field->name;
  field->role = "authored";
  field->columns = 1;
  for (size_t i = 2; i < line->count; i++) {
    if (parse_clause(model, field, &line->words[i])) {
      continue;
    }
    if (i == 2 && !strchr(line->words[i].text, '=')) {
      parse_columns(model, field, line->words[i].text);
    } else {
      gen_error(model->source, line, "unknown clause '%s'", line->words[i].text);
    }
  }
  if (field->optional && !field->otherwise_given) {
    field->otherwise = -1;
  }
  if (field->link == LINK_OWNED && field->target) {
    claim_rows(model, field);
  }
  return true;
}

// Whether each row of `rows` belongs, at any remove, to one row of `ancestor`.
static bool is_owned_by(const model_schema *model, const model_size *rows,
                        const model_size *ancestor) {
  for (size_t steps = 0; rows && rows->owner && steps < model->size_count; steps++) {
    rows = rows->owner->rows;
    if (rows == ancestor) {
      return true;
    }
  }
  return false;
}

static void add_factor(model_schema *model, model_field *field, const model_field *factor) {
  if (field->factor_count == (field->link == LINK_LOCAL ? 1 : MODEL_MAX_FACTORS)) {
    gen_error(model->source, field->line, "'%s' has too many factors", field->factor_text);
    return;
  }
  field->factors[field->factor_count++] = factor;
  if (strcmp(factor->type->word, "int32") != 0) {
    gen_error(model->source, field->line, "'%s' is not an array of int32", factor->name);
  } else if (field->link == LINK_LOCAL) {
    if (!is_owned_by(model, field->rows, factor->rows)) {
      gen_error(model->source, field->line, "the rows of '%s' do not own those of '%s'",
                factor->name, field->name);
    }
  } else if (factor->rows != field->rows || factor->columns != field->columns) {
    gen_error(model->source, field->line, "'%s' and '%s' differ in shape", factor->name,
              field->name);
  }
}

void gen_link_model_field(model_schema *model, model_field *field) {
  if (field->link == LINK_OWNED && field->target &&
      is_owned_by(model, field->target, field->target)) {
    gen_error(model->source, field->line, "the rows of '%s' own themselves", field->target->name);
  }
  const char *rest = field->factor_text;
  if (rest && field->link != LINK_LOCAL && gen_parse_integer(rest, &field->most)) {
    return;
  }
  while (rest) {
    const model_field *factor = gen_model_array(model, field->line, take_part(&rest, "*"));
    if (factor) {
      add_factor(model, field, factor);
    }
  }
}
