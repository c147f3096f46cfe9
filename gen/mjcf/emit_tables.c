// Emitting mjcf_tables.c.
#include <string.h>

#include "emit.h"
#include "schema.h"

// Tags of one record share the rows that they have in common.
typedef struct row {
  const mjcf_record *record;
  const mjcf_attr *attr;
} row;

typedef struct tables {
  gen_output *output;
  row *rows;
  size_t row_count;
} tables;

static size_t row_number(const tables *out, const mjcf_record *record, const mjcf_attr *attr) {
  size_t i = 0;
  while (i < out->row_count && (out->rows[i].record != record || out->rows[i].attr != attr)) {
    i++;
  }
  return i;
}

static void emit_keyword(gen_output *output, const mjcf_keywords *set,
                         const mjcf_keyword *keyword) {
  gen_print(output, "  {\"%s\", %s, %d, %s, ", keyword->word, keyword->enumerator, keyword->alone,
            gen_releases_text(keyword->releases));
  size_t count = 0;
  for (size_t i = 0; i < set->renumbered_count; i++) {
    const mjcf_keyword *again = &set->renumbered[i];
    if (strcmp(again->word, keyword->word) == 0) {
      gen_print(output, "%s{%ld, %s}", count++ ? ", " : "(const mdl_keyword_number[]){",
                again->value, gen_releases_text(again->releases));
    }
  }
  gen_print(output, "%s, %zu},\n", count ? "}" : "NULL", count);
}

static void emit_keywords(gen_output *output, const mjcf_keywords *set) {
  gen_print(output, "static const mdl_keyword %s_words[] = {\n", set->name);
  size_t count = 0;
  for (size_t i = 0; i < set->count; i++) {
    if (set->items[i].spelled) {
      emit_keyword(output, set, &set->items[i]);
      count++;
    }
  }
  gen_print(output, "};\nconst mdl_keywords mdl_%s_keywords = {%s_words, %zu};\n\n", set->name,
            set->name, count);
}

static void emit_location(gen_output *output, const mjcf_record *record, const mjcf_attr *attr) {
  const bool shorthand = attr->flags & MJCF_SHORTHAND;
  const mjcf_attr *const *members = shorthand ? record->shorthands : record->members;
  size_t member = 0;
  while (strcmp(members[member]->field, attr->field) != 0) {
    member++;
  }
  gen_print(output, ".member = %zu, .offset = offsetof(mdl_%s%s, %s%s),", member, record->name,
            shorthand ? "_shorthand" : "", attr->type->header_field ? "base." : "", attr->field);
  if (attr->kind_field) {
    gen_print(output, " .kind_offset = offsetof(mdl_%s, %s),", record->name, attr->kind_field);
  }
}

static void emit_row_members(gen_output *output, const mjcf_record *record, const mjcf_attr *attr) {
  static const char *const storages[] = {"INLINE", "BOXED", "LIST"};
  gen_print(output, ".name = \"%s\", .type = MDL_TYPE_%s, .storage = MDL_STORED_%s,\n  ",
            attr->name, gen_upper(attr->type->word), storages[attr->storage]);
  emit_location(output, record, attr);
  gen_print(output, "\n  .min_count = %ld, .max_count = %ld, .minimum = %ld, .flags = 0",
            attr->min_count, attr->max_count, attr->minimum);
  for (unsigned bit = 0; bit < MJCF_FLAG_COUNT; bit++) {
    if (attr->flags & 1U << bit) {
      gen_print(output, " | MDL_ATTR_%s", gen_upper(mjcf_flag_words[bit]));
    }
  }
  if (attr->keywords) {
    gen_print(output, ", .keywords = &mdl_%s_keywords", attr->keywords->name);
  }
  if (attr->kind) {
    gen_print(output, ", .kind = %s", attr->kind->enumerator);
  }
  if (attr->usual) {
    gen_print(output, ", .usual = (const double[%ld])%s", attr->max_count, attr->usual);
  }
  if (attr->units) {
    gen_print(output, ", .units = %s, .unit_count = %ld", attr->units, attr->unit_count);
  }
  if (attr->folder) {
    gen_print(output, ", .folder = MDL_FOLDER_%s", gen_upper(attr->folder));
  }
  if (attr->aliases) {
    gen_print(output, ", .aliases = &mdl_%s_keywords", attr->aliases->name);
  }
  gen_print(
      output, ",\n  .angle = MDL_ANGLES_%s, .merge = MDL_MERGE_%s, .bit = %ld, .releases = %s",
      gen_upper(attr->angle ? attr->angle : "none"), gen_upper(attr->merge ? attr->merge : "never"),
      attr->bit, gen_releases_text(attr->releases));
  gen_print(output, ",\n  .description = ");
  gen_print_string(output, attr->description);
}

// Each variant is a whole row, inside the one that points to it.
static void emit_row(gen_output *output, const mjcf_record *record, const mjcf_attr *attr) {
  for (const mjcf_attr *form = attr; form; form = form->variant) {
    gen_print(output, "%s{", form == attr ? "" : ",\n  .variant = &(const mdl_attr)");
    emit_row_members(output, record, form);
  }
  for (const mjcf_attr *form = attr; form; form = form->variant) {
    gen_print(output, "}");
  }
  gen_print(output, ",\n");
}

