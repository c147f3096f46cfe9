// Runs of text that something else owns.
#ifndef MDL_XML_SPAN_H
#define MDL_XML_SPAN_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#include "base/text.h"

typedef struct mdl_span {
  const char *begin;
  const char *end;
} mdl_span;

// MuJoCo also takes vertical tabs and form feeds for white space.
static inline bool mdl_xml_is_space(char character) {
  return character == ' ' || (character >= '\t' && character <= '\r');
}

static inline mdl_span mdl_span_of(const char *text) {
  return (mdl_span){text, text + strlen(text)};
}

static inline size_t mdl_span_length(mdl_span span) { return (size_t)(span.end - span.begin); }

static inline bool mdl_span_starts(mdl_span span, const char *prefix) {
  const size_t length = strlen(prefix);
  return mdl_span_length(span) >= length && memcmp(span.begin, prefix, length) == 0;
}

static inline bool mdl_span_equal(mdl_span a, mdl_span b) {
  return mdl_span_length(a) == mdl_span_length(b) &&
         memcmp(a.begin, b.begin, mdl_span_length(a)) == 0;
}

// Whether the span is `lower_case`, in any letter case.
static inline bool mdl_span_spells(mdl_span span, const char *lower_case) {
  while (span.begin < span.end && *lower_case && mdl_to_lower(*span.begin) == *lower_case) {
    span.begin++;
    lower_case++;
  }
  return span.begin == span.end && !*lower_case;
}

// Where `word`, which is not empty, first stands in the span; NULL if nowhere.
static inline const char *mdl_span_find(mdl_span span, const char *word) {
  for (;; span.begin++) {
    span.begin = memchr(span.begin, word[0], mdl_span_length(span));
    if (!span.begin || mdl_span_starts(span, word)) {
      return span.begin;
    }
  }
}

static inline mdl_span mdl_span_trim(mdl_span span) {
  while (span.begin < span.end && mdl_xml_is_space(span.begin[0])) {
    span.begin++;
  }
  while (span.begin < span.end && mdl_xml_is_space(span.end[-1])) {
    span.end--;
  }
  return span;
}

static inline bool mdl_span_is_blank(mdl_span span) {
  return mdl_span_length(mdl_span_trim(span)) == 0;
}

#endif
