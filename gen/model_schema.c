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
  bool ok = gen_word_is(line, 0, "counted") && line->count > 1;
  for (size_t i = 1; ok && i < line->count; i++) {
    ok = gen_take_releases(model->source, line, &line->words[i], &model->counted);
  }
  if (!ok && !(gen_word_is(line, 0, "magic") && line->count == 2 &&
               gen_parse_integer(line->words[1].text, &model->magic))) {
    gen_error(model->source, line, "expected 'magic' and a number, or 'counted' and releases");
  }
}

static void add_place(model_order *order, model_place place) {
  order->places[order->count++] = place;
}

static bool parse_size_clause(model_schema *model, const gen_line *line, size_t index,
                              model_size *size) {
  const char *otherwise = gen_word_value(&line->words[index], "else");
  if (otherwise) {
    size->otherwise = gen_model_size(model, line, otherwise);
  } else if (gen_word_is(line, index, "wide")) {
    size->wide = true;
  } else if (gen_word_is(line, index, "bytes")) {
    size->wide = size->bytes = true;
  } else if (gen_word_is(line, index, "optional")) {
    size->optional = true;
  } else {
    return gen_take_releases(model->source, line, &line->words[index], &size->releases);
  }
  return true;
}

// The clauses at the end of the line are those of every name on it.
static void parse_sizes(model_schema *model, const gen_line *line) {
  if (gen_parse_model_move(model, line, &model->size_order)) {
    return;
  }
  model_size size = {0};
  size_t names = line->count;
  while (names && parse_size_clause(model, line, names - 1, &size)) {
    names--;
  }
  for (size_t i = 0; i < names; i++) {
    size.name = line->words[i].text;
    if (!gen_is_identifier(size.name)) {
      gen_error(model->source, line, "'%s' cannot be a name", size.name);
    }
    check_new_name(model, line, size.name);
    model->sizes[model->size_count++] = size;
    add_place(&model->size_order, (model_place){.name = size.name, .releases = size.releases});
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
  add_place(&model->setting_order,
            (model_place){.name = field->name,
                          .releases = field->releases,
                          .bytes = field->type->size * (size_t)field->columns});
  model->setting_count++;
}

static void parse_padding(model_schema *model, const gen_line *line, group parent) {
  long bytes = 0;
  gen_releases releases = {0};
  bool ok = line->count > 1 && gen_parse_integer(line->words[1].text, &bytes) && bytes > 0;
  for (size_t i = 2; ok && i < line->count; i++) {
    ok = gen_take_releases(model->source, line, &line->words[i], &releases);
  }
  if (!ok) {
    gen_error(model->source, line, "expected a number of bytes");
    return;
  }
  const char *name = gen_format("padding_%zu", model->setting_order.count);
  add_member(model, line, gen_format("uint8_t %s[%ld];", name, bytes));
  add_place(&model->setting_order, (model_place){.name = gen_format("%s%s", parent.path, name),
                                                 .releases = releases,
                                                 .bytes = (size_t)bytes});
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
      parse_padding(model, line, parent);
    } else {
      parse_setting(model, line, parent);
    }
    refuse_children(model, i);
  }
}

static bool overlap(gen_releases a, gen_releases b) {
  const gen_releases both = gen_releases_meet(a, b);
  return !both.until || both.since < both.until;
}

// If `field` declares an array anew for other releases, keep it as a form of that array.
static model_field *add_form(model_schema *model, const model_field *field) {
  model_field *last = model->arrays;
  while (last < field && strcmp(last->name, field->name) != 0) {
    last++;
  }
  while (last != field && !overlap(last->releases, field->releases) && last->next_form) {
    last = last->next_form;
  }
  if (last == field || overlap(last->releases, field->releases)) {
    return NULL;
  }
  if (last->type != field->type || field->link == LINK_OWNED) {
    gen_error(model->source, field->line, "a second '%s' must keep its type, and own no rows",
              field->name);
  }
  last->next_form = &model->forms[model->form_count++];
  *last->next_form = *field;
  return last->next_form;
}

static void parse_array(model_schema *model, size_t index, model_size *rows) {
  const gen_line *line = &model->source->lines[index];
  model_field *field = &model->arrays[model->array_count];
  *field = (model_field){.rows = rows};
  if (gen_parse_model_move(model, line, &model->array_order) ||
      !gen_parse_model_field(model, line, field)) {
    refuse_children(model, index);
    return;
  }
  add_place(&model->array_order, (model_place){.name = field->name, .releases = field->releases});
  model_field *form = add_form(model, field);
  if (!form) {
    check_new_name(model, line, field->name);
    model->array_count++;
  }
  if (gen_block_end(model->source, index) == index + 2 && gen_word_is(line + 1, 0, "was")) {
    gen_parse_model_former(model, line + 1, form ? form : field);
  } else {
    refuse_children(model, index);
  }
}

static void parse_arrays(model_schema *model, size_t head) {
  const gen_line *heading = &model->source->lines[head];
  model_size *rows = gen_model_size(model, heading, heading->words[1].text);
  const size_t end = gen_block_end(model->source, head);
  for (size_t i = head + 1; rows && i < end; i = gen_block_end(model->source, i)) {
    parse_array(model, i, rows);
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
                          .forms = gen_allocate(source->count, sizeof(model_field)),
                          .size_order.places = gen_allocate(words, sizeof(model_place)),
                          .setting_order.places = gen_allocate(words, sizeof(model_place)),
                          .array_order.places = gen_allocate(words, sizeof(model_place)),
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
    for (model_field *form = &model->arrays[i]; form; form = form->next_form) {
      gen_link_model_field(model, form);
    }
  }
  gen_settle_model_moves(model, &model->size_order);
  gen_settle_model_moves(model, &model->array_order);
  if (!source->errors && (!model->magic || !model->setting_count || !model->entity_count)) {
    gen_error(source, NULL, "a model needs a magic number, settings and entities");
  }
  return !source->errors;
}
