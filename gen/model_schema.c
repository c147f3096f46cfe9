// Parses the sections of model.schema.
#include "model_schema.h"

#include <string.h>

// The nested struct that settings are being added to.
typedef struct group {
  const char *path;   // "vis.global."
  const char *label;  // "visual.global."
} group;

static void check_new_name(model_schema *model, const gen_line *line, const char *name) {
  bool taken = false;
  for (size_t i = 0; i < model->size_count; i++) {
    taken |= strcmp(model->sizes[i].name, name) == 0;
  }
  for (size_t i = 0; i < model->setting_count; i++) {
    taken |= strcmp(model->settings[i].name, name) == 0;
  }
  for (size_t i = 0; i < model->array_count; i++) {
    taken |= strcmp(model->arrays[i].name, name) == 0;
  }
  if (taken) {
    gen_error(model->source, line, "'%s' is declared twice", name);
  }
}

static void parse_header(model_schema *model, const gen_line *line) {
  long *value = gen_word_is(line, 0, "magic") ? &model->magic : NULL;
  value = gen_word_is(line, 0, "version") ? &model->version : value;
  if (!value || line->count != 2 || !gen_parse_integer(line->words[1].text, value)) {
    gen_error(model->source, line, "expected 'magic' or 'version', and a number");
  }
}

static void parse_sizes(model_schema *model, const gen_line *line) {
  const bool wide = gen_word_is(line, line->count - 1, "wide");
  const bool optional = gen_word_is(line, line->count - 1, "optional");
  for (size_t i = 0; i < line->count - (wide || optional); i++) {
    const char *name = line->words[i].text;
    if (!gen_is_identifier(name)) {
      gen_error(model->source, line, "'%s' cannot be a name", name);
    }
    check_new_name(model, line, name);
    model->sizes[model->size_count++] =
        (model_size){.name = name, .wide = wide, .optional = optional};
  }
}

static void parse_entity(model_schema *model, const gen_line *line) {
  model_entity *entity = &model->entities[model->entity_count++];
  entity->name = line->words[0].text;
  if (line->count != 3 || !gen_is_identifier(entity->name) ||
      !gen_parse_integer(line->words[2].text, &entity->object_type)) {
    gen_error(model->source, line, "expected an entity, its array of names and its type number");
    return;
  }
  entity->names = gen_model_array(model, line, line->words[1].text);
}

static void add_member(model_schema *model, const gen_line *line, const char *text) {
  model->setting_members =
      gen_format("%s%*s%s\n", model->setting_members, (int)(2 * line->depth), "", text);
}

static void parse_setting(model_schema *model, const gen_line *line, group parent) {
  model_field *field = &model->settings[model->setting_count];
  if (!gen_parse_model_field(model, line, field)) {
    *field = (model_field){0};
    return;
  }
  const char *extent = field->columns > 1 ? gen_format("[%ld]", field->columns) : "";
  add_member(model, line, gen_format("%s %s%s;", field->type->c_type, field->name, extent));
  field->name = gen_format("%s%s", parent.path, field->name);
  field->label = gen_format("%s%s", parent.label, field->label);
  check_new_name(model, line, field->name);
  if (model->setting_bytes % field->type->size) {
    gen_error(model->source, line, "'%s' needs padding before it", field->name);
  }
  model->setting_bytes += field->type->size * (size_t)field->columns;
  model->setting_count++;
}

static void parse_padding(model_schema *model, const gen_line *line) {
  long bytes = 0;
  if (line->count != 2 || !gen_parse_integer(line->words[1].text, &bytes) || bytes < 1) {
    gen_error(model->source, line, "expected a number of bytes");
    return;
  }
  add_member(model, line, gen_format("uint8_t padding_at_%zu[%ld];", model->setting_bytes, bytes));
  model->setting_bytes += (size_t)bytes;
}

static void parse_settings(model_schema *model, size_t head, group parent);

