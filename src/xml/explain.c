// Saying why a text is not XML.
#include "xml/explain.h"

#include "xml/characters.h"

typedef struct report {
  mdl_diags *diags;
  const mdl_source *source;
  const mdl_token *token;
} report;

static bool is_odd_space(uint32_t code) {
  return code == 0xa0 || (code >= 0x2000 && code <= 0x200d) || code == 0x202f || code == 0x2060 ||
         code == 0x3000 || code == 0xfeff;
}

static bool is_typographic_quote(uint32_t code) {
  return (code >= 0x2018 && code <= 0x201f) || code == 0x2032 || code == 0x2033 || code == 0xab ||
         code == 0xbb || code == 0xff02;
}

static mdl_span find_character(mdl_span text, bool (*matches)(uint32_t code)) {
  for (; text.begin < text.end; text.begin++) {
    const mdl_character found = mdl_xml_read_utf8(text);
    if (found.length && matches(found.code)) {
      return (mdl_span){text.begin, text.begin + found.length};
    }
  }
  return (mdl_span){0};
}

mdl_span mdl_xml_find_odd_space(mdl_span text) { return find_character(text, is_odd_space); }

static bool say(const report *r, mdl_span place, const char *message, const char *hint) {
  mdl_report(r->diags, MDL_E_XML_SYNTAX, mdl_span_loc(r->source, place), "%s", message);
  mdl_hint(r->diags, "%s", hint);
  return false;
}

static bool say_typographic(const report *r, mdl_span quote) {
  return say(r, quote, "a typographic quote cannot open or close a value",
             "use the straight quote \"");
}

// A value without its closing quote runs on to the next opening quote, which follows an `=`.
static const mdl_token_attr *find_runaway_value(const mdl_token *tag) {
  for (size_t i = 0; i < tag->attr_count; i++) {
    const mdl_span value = mdl_span_trim(tag->attrs[i].value);
    if (mdl_span_length(value) > 0 && value.end[-1] == '=') {
      return &tag->attrs[i];
    }
  }
  return tag->fault == MDL_TOKEN_OPEN_QUOTE ? &tag->attrs[tag->attr_count - 1] : NULL;
}

static bool explain_runaway(const report *r, const mdl_token_attr *attr) {
  const char *line_end = mdl_span_find(attr->value, "\n");
  const mdl_span line = {attr->value.begin, line_end ? line_end : attr->value.end};
  const mdl_span typographic = find_character(line, is_typographic_quote);
  if (typographic.begin) {
    return say_typographic(r, typographic);
  }
  const mdl_span quote = {attr->value.begin - 1, attr->value.begin};
  mdl_report(r->diags, MDL_E_XML_SYNTAX, mdl_span_loc(r->source, quote),
             "the value of '%.*s' has no closing quote", (int)mdl_span_length(attr->name),
             attr->name.begin);
  mdl_hint(r->diags, "end it with %c", *quote.begin);
  return false;
}

// The first odd space of the tag, outside its values, up to and including the character at fault.
static mdl_span find_odd_space_in_tag(const mdl_token *tag, mdl_span culprit) {
  mdl_span space = mdl_xml_find_odd_space(tag->body);
  for (size_t i = 0; i < tag->attr_count && !space.begin; i++) {
    space = mdl_xml_find_odd_space(tag->attrs[i].name);
  }
  return space.begin ? space : mdl_xml_find_odd_space(culprit);
}

static bool explain_unended(const report *r) {
  const mdl_span head = mdl_token_head(r->token);
  switch (r->token->kind) {
    case MDL_TOKEN_COMMENT:
      return say(r, head, "this comment never ends", "end it with '-->'");
    case MDL_TOKEN_CDATA:
      return say(r, head, "this CDATA section never ends", "end it with ']]>'");
    case MDL_TOKEN_INSTRUCTION:
      return say(r, head, "this declaration or instruction never ends", "end it with '?>'");
    default:
      return say(r, head, "the file ends inside this tag", "check whether the file was cut short");
  }
}

