// Saying what is wrong with the text of an attribute, and what its author probably meant.
#include <string.h>

#include "base/buffer.h"
#include "base/spelling.h"
#include "base/text.h"
#include "read/attribute.h"

enum { MOST_SHOWN = 60 };

// A terminated copy, cut at a character if it is long.
typedef struct shown_token {
  char text[MOST_SHOWN + 1];
} shown_token;

static shown_token show(mdl_span token) {
  size_t length = mdl_span_length(token);
  if (length > MOST_SHOWN) {
    for (length = MOST_SHOWN; length && mdl_utf8_continues(token.begin[length]);) {
      length--;
    }
  }
  shown_token shown = {{0}};
  memcpy(shown.text, token.begin, length);
  return shown;
}

// The token itself, unless references or line ends make the source differ from the value.
static mdl_loc token_loc(const mdl_attr_text *in, mdl_span token) {
  mdl_loc loc = mdl_loc_value(in->element, in->attr->name);
  const size_t prefix = (size_t)(token.end - in->text);
  if (loc.source && loc.source->text && token.begin < token.end && prefix <= loc.length &&
      memcmp(loc.source->text + loc.offset, in->text, prefix) == 0) {
    loc.offset += (uint32_t)(token.begin - in->text);
    loc.length = (uint32_t)(token.end - token.begin);
  }
  return loc;
}

// One comma between digits, in a text without any point, reads best as a decimal comma.
static bool has_decimal_comma(const mdl_attr_text *in, const char *word) {
  const char *comma = strchr(word, ',');
  return comma > word && mdl_is_digit(comma[-1]) && mdl_is_digit(comma[1]) &&
         !strchr(comma + 1, ',') && !strchr(in->text, '.') && in->attr->type != MDL_TYPE_INT;
}

static const char *number_advice(const mdl_attr_text *in, const char *word) {
  static const struct {
    const char *mark;
    const char *advice;
  } causes[] = {
      {"\u2212", "this is a typographic minus sign; write the plain '-'"},
      {"\u2013", "this is a typographic dash; write the plain minus sign '-'"},
      {"\u2014", "this is a typographic dash; write the plain minus sign '-'"},
      {"\u00a0", "this has a non-breaking space; separate numbers with plain spaces"},
      {"\u202f", "this has a non-breaking space; separate numbers with plain spaces"},
      {"\u2009", "this has a thin space; separate numbers with plain spaces"},
      {"\u200b", "this has an invisible zero-width space; delete it"},
      {"\u00b0", "leave out the degree sign; the compiler's 'angle' sets the unit"},
      {"${", "this is a template's placeholder; run the program that fills it in first"},
      {"[", "write numbers without brackets, separated by spaces"},
      {"(", "write numbers without brackets, separated by spaces"},
      {";", "separate numbers with spaces, not semicolons"},
  };
  for (size_t i = 0; i < MDL_COUNT_OF(causes); i++) {
    if (strstr(word, causes[i].mark)) {
      return causes[i].advice;
    }
  }
  if (strchr(word, ',')) {
    return has_decimal_comma(in, word) ? "write a decimal point, not a decimal comma"
                                       : "separate numbers with spaces, not commas";
  }
  return NULL;
}

mdl_attr_result mdl_bad_number(const mdl_attr_text *in, mdl_span token, bool out_of_range) {
  mdl_diags *diags = in->context->diags;
  const shown_token word = show(token);
  const bool integral = in->attr->type != MDL_TYPE_REAL && in->attr->type != MDL_TYPE_FLOAT;
  if (out_of_range) {
    mdl_report(diags, MDL_E_BAD_NUMBER, token_loc(in, token), "%s is %s for '%s'", word.text,
               integral ? "too large" : "too large, or too close to zero,", in->attr->name);
    return MDL_ATTR_FAILED;
  }
  mdl_report(diags, MDL_E_BAD_NUMBER, token_loc(in, token), "'%s' takes %s, and '%s' is not one",
             in->attr->name, integral ? "whole numbers" : "numbers", word.text);
  const char *advice = number_advice(in, word.text);
  if (advice) {
    mdl_hint(diags, "%s", advice);
  }
  return MDL_ATTR_FAILED;
}

static void hint_all_keywords(const mdl_context *context, const mdl_keywords *keywords) {
  mdl_buffer list = {.heap = context->heap};
  const char *held = NULL;  // so that "or" can stand before the last
  for (size_t i = 0; i < keywords->count; i++) {
    if (mdl_releases_have(keywords->items[i].releases, mdl_release_of(context))) {
      mdl_buffer_format(&list, "%s%s", list.size ? ", " : "", held ? held : "");
      held = keywords->items[i].word;
    }
  }
  mdl_buffer_format(&list, "%s%s", list.size ? " or " : "", held ? held : "");
  const char *text = mdl_buffer_text(&list);
  if (text) {
    mdl_hint(context->diags, "expected %s", text);
  }
  mdl_buffer_free(&list);
}

mdl_attr_result mdl_bad_keyword(const mdl_attr_text *in, mdl_span token,
                                const mdl_keywords *keywords) {
  mdl_diags *diags = in->context->diags;
  const shown_token word = show(token);
  mdl_report(diags, MDL_E_BAD_KEYWORD, token_loc(in, token), "'%s' is not a keyword of '%s'",
             word.text, in->attr->name);
  mdl_spelling spelling = {.word = word.text};
  for (size_t i = 0; i < keywords->count; i++) {
    if (mdl_releases_have(keywords->items[i].releases, mdl_release_of(in->context))) {
      mdl_spelling_offer(&spelling, keywords->items[i].word);
    }
  }
  if (!spelling.best) {
    hint_all_keywords(in->context, keywords);
  } else if (mdl_equal_ignoring_case(spelling.best, word.text)) {
    mdl_hint(diags, "letter case matters: write '%s'", spelling.best);
  } else {
    mdl_hint(diags, "did you mean '%s'?", spelling.best);
  }
  return MDL_ATTR_FAILED;
}

mdl_attr_result mdl_bad_count(const mdl_attr_text *in, size_t count) {
  const mdl_attr *attr = in->attr;
  const mdl_loc loc = mdl_loc_value(in->element, attr->name);
  if (attr->min_count == attr->max_count) {
    mdl_report(in->context->diags, MDL_E_WRONG_COUNT, loc, "'%s' takes %d value%s, not %zu",
               attr->name, attr->min_count, attr->min_count == 1 ? "" : "s", count);
  } else {
    mdl_report(in->context->diags, MDL_E_WRONG_COUNT, loc, "'%s' takes %d to %d values, not %zu",
               attr->name, attr->min_count, attr->max_count, count);
  }
  return MDL_ATTR_FAILED;
}

mdl_attr_result mdl_bad_token(const mdl_attr_text *in, mdl_span token, const char *problem) {
  mdl_report(in->context->diags, MDL_E_BAD_VALUE, token_loc(in, token), "'%s' %s", in->attr->name,
             problem);
  return MDL_ATTR_FAILED;
}