static void parse_group(model_schema *model, size_t head, group parent) {
  const gen_line *line = &model->source->lines[head];
  const char *label = line->count == 3 ? gen_word_value(&line->words[2], "as") : NULL;
  if (line->count != (label ? 3 : 2) || !gen_is_identifier(line->words[1].text)) {
    gen_error(model->source, line, "expected the name of the group");
    return;
  }
  const char *name = line->words[1].text;
  add_member(model, line, "struct {");
  parse_settings(model, head,
                 (group){.path = gen_format("%s%s.", parent.path, name),
                         .label = gen_format("%s%s.", parent.label, label ? label : name)});
  add_member(model, line, gen_format("} %s;", name));
}

static void refuse_children(model_schema *model, size_t index) {
  if (gen_block_end(model->source, index) > index + 1) {
    gen_error(model->source, &model->source->lines[index + 1], "nothing can be nested here");
  }
}

static void parse_settings(model_schema *model, size_t head, group parent) {
  const size_t end = gen_block_end(model->source, head);
  for (size_t i = head + 1; i < end; i = gen_block_end(model->source, i)) {
    const gen_line *line = &model->source->lines[i];
    if (gen_word_is(line, 0, "group")) {
      parse_group(model, i, parent);
      continue;
    }
    if (gen_word_is(line, 0, "padding")) {
      parse_padding(model, line);
    } else {
      parse_setting(model, line, parent);
    }
    refuse_children(model, i);
  }
}

static void parse_arrays(model_schema *model, size_t head) {
  const gen_line *heading = &model->source->lines[head];
  model_size *rows = gen_model_size(model, heading, heading->words[1].text);
  const size_t end = gen_block_end(model->source, head);
  for (size_t i = head + 1; rows && i < end; i = gen_block_end(model->source, i)) {
    model_field *field = &model->arrays[model->array_count];
    *field = (model_field){.rows = rows};
    if (gen_parse_model_field(model, &model->source->lines[i], field)) {
      check_new_name(model, field->line, field->name);
      model->array_count++;
    }
    refuse_children(model, i);
  }
}

static void parse_lines(model_schema *model, size_t head,
                        void (*parse)(model_schema *, const gen_line *)) {
  const size_t end = gen_block_end(model->source, head);
  for (size_t i = head + 1; i < end; i = gen_block_end(model->source, i)) {
    parse(model, &model->source->lines[i]);
    refuse_children(model, i);
  }
}

static bool is_heading(const gen_line *line, const char *word, size_t count) {
  return line->count == count && gen_word_is(line, 0, word);
}

static void parse_section(model_schema *model, size_t head) {
  const gen_line *line = &model->source->lines[head];
  if (is_heading(line, "header", 1)) {
    parse_lines(model, head, parse_header);
  } else if (is_heading(line, "sizes", 1)) {
    parse_lines(model, head, parse_sizes);
  } else if (is_heading(line, "settings", 1)) {
    parse_settings(model, head, (group){.path = "", .label = ""});
  } else if (is_heading(line, "arrays", 2)) {
    parse_arrays(model, head);
  } else if (!is_heading(line, "entities", 1)) {
    gen_error(model->source, line,
              "expected 'header', 'sizes', 'entities', 'settings' or 'arrays SIZE'");
  }
}

bool gen_parse_model(gen_schema *source, model_schema *model) {
  size_t words = 0;
  for (size_t i = 0; i < source->count; i++) {
    words += source->lines[i].count;
  }
  *model = (model_schema){.source = source,
                          .sizes = gen_allocate(words, sizeof(model_size)),
                          .settings = gen_allocate(source->count, sizeof(model_field)),
                          .setting_members = "",
                          .arrays = gen_allocate(source->count, sizeof(model_field)),
                          .entities = gen_allocate(source->count, sizeof(model_entity))};
  for (size_t i = 0; i < source->count; i = gen_block_end(source, i)) {
    parse_section(model, i);
  }
  // What refers to arrays comes second, so that it may stand before them.
  for (size_t i = 0; i < source->count; i = gen_block_end(source, i)) {
    if (is_heading(&source->lines[i], "entities", 1)) {
      parse_lines(model, i, parse_entity);
    }
  }
  for (size_t i = 0; i < model->array_count; i++) {
    gen_link_model_field(model, &model->arrays[i]);
  }
  if (!source->errors &&
      (!model->magic || !model->version || !model->setting_count || !model->entity_count)) {
    gen_error(source, NULL, "a model needs a magic number, a version, settings and entities");
  }
  return !source->errors;
}
