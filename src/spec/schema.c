// Look-ups in the generated tables.
#include "spec/schema.h"

#include <string.h>

_Static_assert(sizeof(mdl_object) == sizeof(int32_t), "keyword members are accessed as int32_t");

const mdl_keywords mdl_bool_keywords = {
    .items = (const mdl_keyword[]){{.word = "false"}, {.word = "true", .value = 1}}, .count = 2};

// Most names differ within two characters, which spares the call.
static inline bool same_name(const char *known, const char *name) {
  return known[0] == name[0] && known[1] == name[1] && strcmp(known, name) == 0;
}

int mdl_tag_row(const mdl_tag *tag, const char *name) {
  for (size_t i = 0; i < tag->attr_count; i++) {
    if (same_name(tag->attrs[i]->name, name)) {
      return (int)i;
    }
  }
  return -1;
}

int mdl_tag_row_in(const mdl_tag *tag, const char *name, mdl_release release) {
  int found = -1;
  for (size_t i = 0; i < tag->attr_count; i++) {
    if (!same_name(tag->attrs[i]->name, name)) {
      continue;
    }
    if (mdl_attr_exists(tag->attrs[i], release)) {
      return (int)i;
    }
    found = (int)i;
  }
  return found;
}

const mdl_element *mdl_record_defaults(const mdl_record *record, mdl_release release) {
  for (size_t i = 0; i < record->edition_count; i++) {
    if (mdl_releases_have(record->editions[i].releases, release)) {
      return record->editions[i].defaults;
    }
  }
  return record->defaults;
}

const mdl_child_rule *mdl_tag_child(const mdl_tag *tag, const char *name) {
  for (size_t i = 0; i < tag->child_count; i++) {
    if (same_name(tag->children[i].tag->name, name)) {
      return &tag->children[i];
    }
  }
  return NULL;
}

bool mdl_constraint_holds(const mdl_constraint *rule, uint64_t present) {
  size_t touched = 0;
  for (size_t i = 0; i < rule->count; i++) {
    touched += (present & rule->bundles[i]) != 0;
  }
  switch (rule->type) {
    case MDL_CONSTRAINT_APART:
      return touched <= 1;
    case MDL_CONSTRAINT_EITHER:
      return touched >= 1;
    case MDL_CONSTRAINT_TOGETHER:
      break;
  }
  return touched == 0 || touched == rule->count;
}

const mdl_keyword *mdl_keyword_find(const mdl_keywords *keywords, const char *word, size_t length) {
  for (size_t i = 0; i < keywords->count; i++) {
    const char *known = keywords->items[i].word;
    if (known[0] == word[0] && strncmp(known, word, length) == 0 && !known[length]) {
      return &keywords->items[i];
    }
  }
  return NULL;
}

const mdl_keyword *mdl_keyword_of(const mdl_keywords *keywords, int32_t value) {
  for (size_t i = 0; i < keywords->count; i++) {
    if (keywords->items[i].value == value) {
      return &keywords->items[i];
    }
  }
  return NULL;
}

const char *mdl_keyword_word(const mdl_keywords *keywords, int32_t value) {
  const mdl_keyword *keyword = mdl_keyword_of(keywords, value);
  return keyword ? keyword->word : NULL;
}

static int32_t number_in(const mdl_keyword *keyword, mdl_release release) {
  for (size_t i = 0; i < keyword->number_count; i++) {
    if (mdl_releases_have(keyword->numbers[i].releases, release)) {
      return keyword->numbers[i].number;
    }
  }
  return keyword->value;
}

int32_t mdl_keyword_to_number(const mdl_keywords *keywords, int32_t value, mdl_release release) {
  const mdl_keyword *keyword = mdl_keyword_of(keywords, value);
  return keyword ? number_in(keyword, release) : value;
}

int32_t mdl_keyword_from_number(const mdl_keywords *keywords, int32_t number, mdl_release release) {
  for (size_t i = 0; i < keywords->count; i++) {
    const mdl_keyword *keyword = &keywords->items[i];
    if (mdl_releases_have(keyword->releases, release) && number_in(keyword, release) == number) {
      return keyword->value;
    }
  }
  return number;
}

const char *mdl_kind_word(mdl_object kind) {
  switch (kind) {
    case MDL_OBJ_FRAME:
      return "frame";
    case MDL_OBJ_CLASS:
      return "class";
    case MDL_OBJ_MODEL:
      return "model";
    default:
      return mdl_keyword_word(&mdl_object_keywords, kind);
  }
}

const char *mdl_kind_name(mdl_object kind) {
  switch (kind) {
    case MDL_OBJ_UNKNOWN:
      return "element";
    case MDL_OBJ_XBODY:
      return "body";
    case MDL_OBJ_PLUGIN:
      return "plugin instance";
    default:
      return mdl_kind_word(kind);
  }
}
