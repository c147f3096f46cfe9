// Start tags on trial.
#include <string.h>

#include "tidy/meaning.h"

void mdl_phrase_of(const mdl_draft_node *node, mdl_phrase *phrase) {
  phrase->tag = node->tag;
  phrase->count = node->attrs.count;
  for (size_t i = 0; i < phrase->count; i++) {
    phrase->attrs[i] = node->attrs.items[i];
  }
}

static size_t place_of(const mdl_phrase *phrase, const char *name) {
  size_t place = 0;
  while (place < phrase->count && strcmp(phrase->attrs[place].name, name) != 0) {
    place++;
  }
  return place;
}

const char *mdl_phrase_get(const mdl_phrase *phrase, const char *name) {
  const size_t place = place_of(phrase, name);
  return place < phrase->count ? phrase->attrs[place].text : NULL;
}

void mdl_phrase_set(mdl_phrase *phrase, const char *name, const char *text) {
  const size_t place = place_of(phrase, name);
  const mdl_attr *row = mdl_row_named(phrase->tag, name);
  if (row && text && place < MDL_MOST_WORDS) {
    phrase->attrs[place] = (mdl_draft_attr){row->name, text, row};
    phrase->count += place == phrase->count;
  }
}

void mdl_phrase_unset(mdl_phrase *phrase, const char *name) {
  const size_t place = place_of(phrase, name);
  if (place < phrase->count) {
    mdl_draft_attr *gone = &phrase->attrs[place];
    memmove(gone, gone + 1, (--phrase->count - place) * sizeof *gone);
  }
}

void mdl_phrase_retag(mdl_phrase *phrase, const mdl_tag *tag) {
  size_t kept = 0;
  for (size_t i = 0; i < phrase->count; i++) {
    phrase->attrs[kept] = phrase->attrs[i];
    phrase->attrs[kept].row = mdl_row_named(tag, phrase->attrs[i].name);
    kept += phrase->attrs[kept].row != NULL;
  }
  phrase->tag = tag;
  phrase->count = kept;
}

size_t mdl_phrase_length(const mdl_phrase *phrase) {
  size_t length = strlen(phrase->tag->name);
  for (size_t i = 0; i < phrase->count; i++) {
    length += strlen(phrase->attrs[i].name) + strlen(" =\"\"") + strlen(phrase->attrs[i].text);
  }
  return length;
}

void mdl_draft_rephrase(mdl_draft *draft, mdl_draft_node *node, const mdl_phrase *phrase) {
  node->tag = phrase->tag;
  node->name = phrase->tag->name;
  node->attrs.count = 0;
  for (size_t i = 0; i < phrase->count; i++) {
    (void)MDL_PUSH(&draft->arena, &node->attrs, phrase->attrs[i]);
  }
}
