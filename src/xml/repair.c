// Reading text that libxml2 refuses or is not trusted with. Each token is checked and then built
// where it stands, so locations need no mapping back from a mended copy.
#include "xml/repair.h"

#include "xml/characters.h"
#include "xml/explain.h"

typedef enum flaw {
  LATE_DECLARATION,
  BAD_VERSION,
  DOCTYPE_SUBSET,
  UNKNOWN_DIRECTIVE,
  OUTER_TEXT,
  COMMENT_HYPHENS,
  LOOSE_TAG,
  JOINED_ATTRS,
  ODD_SPACE_IN_NAME,
  BARE_LESS_THAN,
  BARE_AMPERSAND,
  BARE_CDATA_END,
  FORBIDDEN_CHARACTER,
  NUL_REFERENCE,
  SECOND_ROOT,
  SURPLUS_END_TAG,
  FLAW_COUNT
} flaw;

static const struct {
  const char *message;
  const char *hint;
} flaw_texts[FLAW_COUNT] = {
    [LATE_DECLARATION] = {"the XML declaration is not at the very start of the file",
                          "remove what stands before it"},
    [BAD_VERSION] = {"the XML declaration gives no valid version", "write version=\"1.0\""},
    [DOCTYPE_SUBSET] = {"the declarations in a DOCTYPE are ignored",
                        "write out the values of its entities where they are used"},
    [UNKNOWN_DIRECTIVE] = {"this is not a comment, but it is ignored up to the next '>'",
                           "a comment starts with '<!--'"},
    [OUTER_TEXT] = {"text outside the root element is ignored", "remove it, or make it a comment"},
    [COMMENT_HYPHENS] = {"XML does not allow '--' inside a comment", "write '- -'"},
    [LOOSE_TAG] = {"this tag is malformed", "write <name ...>, <name .../> or </name>"},
    [JOINED_ATTRS] = {"no space stands before this attribute", "add one"},
    [ODD_SPACE_IN_NAME] = {"a non-breaking or other special space is read as part of a name",
                           "replace it with an ordinary space"},
    [BARE_LESS_THAN] = {"XML does not allow '<' in a value", "write '&lt;'"},
    [BARE_AMPERSAND] = {"this '&' starts no known reference, and is kept as text", "write '&amp;'"},
    [BARE_CDATA_END] = {"XML does not allow ']]>' in text", "write ']]&gt;'"},
    [FORBIDDEN_CHARACTER] = {"XML does not allow this control character", "remove it"},
    [NUL_REFERENCE] = {"a reference to character 0 cuts off the rest of the value", "remove it"},
    [SECOND_ROOT] = {"elements after the root element are ignored",
                     "move them inside the root, or remove them"},
    [SURPLUS_END_TAG] = {"this end tag closes nothing, and the rest of the file is ignored",
                         "remove it, or the earlier tag that closes the root too soon"},
};

typedef struct checker {
  mdl_xml_builder *builder;
  mdl_diags *diags;
  bool past_declarations;
  bool has_errors;
  mdl_loc first[FLAW_COUNT];
  flaw found[FLAW_COUNT];  // in the order of the text
  size_t found_count;
  mdl_token token;
} checker;

static mdl_loc locate(const checker *c, mdl_span span) {
  return mdl_span_loc(c->builder->source, span);
}

// Warnings wait for the end: in a text with an error, most flaws are only its echo.
static void note_flaw(checker *c, flaw kind, const char *at, size_t length) {
  if (at && !c->first[kind].source) {
    c->first[kind] = locate(c, (mdl_span){at, at + length});
    c->found[c->found_count++] = kind;
  }
}

static void check_references(checker *c, mdl_span text) {
  for (; (text.begin = mdl_span_find(text, "&")) != NULL; text.begin++) {
    const mdl_character found = mdl_xml_read_reference(text);
    if (!found.length) {
      note_flaw(c, BARE_AMPERSAND, text.begin, 1);
    } else if (!mdl_xml_allows(found.code)) {
      note_flaw(c, found.code ? FORBIDDEN_CHARACTER : NUL_REFERENCE, text.begin, found.length);
    }
  }
}

