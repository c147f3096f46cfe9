// Checking the `obsolete` blocks, and emitting their table.
#include <string.h>

#include "emit.h"
#include "schema.h"

enum { WORD_SUBJECT, WORD_VERSION, WORD_MIGRATION, WORD_DETAIL, WORD_COUNT };

typedef struct subject {
  const char *form;  // the end of its MDL_OBSOLETE_ constant
  const char *name;
  const char *value;
} subject;

static subject parse_subject(const char *word) {
  const int length = (int)strlen(word);
  const char *equals = strchr(word, '=');
  if (length > 2 && (word[0] == '<' || word[0] == '(')) {
    return (subject){word[0] == '<' ? "ELEMENT" : "USE", gen_format("%.*s", length - 2, word + 1),
                     NULL};
  }
  return equals ? (subject){"VALUE", gen_format("%.*s", (int)(equals - word), word), equals + 1}
                : (subject){"ATTRIBUTE", word, NULL};
}

static bool has(const mjcf_element *element, const subject *about, const char *name) {
  if (strcmp(about->form, "ELEMENT") != 0) {
    const mjcf_attr *attr = mjcf_find_attr(element, name);
    return attr && (about->value || !attr->releases.until);
  }
  for (size_t i = 0; i < element->child_count; i++) {
    if (strcmp(element->children[i].element->tag, name) == 0) {
      return true;
    }
  }
  return false;
}

static void check_entry(gen_schema *file, const mjcf_element *element, const gen_line *line) {
  const bool renamed = gen_word_is(line, WORD_MIGRATION, "rename");
  if (line->count != WORD_COUNT || line->words[WORD_DETAIL].quoted == renamed) {
    gen_error(file, line, "expected a subject, a version, a migration, and advice or a new name");
    return;
  }
  const subject about = parse_subject(line->words[WORD_SUBJECT].text);
  const bool remains = about.value || strcmp(about.form, "USE") == 0;
  const char *successor = line->words[WORD_DETAIL].text;
  if (has(element, &about, about.name) != remains) {
    gen_error(file, line, "'%s' %s '%s'", element->name, remains ? "has no" : "still has",
              about.name);
  } else if (renamed && !has(element, &about, successor)) {
    gen_error(file, line, "'%s' has no '%s'", element->name, successor);
  }
}

void mjcf_check_obsolete(const mjcf_schema *schema, size_t line_index) {
  gen_schema *file = schema->file;
  const gen_line *head = &file->lines[line_index];
  const size_t end = gen_block_end(file, line_index);
  if (head->count < 2 || end == line_index + 1) {
    gen_error(file, head, "expected the names of elements, and entries below them");
  }
  for (size_t i = 1; i < head->count; i++) {
    mjcf_element *element = (mjcf_element *)mjcf_find_element(schema, head->words[i].text);
    if (!element || element->is_group || element->obsolete) {
      gen_error(file, head, "'%s' is no element, or has such a block already", head->words[i].text);
      continue;
    }
    element->obsolete = head + 1;
    element->obsolete_count = end - line_index - 1;
    for (size_t j = 0; j < element->obsolete_count; j++) {
      check_entry(file, element, &element->obsolete[j]);
    }
  }
}

void mjcf_emit_obsolete(gen_output *output, const mjcf_element *element) {
  bool has_values = false;
  gen_print(output, "  .obsolete_count = %zu, .obsolete = (const mdl_obsolete[]){\n",
            element->obsolete_count);
  for (size_t i = 0; i < element->obsolete_count; i++) {
    const gen_word *words = element->obsolete[i].words;
    const subject about = parse_subject(words[WORD_SUBJECT].text);
    gen_print(output, "    {MDL_OBSOLETE_%s, MDL_MIGRATE_%s, \"%s\", \"%s\", ", about.form,
              gen_upper(words[WORD_MIGRATION].text), about.name, words[WORD_VERSION].text);
    gen_print_string(output, words[WORD_DETAIL].text);
    gen_print(
        output, ", %s, %s},\n", about.value ? gen_format("\"%s\"", about.value) : "NULL",
        gen_releases_text((gen_releases){.until = gen_release_number(words[WORD_VERSION].text)}));
    has_values = has_values || about.value;
  }
  gen_print(output, "  }, .has_obsolete_values = %d,\n", has_values);
}