static void emit_rows(tables *out, const mjcf_schema *schema) {
  gen_print(out->output, "static const mdl_attr rows[] = {\n");
  for (size_t i = 0; i < schema->element_count; i++) {
    const mjcf_element *element = &schema->elements[i];
    for (size_t j = 0; element->record && j < element->attr_count; j++) {
      if (row_number(out, element->record, element->attrs[j]) == out->row_count) {
        out->rows[out->row_count++] = (row){element->record, element->attrs[j]};
        emit_row(out->output, element->record, element->attrs[j]);
      }
    }
  }
  gen_print(out->output, "};\n\n");
}

// A compound literal of pointers to the rows that have none of the `skipped` flags, and its length.
static void emit_row_list(const tables *out, const mjcf_record *record,
                          const mjcf_attr *const *attrs, size_t count, unsigned skipped) {
  size_t listed = 0;
  for (size_t i = 0; i < count; i++) {
    if (!(attrs[i]->flags & skipped)) {
      gen_print(out->output, "%srows + %zu", listed++ ? ", " : "(const mdl_attr *const[]){",
                row_number(out, record, attrs[i]));
    }
  }
  gen_print(out->output, "%s, %zu", listed ? "}" : "NULL", listed);
}

// The default of a member in the release `at`; with 0, the one on the attribute's own line.
static const char *initializer_in(const mjcf_attr *member, uint32_t at) {
  for (const mjcf_attr *form = member->variant; form && at; form = form->variant) {
    if (gen_releases_overlap(form->releases, (gen_releases){at, at + 1})) {
      return form->initializer;
    }
  }
  return member->initializer;
}

static void emit_defaults(gen_output *output, const mjcf_record *record, uint32_t at) {
  gen_print(output, "{.base = {0}");
  for (size_t i = 0; i < record->member_count; i++) {
    const char *initializer = initializer_in(record->members[i], at);
    if (initializer) {
      gen_print(output, ",\n  .%s = %s", record->members[i]->field, initializer);
    }
  }
  gen_print(output, "}");
}

// The first release after `at` in which a default of the record may change, or 0.
static uint32_t next_change(const mjcf_record *record, uint32_t at) {
  gen_releases span = {.since = at};
  for (size_t i = 0; i < record->member_count; i++) {
    for (const mjcf_attr *form = record->members[i]->variant; form; form = form->variant) {
      const uint32_t edge = form->releases.since > at ? form->releases.since : form->releases.until;
      if (edge > at && form->initializer != record->members[i]->initializer) {
        span = gen_releases_meet(span, (gen_releases){.until = edge});
      }
    }
  }
  return span.until;
}

// The defaults of each span of releases in which they are not the usual ones.
static size_t emit_editions(gen_output *output, const mjcf_record *record) {
  size_t count = 0;
  for (gen_releases span = {.until = 1}; span.until;) {
    span = (gen_releases){span.until, next_change(record, span.until)};
    bool differs = false;
    for (size_t i = 0; i < record->member_count; i++) {
      differs |= initializer_in(record->members[i], span.since) != record->members[i]->initializer;
    }
    if (differs) {
      gen_print(output, "%s\n {%s, (const mdl_element *)&(const mdl_%s)",
                count++ ? "," : "(const mdl_edition[]){", gen_releases_text(span), record->name);
      emit_defaults(output, record, span.since);
      gen_print(output, "}");
    }
  }
  gen_print(output, "%s", count ? "}" : "NULL");
  return count;
}

static void emit_record(const tables *out, const mjcf_record *record) {
  const char *name = record->name;
  gen_print(out->output, "const mdl_%s mdl_%s_defaults = ", name, name);
  emit_defaults(out->output, record, 0);
  gen_print(out->output, ";\nstatic const mdl_record %s_record = {sizeof(mdl_%s), ", name, name);
  gen_print(out->output, "&mdl_%s_defaults.base, ", name);
  emit_row_list(out, record, record->members, record->member_count, 0);
  gen_print(out->output, ", ");
  const size_t editions = emit_editions(out->output, record);
  gen_print(out->output, ", %zu};\n\n", editions);
}

static void emit_children(gen_output *output, const mjcf_element *element) {
  gen_print(output, "  .child_count = %zu, .children = (const mdl_child_rule[]){\n",
            element->child_count);
  bool has_parts = false;
  for (size_t i = 0; i < element->child_count; i++) {
    const mjcf_child *child = &element->children[i];
    gen_print(output, "    {.tag = &mdl_tags[MDL_TAG_%s], .once = %d, .releases = %s",
              gen_upper(child->element->name), child->once, gen_releases_text(child->releases));
    if (child->slot) {
      gen_print(output, ", .slot = offsetof(mdl_%s, %s)", element->record->name, child->slot);
      has_parts = true;
    }
    gen_print(output, "},\n");
  }
  gen_print(output, "  }, .has_parts = %d,\n", has_parts);
}