static void check_controls(checker *c, mdl_span text) {
  for (const char *at = text.begin; at < text.end; at++) {
    if ((unsigned char)*at < ' ' && !mdl_xml_allows((unsigned char)*at)) {
      note_flaw(c, FORBIDDEN_CHARACTER, at, 1);
    }
  }
}

static void check_name(checker *c, mdl_span name) {
  const mdl_span space = mdl_xml_find_odd_space(name);
  note_flaw(c, ODD_SPACE_IN_NAME, space.begin, mdl_span_length(space));
}

static void check_attribute(checker *c, const mdl_token_attr *attr) {
  const mdl_span name = attr->name;
  check_name(c, name);
  if (!mdl_xml_is_space(name.begin[-1])) {
    note_flaw(c, JOINED_ATTRS, name.begin, mdl_span_length(name));
  }
  note_flaw(c, BARE_LESS_THAN, mdl_span_find(attr->value, "<"), 1);
  check_references(c, attr->value);
  for (const mdl_token_attr *earlier = c->token.attrs; earlier < attr; earlier++) {
    if (mdl_span_equal(earlier->name, name)) {
      mdl_report(c->diags, MDL_E_XML_SYNTAX, locate(c, name), "attribute '%.*s' is given twice",
                 (int)mdl_span_length(name), name.begin);
      mdl_note_at(c->diags, locate(c, earlier->name), "first given here");
      c->has_errors = true;
      return;
    }
  }
}

static void check_tag(checker *c) {
  const mdl_token *tag = &c->token;
  const mdl_span head = mdl_token_head(tag);
  const bool is_end = tag->kind == MDL_TOKEN_END_TAG;
  if (tag->body.begin != head.begin + 1 + is_end || (is_end && tag->attr_count > 0)) {
    note_flaw(c, LOOSE_TAG, head.begin, mdl_span_length(head));
  }
  if (!c->builder->open && c->builder->document.root) {
    note_flaw(c, is_end ? SURPLUS_END_TAG : SECOND_ROOT, head.begin, mdl_span_length(head));
  }
  check_name(c, tag->body);
  for (size_t i = 0; i < tag->attr_count; i++) {
    check_attribute(c, &tag->attrs[i]);
  }
}

static bool check_end_tag(checker *c) {
  const mdl_xml_node *open = c->builder->open;
  const mdl_span name = c->token.body;
  check_tag(c);
  if (open ? mdl_span_equal(name, mdl_span_of(open->name)) : c->builder->document.root != NULL) {
    return true;
  }
  return mdl_xml_explain_mismatch(c->diags, c->builder->source, &c->token, open);
}

static bool check_declaration(checker *c) {
  const mdl_span text = c->token.text;
  const mdl_span head = {text.begin, text.begin + strlen("<?xml")};
  if (c->past_declarations) {
    mdl_report(c->diags, MDL_E_XML_SYNTAX, locate(c, head),
               "the XML declaration must come before everything else, comments included");
    mdl_hint(c->diags, "move it to the first line, or remove it");
    return false;
  }
  if (text.begin != c->builder->source->text) {
    note_flaw(c, LATE_DECLARATION, head.begin, mdl_span_length(head));
  }
  if (!mdl_span_find(text, "version") ||
      (!mdl_span_find(text, "\"1.") && !mdl_span_find(text, "'1."))) {
    note_flaw(c, BAD_VERSION, text.begin, mdl_span_length(text));
  }
  return true;
}

// The tokens know nothing of a DOCTYPE's brackets: its insides pass as directives and text.
static bool in_doctype(const checker *c) {
  return c->first[DOCTYPE_SUBSET].source && !c->builder->document.root;
}

static void check_directive(checker *c) {
  const mdl_span text = c->token.text;
  if (mdl_span_starts(text, "<!DOCTYPE") && !c->builder->document.root) {
    note_flaw(c, DOCTYPE_SUBSET, mdl_span_find(text, "["), 1);
  } else if (!in_doctype(c)) {
    note_flaw(c, UNKNOWN_DIRECTIVE, text.begin, mdl_span_length(text));
  }
}

