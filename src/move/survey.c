// Which parts of MJCF a model uses, and so which rules can touch it.
#include "move/survey.h"

#include <stdio.h>
#include <string.h>

#include "spec/report.h"
#include "spec/value.h"

enum { WORD_BITS = 32 };

static uint32_t word_bit(int32_t value) {
  return value >= 0 && value < WORD_BITS ? UINT32_C(1) << value : 0;
}

static void add_element(mdl_usage *usage, const mdl_element *element, mdl_release release) {
  const mdl_tag *tag = element->tag;
  const mdl_element *defaults = mdl_record_defaults(tag->record, release);
  mdl_tag_usage *seen = &usage->tags[tag->id];
  seen->present = true;
  usage->has_urdf |= element->loc.source && element->loc.source->is_urdf;
  usage->tags[element->written_as].present |= element->written_as != 0;
  for (size_t i = 0; i < tag->attr_count; i++) {
    const mdl_attr *attr = tag->attrs[i];
    if (attr->flags & MDL_ATTR_SHORTHAND || attr->type >= MDL_TYPE_NAME) {
      continue;
    }
    seen->rows |= (uint64_t)!mdl_values_equal(element, defaults, attr) << i;
    if (attr->type == MDL_TYPE_KEYWORD && attr->storage == MDL_STORED_INLINE) {
      seen->words[i] |= word_bit(*(const int32_t *)mdl_values_of(element, attr).items);
    }
  }
}

void mdl_usage_add(mdl_usage *usage, const mdl_spec *spec) {
  const mdl_element *top = &spec->root->base;
  for (const mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    add_element(usage, element, spec->release);
  }
}

// End `text` at the separator, and return what follows it; NULL if there is none.
static char *split(char *text, char separator) {
  char *rest = text ? strchr(text, separator) : NULL;
  if (rest) {
    *rest++ = '\0';
  }
  return rest;
}

static bool tag_meets(const mdl_tag *tag, const mdl_tag_usage *seen, const char *attribute,
                      const char *word) {
  const int row = attribute ? mdl_tag_row(tag, attribute) : -1;
  if (row < 0) {
    return !attribute;
  }
  if (!word) {
    return seen->rows >> row & 1;
  }
  const mdl_keywords *keywords = tag->attrs[row]->keywords;
  const mdl_keyword *keyword = keywords ? mdl_keyword_find(keywords, word, strlen(word)) : NULL;
  return keyword && seen->words[row] & word_bit(keyword->value);
}

static bool meets(const mdl_usage *usage, const char *need, size_t length) {
  mdl_label name;
  (void)snprintf(name.text, sizeof name.text, "%.*s", (int)length, need);
  if (strcmp(name.text, "robot") == 0) {
    return usage->has_urdf;
  }
  char *attribute = split(name.text, '.');
  const char *word = split(attribute, '=');
  for (size_t id = 0; id < MDL_TAG_COUNT; id++) {
    if (usage->tags[id].present && strcmp(mdl_tags[id].name, name.text) == 0 &&
        tag_meets(&mdl_tags[id], &usage->tags[id], attribute, word)) {
      return true;
    }
  }
  return false;
}

bool mdl_usage_meets(const mdl_usage *usage, const char *need) {
  return meets(usage, need, strlen(need));
}

// Each line of needs ends with a semicolon, and one word of each line must be met.
static bool has_needs(const mdl_usage *usage, const char *needs) {
  bool met = false;
  while (*needs) {
    const size_t length = strcspn(needs, " ;");
    met = met || meets(usage, needs, length);
    if (needs[length] == ';' && !met) {
      return false;
    }
    met = met && needs[length] != ';';
    needs += length + 1;
  }
  return true;
}

bool mdl_rule_separates(const mdl_usage *usage, mdl_rule_id rule, mdl_release a, mdl_release b) {
  return mdl_holds_in(a, rule) != mdl_holds_in(b, rule) && has_needs(usage, mdl_rules[rule].needs);
}

bool mdl_rule_touches(const mdl_rule *rule, const char *name) {
  for (const char *word = rule->touches; *word;) {
    const size_t length = strcspn(word, " ;");
    const bool is_prefix = word[length - 1] == '*';
    if (strncmp(word, name, length - is_prefix) == 0 && (is_prefix || !name[length])) {
      return true;
    }
    word += length + 1;
  }
  return false;
}