static void emit_rules(gen_output *output, const mjcf_element *element) {
  gen_print(output, "  .rule_count = %zu, .rules = (const mdl_constraint[]){\n",
            element->rule_count);
  for (size_t i = 0; i < element->rule_count; i++) {
    const gen_line *rule = element->rules[i];
    const bool lenient = gen_word_is(rule, 0, "override");
    gen_print(output, "    {MDL_CONSTRAINT_%s, %zu, (const uint64_t[]){",
              lenient ? "APART" : gen_upper(rule->words[0].text), rule->count - 1);
    for (size_t j = 1; j < rule->count; j++) {
      gen_print(output, "0x%llxU, ", mjcf_bundle_mask(element, rule->words[j].text));
    }
    gen_print(output, "}, %s},\n", lenient ? "true" : "false");
  }
  gen_print(output, "  },\n");
}

static void emit_presets(gen_output *output, const mjcf_element *element) {
  const gen_line *line = element->presets;
  gen_print(output, "  .preset_count = %zu, .presets = (const mdl_preset[]){", line->count / 2);
  for (size_t i = 1; i < line->count; i += 2) {
    const mjcf_attr *member = mjcf_find_member(element->record, line->words[i].text);
    gen_print(output, "{offsetof(mdl_%s, %s), %s}, ", element->record->name, member->field,
              mjcf_constant(member, &line->words[i + 1]));
  }
  gen_print(output, "},\n");
}

static void emit_attr_masks(gen_output *output, const mjcf_element *element) {
  unsigned long long required = 0;
  unsigned long long sometimes = 0;
  bool classed = false;
  bool has_files = false;
  for (size_t i = 0; i < element->attr_count; i++) {
    const mjcf_attr *attr = element->attrs[i];
    required |= attr->flags & MJCF_REQUIRED ? mjcf_row_mask(element, attr) : 0;
    for (const mjcf_attr *form = attr->variant; form; form = form->variant) {
      sometimes |= form->flags & MJCF_REQUIRED ? mjcf_row_mask(element, attr) : 0;
    }
    classed = classed || strcmp(attr->type->word, "class") == 0;
    has_files = has_files || attr->folder;
  }
  gen_print(output, ", .required = 0x%llxU, .classed = %d, .has_files = %d,\n", required, classed,
            has_files);
  if (sometimes & ~required) {
    gen_print(output, "   .sometimes_required = 0x%llxU,\n", sometimes & ~required);
  }
}

static void emit_tag(const tables *out, const mjcf_element *element) {
  gen_output *output = out->output;
  gen_print(output, "{.id = MDL_TAG_%s, .name = \"%s\", .record = &%s_record, .description = ",
            gen_upper(element->name), element->tag,
            element->record ? element->record->name : "bare");
  gen_print_string(output, element->description);
  gen_print(output, ",\n  .macro = %d, .lax = %d, .kind = %s, .defaults_for = %s,\n  .attrs = ",
            element->macro, element->lax, element->kind ? element->kind->enumerator : "0",
            element->defaults_for ? element->defaults_for->enumerator : "0");
  emit_row_list(out, element->record, element->attrs, element->attr_count, MJCF_HIDDEN);
  emit_attr_masks(output, element);
  gen_print(output, "  .releases = %s,\n", gen_releases_text(element->releases));
  if (element->measures) {
    gen_print(output, "  .measures = %s,\n", element->measures);
  }
  if (element->child_count) {
    emit_children(output, element);
  }
  if (element->rule_count) {
    emit_rules(output, element);
  }
  if (element->obsolete) {
    mjcf_emit_obsolete(output, element);
  }
  if (element->presets) {
    emit_presets(output, element);
  }
  gen_print(output, "},\n");
}

void gen_emit_mjcf_tables(gen_schema *file, gen_output *output) {
  const mjcf_schema schema = mjcf_load(file);
  if (file->errors) {
    return;
  }
  tables out = {output, gen_allocate(schema.element_count * MJCF_MOST_ROWS, sizeof(row)), 0};
  gen_print(output, MJCF_BANNER "#include \"mjcf_records.h\"\n\n");
  for (size_t i = 0; i < schema.keywords_count; i++) {
    emit_keywords(output, &schema.keywords[i]);
  }
  emit_rows(&out, &schema);
  gen_print(output, "static const mdl_element bare_defaults = {0};\n");
  gen_print(output,
            "static const mdl_record bare_record = {.size = sizeof(mdl_element), "
            ".defaults = &bare_defaults};\n\n");
  for (size_t i = 0; i < schema.record_count; i++) {
    emit_record(&out, &schema.records[i]);
  }
  gen_print(output, "const mdl_tag mdl_tags[MDL_TAG_COUNT] = {\n");
  for (size_t i = 0; i < schema.element_count; i++) {
    if (!schema.elements[i].is_group) {
      emit_tag(&out, &schema.elements[i]);
    }
  }
  gen_print(output, "};\n");
}