static bool check_text(checker *c) {
  const mdl_token *token = &c->token;
  const mdl_span text = mdl_span_trim(token->text);
  if (c->builder->open) {
    if (token->kind == MDL_TOKEN_TEXT) {
      check_references(c, text);
      note_flaw(c, BARE_CDATA_END, mdl_span_find(text, "]]>"), strlen("]]>"));
    }
  } else if (token->kind == MDL_TOKEN_TEXT && !*token->text.end && c->builder->document.root) {
    mdl_report(c->diags, MDL_E_XML_SYNTAX, locate(c, text), "text follows the root element");
    mdl_hint(c->diags, "%s", flaw_texts[OUTER_TEXT].hint);
    return false;
  } else if (!in_doctype(c)) {
    note_flaw(c, OUTER_TEXT, text.begin, mdl_span_length(text));
  }
  return true;
}

// False if reading cannot go on.
static bool check_token(checker *c) {
  const mdl_token *token = &c->token;
  c->past_declarations |= token->kind != MDL_TOKEN_INSTRUCTION;
  switch (token->kind) {
    case MDL_TOKEN_END_TAG:
      return check_end_tag(c);
    case MDL_TOKEN_TEXT:
    case MDL_TOKEN_CDATA:
      return check_text(c);
    case MDL_TOKEN_INSTRUCTION:
      return !mdl_token_is_declaration(token) || check_declaration(c);
    case MDL_TOKEN_COMMENT:
      // With the marker's first hyphen, this also finds a comment that ends in three.
      note_flaw(c, COMMENT_HYPHENS,
                mdl_span_find((mdl_span){token->body.begin, token->body.end + 1}, "--"), 2);
      return true;
    case MDL_TOKEN_DIRECTIVE:
      check_directive(c);
      return true;
    default:
      check_tag(c);
      return true;
  }
}

static bool read_tokens(checker *c) {
  mdl_xml_builder *builder = c->builder;
  mdl_token *token = &c->token;
  mdl_token_rewind(token, builder->source);
  for (const char *done = token->text.end; mdl_token_next(token, builder->source);
       done = token->text.end) {
    check_controls(c, (mdl_span){done, token->text.end});
    if (!check_token(c)) {
      return false;
    }
    if (token->kind == MDL_TOKEN_END_TAG && !builder->open) {
      return true;
    }
    if (!mdl_xml_build(builder, token)) {
      return false;
    }
  }
  if (token->fault != MDL_TOKEN_OK) {
    return mdl_xml_explain_fault(c->diags, builder->source, token);
  }
  if (builder->open) {
    mdl_report(c->diags, MDL_E_XML_SYNTAX, builder->open->loc,
               "the file ends before <%s> is closed", builder->open->name);
    mdl_hint(c->diags, "add </%s>, or check whether the file was cut short", builder->open->name);
    return false;
  }
  return builder->document.root ||
         mdl_report(c->diags, MDL_E_WRONG_FORMAT, (mdl_loc){.source = builder->source},
                    "the file holds no XML element");
}

bool mdl_xml_read_loosely(mdl_xml_builder *builder, bool ill_formed) {
  checker c = {.builder = builder, .diags = builder->context->diags};
  if (!read_tokens(&c) || c.has_errors) {
    return false;
  }
  for (size_t i = 0; i < c.found_count; i++) {
    const flaw kind = c.found[i];
    mdl_report(c.diags, MDL_W_XML_REPAIRED, c.first[kind], "%s", flaw_texts[kind].message);
    mdl_hint(c.diags, "%s", flaw_texts[kind].hint);
  }
  if (ill_formed && c.found_count == 0) {
    mdl_report(c.diags, MDL_W_XML_REPAIRED, (mdl_loc){.source = builder->source},
               "the file is not well-formed XML, but its meaning is clear");
    mdl_hint(c.diags, "'xmllint --noout' shows the place");
  }
  return true;
}
