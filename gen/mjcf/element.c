// Parsing `element` and `group` blocks.
#include <string.h>

#include "schema.h"

const mjcf_element *mjcf_find_element(const mjcf_schema *schema, const char *name) {
  for (size_t i = 0; i < schema->element_count; i++) {
    if (strcmp(schema->elements[i].name, name) == 0) {
      return &schema->elements[i];
    }
  }
  return NULL;
}

const mjcf_attr *mjcf_find_attr(const mjcf_element *element, const char *name) {
  for (size_t i = 0; i < element->attr_count; i++) {
    if (strcmp(element->attrs[i]->name, name) == 0) {
      return element->attrs[i];
    }
  }
  return NULL;
}

unsigned long long mjcf_row_mask(const mjcf_element *element, const mjcf_attr *attr) {
  unsigned row = 0;
  for (size_t i = 0; element->attrs[i] != attr; i++) {
    row += !(element->attrs[i]->flags & MJCF_HIDDEN);
  }
  return 1ULL << row;
}

unsigned long long mjcf_bundle_mask(const mjcf_element *element, const char *bundle) {
  unsigned long long mask = 0;
  for (const char *name = bundle;; name++) {
    const size_t length = strcspn(name, "+");
    const mjcf_attr *attr = mjcf_find_attr(element, gen_format("%.*s", (int)length, name));
    if (!attr || attr->flags & MJCF_HIDDEN) {
      return 0;
    }
    mask |= mjcf_row_mask(element, attr);
    name += length;
    if (!*name) {
      return mask;
    }
  }
}

// One statement of one element.
typedef struct statement {
  mjcf_schema *schema;
  mjcf_element *element;
  const gen_line *line;
  size_t count;           // of the words before `since=` and `until=`
  gen_releases releases;  // that those give
} statement;

static bool has_room(const statement *at, size_t count, size_t capacity) {
  if (count == capacity) {
    gen_error(at->schema->file, at->line, "'%s' has too many statements", at->element->name);
  }
  return count < capacity;
}

// A statement with releases of its own takes an attribute only in those.
static const mjcf_attr *narrowed(const statement *at, const mjcf_attr *attr) {
  if (!at->releases.since && !at->releases.until) {
    return attr;
  }
  mjcf_attr *copy = gen_allocate(1, sizeof *copy);
  *copy = *attr;
  copy->releases = gen_releases_meet(attr->releases, at->releases);
  return copy;
}

// A name may stand twice if no release has both.
static void add_attr(const statement *at, const mjcf_attr *attr) {
  mjcf_element *element = at->element;
  attr = narrowed(at, attr);
  const mjcf_attr *earlier = mjcf_find_attr(element, attr->name);
  if (earlier && gen_releases_overlap(earlier->releases, attr->releases)) {
    gen_error(at->schema->file, at->line, "attribute '%s' is repeated", attr->name);
  } else if (has_room(at, element->attr_count, MJCF_MOST_ROWS)) {
    element->attrs[element->attr_count++] = attr;
  }
}

static void add_child(const statement *at, mjcf_child child) {
  child.releases = gen_releases_meet(child.releases, at->releases);
  if (has_room(at, at->element->child_count, MJCF_MOST_ROWS)) {
    at->element->children[at->element->child_count++] = child;
  }
}

static void add_rule(const statement *at, const gen_line *rule) {
  if (has_room(at, at->element->rule_count, MJCF_MOST_VALUES)) {
    at->element->rules[at->element->rule_count++] = rule;
  }
}

static const mjcf_element *lender(const statement *at) {
  const mjcf_element *found = mjcf_find_element(at->schema, at->line->words[1].text);
  if (!found || found == at->element) {
    gen_error(at->schema->file, at->line, "no earlier group or element is named '%s'",
              at->line->words[1].text);
    return NULL;
  }
  return found;
}

static void parse_use(const statement *at) {
  const mjcf_element *from = lender(at);
  for (size_t i = 0; from && i < from->attr_count; i++) {
    add_attr(at, from->attrs[i]);
  }
  for (size_t i = 0; from && i < from->child_count; i++) {
    add_child(at, from->children[i]);
  }
  for (size_t i = 0; from && i < from->rule_count; i++) {
    add_rule(at, from->rules[i]);
  }
}

static void parse_pick(const statement *at) {
  const mjcf_element *from = lender(at);
  for (size_t i = 2; from && i < at->count; i++) {
    const mjcf_attr *attr = mjcf_find_attr(from, at->line->words[i].text);
    if (attr) {
      add_attr(at, attr);
    } else {
      gen_error(at->schema->file, at->line, "'%s' has no attribute '%s'", from->name,
                at->line->words[i].text);
    }
  }
}

static void parse_inherit(const statement *at) {
  const mjcf_element *from = lender(at);
  for (size_t i = 0; from && i < from->attr_count; i++) {
    if (!(from->attrs[i]->flags & MJCF_LOCAL) && !from->attrs[i]->type->header_field) {
      add_attr(at, from->attrs[i]);
    }
  }
  for (size_t i = 0; from && i < from->rule_count; i++) {
    bool applies = true;
    for (size_t j = 1; j < from->rules[i]->count; j++) {
      applies = applies && mjcf_bundle_mask(at->element, from->rules[i]->words[j].text);
    }
    if (applies) {
      add_rule(at, from->rules[i]);
    }
  }
}

