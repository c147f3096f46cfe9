// Loading mjcf.schema, and the checks that need all of it.
#include "schema.h"

#include <string.h>

static const mjcf_attr *find_field(const mjcf_attr *const *attrs, size_t count, const char *field) {
  for (size_t i = 0; i < count; i++) {
    if (strcmp(attrs[i]->field, field) == 0) {
      return attrs[i];
    }
  }
  return NULL;
}

const mjcf_attr *mjcf_find_member(const mjcf_record *record, const char *field) {
  return record ? find_field(record->members, record->member_count, field) : NULL;
}

static bool same_text(const char *a, const char *b) { return a && b ? strcmp(a, b) == 0 : a == b; }

static bool fit_one_member(const mjcf_attr *a, const mjcf_attr *b) {
  return a->type == b->type && a->storage == b->storage &&
         (a->storage != MJCF_INLINE || a->max_count == b->max_count) &&
         (!a->keywords || a->keywords->whole == b->keywords->whole) &&
         same_text(a->initializer, b->initializer);
}

static void add_member(const mjcf_schema *schema, mjcf_record *record, const mjcf_attr *attr) {
  const bool shorthand = attr->flags & MJCF_SHORTHAND;
  const mjcf_attr **members = shorthand ? record->shorthands : record->members;
  size_t *count = shorthand ? &record->shorthand_count : &record->member_count;
  const mjcf_attr *earlier = find_field(members, *count, attr->field);
  if (earlier && !fit_one_member(earlier, attr)) {
    gen_error(schema->file, attr->line, "'%s' has another type or default on line %zu", attr->field,
              earlier->line->number);
  } else if (!earlier && *count == MJCF_MOST_ROWS) {
    gen_error(schema->file, attr->line, "record '%s' has too many members", record->name);
  } else if (!earlier) {
    members[(*count)++] = attr;
  }
}

static void link_children(const mjcf_schema *schema, mjcf_element *element) {
  for (size_t i = 0; i < element->child_count; i++) {
    mjcf_child *child = &element->children[i];
    const char *name = child->line->words[1].text;
    child->element = mjcf_find_element(schema, name);
    if (!child->element || child->element->is_group) {
      gen_error(schema->file, child->line, "no element named '%s'", name);
      child->element = element;
      continue;
    }
    child->releases = gen_releases_meet(child->releases, child->element->releases);
    if (!child->slot && gen_word_is(child->line, 0, "part")) {
      child->slot = child->element->tag;
    }
    for (size_t j = 0; j < i; j++) {
      if (strcmp(element->children[j].element->tag, child->element->tag) == 0) {
        gen_error(schema->file, child->line, "'%s' has two children tagged '%s'", element->name,
                  child->element->tag);
      }
    }
  }
}

static void build_record(const mjcf_schema *schema, const mjcf_element *element) {
  bool extends = element->holds != NULL;
  for (size_t i = 0; i < element->child_count; i++) {
    extends = extends || element->children[i].slot;
  }
  mjcf_record *record = element->record;
  if (!record) {
    if (element->attr_count || extends) {
      gen_error(schema->file, element->line, "'%s' needs a record", element->name);
    }
    return;
  }
  if (extends && record->owner) {
    gen_error(schema->file, element->line, "record '%s' already has the parts of '%s'",
              record->name, record->owner->name);
  } else if (extends) {
    record->owner = element;
  }
  for (size_t i = 0; i < element->attr_count; i++) {
    add_member(schema, record, element->attrs[i]);
  }
}

// What no row can do must be done by a handler.
static void check_attrs(const mjcf_schema *schema, const mjcf_element *element) {
  for (size_t i = 0; i < element->attr_count; i++) {
    const mjcf_attr *attr = element->attrs[i];
    if (attr->flags & MJCF_SHORTHAND && !element->reader) {
      gen_error(schema->file, element->line, "'%s' has the shorthand '%s' but no reader",
                element->name, attr->name);
    }
    if (attr->kind_field && !mjcf_find_attr(element, attr->kind_field)) {
      gen_error(schema->file, attr->line, "'%s' has no attribute '%s'", element->name,
                attr->kind_field);
    }
  }
}

static void check_rules(const mjcf_schema *schema, const mjcf_element *element) {
  for (size_t i = 0; i < element->rule_count; i++) {
    const gen_line *rule = element->rules[i];
    for (size_t j = 1; j < rule->count; j++) {
      if (!mjcf_bundle_mask(element, rule->words[j].text)) {
        gen_error(schema->file, rule, "'%s' has no attribute '%s'", element->name,
                  rule->words[j].text);
      }
    }
  }
}

static void check_presets(const mjcf_schema *schema, const mjcf_element *element) {
  const gen_line *line = element->presets;
  for (size_t i = 1; line && i < line->count; i += 2) {
    const mjcf_attr *member = mjcf_find_member(element->record, line->words[i].text);
    if (!member || member->storage != MJCF_INLINE || member->max_count != 1 ||
        (!member->keywords && strcmp(member->type->word, "int") != 0)) {
      gen_error(schema->file, line, "'%s' is no keyword or integer member", line->words[i].text);
    } else if (!mjcf_constant(member, &line->words[i + 1])) {
      gen_error(schema->file, line, "bad value '%s'", line->words[i + 1].text);
    }
  }
}

static void parse_blocks(mjcf_schema *schema) {
  gen_schema *file = schema->file;
  for (size_t i = 0; i < file->count; i = gen_block_end(file, i)) {
    const gen_line *line = &file->lines[i];
    if (gen_word_is(line, 0, "keywords") || gen_word_is(line, 0, "bits")) {
      mjcf_parse_keywords(schema, i);
    } else if (gen_word_is(line, 0, "element") || gen_word_is(line, 0, "group")) {
      mjcf_parse_element(schema, i);
    } else if (!gen_word_is(line, 0, "obsolete")) {
      gen_error(file, line, "unknown declaration '%s'", line->words[0].text);
    }
  }
}

mjcf_schema mjcf_load(gen_schema *file) {
  size_t blocks = 0;
  for (size_t i = 0; i < file->count; i = gen_block_end(file, i)) {
    blocks++;
  }
  mjcf_schema schema = {
      .file = file,
      .keywords = gen_allocate(blocks, sizeof(mjcf_keywords)),
      .elements = gen_allocate(blocks, sizeof(mjcf_element)),
      .records = gen_allocate(blocks, sizeof(mjcf_record)),
  };
  parse_blocks(&schema);
  if (file->errors) {
    return schema;
  }
  for (size_t i = 0; i < schema.element_count; i++) {
    if (!schema.elements[i].is_group) {
      link_children(&schema, &schema.elements[i]);
      build_record(&schema, &schema.elements[i]);
    }
  }
  for (size_t i = 0; i < schema.element_count; i++) {
    if (!schema.elements[i].is_group) {
      check_attrs(&schema, &schema.elements[i]);
      check_rules(&schema, &schema.elements[i]);
      check_presets(&schema, &schema.elements[i]);
    }
  }
  for (size_t i = 0; i < file->count; i = gen_block_end(file, i)) {
    if (gen_word_is(&file->lines[i], 0, "obsolete")) {
      mjcf_check_obsolete(&schema, i);
    }
  }
  return schema;
}