static bool explain_attribute(const report *r, mdl_span culprit) {
  const mdl_span name = r->token->attrs[r->token->attr_count - 1].name;
  const int length = (int)mdl_span_length(name);
  if (r->token->fault == MDL_TOKEN_NO_EQUALS) {
    mdl_report(r->diags, MDL_E_XML_SYNTAX, mdl_span_loc(r->source, name),
               "attribute '%.*s' has no '=' and no value", length, name.begin);
  } else {
    mdl_report(r->diags, MDL_E_XML_SYNTAX, mdl_span_loc(r->source, culprit),
               "the value of '%.*s' is not in quotes", length, name.begin);
  }
  mdl_hint(r->diags, "write %.*s=\"...\"", length, name.begin);
  return false;
}

static bool explain_stray(const report *r, mdl_span culprit) {
  const mdl_span rest = {culprit.begin, r->source->text + r->source->size};
  if (mdl_span_starts(rest, "<!--")) {
    return say(r, culprit, "a comment cannot stand inside a tag",
               "end the tag first, with '>' or '/>'");
  }
  if (mdl_span_starts(rest, "<")) {
    say(r, mdl_token_head(r->token), "this tag is not ended", "end it with '>' or '/>'");
    mdl_note_at(r->diags, mdl_span_loc(r->source, culprit), "the next tag starts here");
    return false;
  }
  if (mdl_span_starts(rest, "/")) {
    return say(r, culprit, "a '/' in a tag must be followed at once by '>'", "write '/>'");
  }
  return say(r, culprit, "this character cannot stand in a tag",
             "attributes are written name=\"value\", with only spaces between them");
}

static bool explain_nameless(const report *r, mdl_span culprit) {
  const mdl_span rest = {r->token->text.begin, r->source->text + r->source->size};
  if (mdl_span_starts(rest, "<<<<<<<")) {
    return say(r, (mdl_span){rest.begin, rest.begin + strlen("<<<<<<<")},
               "this is the marker of a merge conflict", "resolve the conflict");
  }
  return say(r, (mdl_span){rest.begin, culprit.end}, "no element name follows this '<'",
             "a name starts with a letter or '_'; in text, write '&lt;'");
}

bool mdl_xml_explain_fault(mdl_diags *diags, const mdl_source *source, const mdl_token *token) {
  const report r = {diags, source, token};
  const mdl_token_attr *runaway = find_runaway_value(token);
  if (runaway) {
    return explain_runaway(&r, runaway);
  }
  if (token->fault == MDL_TOKEN_UNENDED) {
    return explain_unended(&r);
  }
  const char *at = token->text.end;
  const mdl_character found = mdl_xml_read_utf8((mdl_span){at, source->text + source->size});
  const mdl_span culprit = {at, at + found.length};
  const mdl_span space = find_odd_space_in_tag(token, culprit);
  if (space.begin) {
    return say(&r, space, "a non-breaking or other special space stands in this tag",
               "replace it with an ordinary space");
  }
  if (is_typographic_quote(found.code)) {
    return say_typographic(&r, culprit);
  }
  switch (token->fault) {
    case MDL_TOKEN_NO_NAME:
      return explain_nameless(&r, culprit);
    case MDL_TOKEN_NO_EQUALS:
    case MDL_TOKEN_NO_QUOTE:
      return explain_attribute(&r, culprit);
    case MDL_TOKEN_TOO_MANY_ATTRS:
      return mdl_report(diags, MDL_E_XML_SYNTAX, mdl_span_loc(source, mdl_token_head(token)),
                        "this tag has more than %d attributes", MDL_XML_MAX_ATTRS);
    default:
      return explain_stray(&r, culprit);
  }
}

bool mdl_xml_explain_mismatch(mdl_diags *diags, const mdl_source *source, const mdl_token *end_tag,
                              const mdl_xml_node *open) {
  const mdl_loc loc = mdl_span_loc(source, mdl_token_head(end_tag));
  const mdl_span name = end_tag->body;
  const int length = (int)mdl_span_length(name);
  if (!open) {
    return mdl_report(diags, MDL_E_XML_SYNTAX, loc, "</%.*s> has no start tag", length, name.begin);
  }
  mdl_report(diags, MDL_E_XML_SYNTAX, loc, "expected </%s>, but found </%.*s>", open->name, length,
             name.begin);
  mdl_note_at(diags, open->loc, "<%s> is opened here", open->name);
  for (const mdl_xml_node *outer = open->parent; outer; outer = outer->parent) {
    if (mdl_span_equal(name, mdl_span_of(outer->name))) {
      mdl_hint(diags, "add </%s>, or end its start tag with '/>'", open->name);
      break;
    }
  }
  return false;
}