static void parse_child(const statement *at) {
  const gen_line *line = at->line;
  const bool renamed = gen_word_is(line, 0, "part") && at->count == 5 && gen_word_is(line, 3, "as");
  const bool once = gen_word_is(line, 2, "once");
  if ((at->count != 3 && !renamed) || (!once && !gen_word_is(line, 2, "many"))) {
    gen_error(at->schema->file, line, "expected an element's name, then 'once' or 'many'");
    return;
  }
  add_child(at,
            (mjcf_child){.line = line, .once = once, .slot = renamed ? line->words[4].text : NULL});
}

static void parse_rule(const statement *at) { add_rule(at, at->line); }

static void parse_set(const statement *at) {
  if (at->element->presets || at->line->count % 2 == 0) {
    gen_error(at->schema->file, at->line, "expected one 'set', with pairs of member and value");
  } else {
    at->element->presets = at->line;
  }
}

static void parse_holds(const statement *at) {
  if (at->element->holds) {
    gen_error(at->schema->file, at->line, "an element has only one 'holds'");
  }
  at->element->holds = at->line->words[1].text;
}

static const struct {
  const char *word;
  size_t least_words;
  void (*parse)(const statement *at);
} statements[] = {
    {"use", 2, parse_use},       {"pick", 3, parse_pick},   {"inherit", 2, parse_inherit},
    {"child", 3, parse_child},   {"part", 3, parse_child},  {"apart", 3, parse_rule},
    {"override", 3, parse_rule}, {"either", 3, parse_rule}, {"together", 3, parse_rule},
    {"set", 3, parse_set},       {"holds", 2, parse_holds},
};

static void parse_statement(statement *at, size_t line_index) {
  at->line = &at->schema->file->lines[line_index];
  at->releases = (gen_releases){0};
  at->count = gen_take_last_releases(at->schema->file, at->line, &at->releases);
  const char *first = at->line->words[0].text;
  if (first[0] && first[strlen(first) - 1] == ':') {
    const mjcf_attr *attr = mjcf_parse_attr(at->schema, line_index);
    if (attr) {
      add_attr(at, attr);
    }
    return;
  }
  for (size_t i = 0; i < sizeof statements / sizeof statements[0]; i++) {
    if (strcmp(first, statements[i].word) != 0) {
      continue;
    }
    if (at->count < statements[i].least_words) {
      gen_error(at->schema->file, at->line, "'%s' needs more words", first);
    } else {
      statements[i].parse(at);
    }
    return;
  }
  gen_error(at->schema->file, at->line, "unknown statement '%s'", first);
}

static mjcf_record *record_named(mjcf_schema *schema, const char *name) {
  for (size_t i = 0; i < schema->record_count; i++) {
    if (strcmp(schema->records[i].name, name) == 0) {
      return &schema->records[i];
    }
  }
  schema->records[schema->record_count].name = name;
  return &schema->records[schema->record_count++];
}

// Returns how many words the property took.
static size_t parse_property(const statement *at, size_t index) {
  const gen_line *line = at->line;
  mjcf_element *element = at->element;
  const char *value = line->words[index + 1].text;
  if (gen_take_releases(at->schema->file, line, &line->words[index], &element->releases)) {
    return 1;
  }
  if (gen_word_is(line, index, "macro") || gen_word_is(line, index, "lax")) {
    *(gen_word_is(line, index, "lax") ? &element->lax : &element->macro) = true;
    return 1;
  }
  if (index + 2 == line->count) {
    gen_error(at->schema->file, line, "a value must follow '%s'", line->words[index].text);
  } else if (gen_word_is(line, index, "tag")) {
    element->tag = value;
  } else if (gen_word_is(line, index, "record") && !element->record) {
    element->record = record_named(at->schema, value);
  } else if (gen_word_is(line, index, "kind")) {
    element->kind = mjcf_object_kind(at->schema, line, value);
  } else if (gen_word_is(line, index, "defaults")) {
    element->defaults_for = mjcf_object_kind(at->schema, line, value);
  } else if (gen_word_is(line, index, "measures")) {
    long count = 0;
    element->measures = mjcf_parse_units(value, &count);
    if (!element->measures || count != 1) {
      gen_error(at->schema->file, line, "'%s' is not a unit", value);
    }
  } else if (gen_word_is(line, index, "reader")) {
    element->reader = value;
  } else if (gen_word_is(line, index, "writer")) {
    element->writer = value;
  } else {
    gen_error(at->schema->file, line, "unexpected word '%s'", line->words[index].text);
  }
  return 2;
}

void mjcf_parse_element(mjcf_schema *schema, size_t line_index) {
  const gen_line *line = &schema->file->lines[line_index];
  const bool is_group = gen_word_is(line, 0, "group");
  if (is_group ? line->count != 2 : line->count < 3 || !line->words[line->count - 1].quoted) {
    gen_error(schema->file, line,
              is_group ? "expected a name" : "expected a name and a description");
    return;
  }
  const char *name = line->words[1].text;
  if (mjcf_find_element(schema, name) || !gen_is_identifier(name)) {
    gen_error(schema->file, line, "'%s' is taken, or is no identifier", name);
    return;
  }
  statement at = {
      .schema = schema, .element = &schema->elements[schema->element_count++], .line = line};
  *at.element = (mjcf_element){.line = line, .name = name, .tag = name, .is_group = is_group};
  at.element->description = line->words[line->count - 1].text;
  for (size_t i = 2; i + 1 < line->count;) {
    i += parse_property(&at, i);
  }
  const size_t end = gen_block_end(schema->file, line_index);
  for (size_t i = line_index + 1; i < end; i = gen_block_end(schema->file, i)) {
    parse_statement(&at, i);
  }
}
