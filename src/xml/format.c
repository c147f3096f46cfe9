// Laying out a source file afresh: which token goes on which line.
#include "xml/format.h"

#include "xml/encoding.h"
#include "xml/format_tag.h"
#include "xml/token.h"

enum { INDENT = 2, DEFAULT_WIDTH = 120 };

typedef struct formatter {
  const mdl_source *source;
  const mdl_xml_style *style;
  mdl_buffer *out;
  const mdl_xml_node *coming;  // the element of the next start tag; NULL after the root
  size_t depth;
  const char *done;  // the end of the text that has been written; NULL at first
  bool after_start_tag;
  bool after_loose_text;
  mdl_token token;
} formatter;

// Text outside the root may be the inside of a DOCTYPE, which is best left as it is.
static bool is_loose_text(const formatter *f) {
  return f->depth == 0 && (f->token.kind == MDL_TOKEN_TEXT || f->token.kind == MDL_TOKEN_DIRECTIVE);
}

static void move_to(const formatter *f, const char *begin) {
  if (!f->done) {
    return;
  }
  const mdl_span gap = {f->done, begin};
  const size_t breaks = mdl_count_line_ends(gap);
  if (f->after_loose_text && is_loose_text(f)) {
    mdl_format_verbatim(f->out, gap);
  } else if (f->token.kind == MDL_TOKEN_COMMENT && breaks == 0) {
    mdl_buffer_char(f->out, ' ');
  } else {
    const bool at_edge = f->after_start_tag || f->token.kind == MDL_TOKEN_END_TAG;
    mdl_format_new_line(f->out, breaks > 1 && !at_edge, INDENT * f->depth);
  }
}

static void put_end_tag(const formatter *f) {
  mdl_buffer_string(f->out, "</");
  mdl_format_verbatim(f->out, f->token.body);
  mdl_buffer_char(f->out, '>');
}

// In an element that holds only text, every space may count.
static void put_text_content(formatter *f) {
  const char *begin = f->token.text.end;
  bool more = true;
  while (more) {
    more = mdl_token_next(&f->token, f->source) && f->token.kind != MDL_TOKEN_END_TAG;
  }
  mdl_format_verbatim(f->out, (mdl_span){begin, f->token.text.begin});
  put_end_tag(f);
}

// If an end tag follows at once, make it part of the current token.
static bool absorb_end_tag(formatter *f) {
  mdl_token ahead;
  ahead.text = f->token.text;
  if (!mdl_token_next(&ahead, f->source) || ahead.kind != MDL_TOKEN_END_TAG) {
    return false;
  }
  f->token.text.end = ahead.text.end;
  return true;
}

static void put_element(formatter *f) {
  const mdl_xml_node *node = f->coming;
  const mdl_xml_style *style = f->style;
  mdl_xml_attr_style styles[MDL_XML_MAX_ATTRS];
  memset(styles, 0, f->token.attr_count * sizeof *styles);
  if (node && style->describe) {
    style->describe(style->user, node, styles);
  }
  f->coming = node ? mdl_xml_next(node) : NULL;
  const bool is_empty = f->token.kind == MDL_TOKEN_EMPTY_TAG || absorb_end_tag(f);
  mdl_format_tag(f->out, &(mdl_tag_layout){.tag = &f->token,
                                           .styles = styles,
                                           .indent = INDENT * f->depth,
                                           .width = style->width ? style->width : DEFAULT_WIDTH,
                                           .closer = is_empty ? "/>" : ">"});
  if (node && node->text && !node->first_child) {
    put_text_content(f);
  } else if (!is_empty) {
    f->depth++;
    f->after_start_tag = true;
  }
}

// The output is UTF-8, whatever the input was, and a declaration must say so.
static void put_instruction(const formatter *f) {
  mdl_span text = f->token.text;
  const mdl_span encoding = mdl_xml_declared_encoding(text);
  if (mdl_token_is_declaration(&f->token) && mdl_span_length(encoding) > 0 &&
      !mdl_span_spells(encoding, "utf-8")) {
    mdl_format_verbatim(f->out, (mdl_span){text.begin, encoding.begin});
    mdl_buffer_string(f->out, "UTF-8");
    text.begin = encoding.end;
  }
  mdl_format_verbatim(f->out, text);
}

static void put_token(formatter *f) {
  const mdl_token *token = &f->token;
  f->depth -= token->kind == MDL_TOKEN_END_TAG;
  move_to(f, mdl_span_trim(token->text).begin);
  f->after_start_tag = false;
  f->after_loose_text = is_loose_text(f);
  if (token->kind == MDL_TOKEN_START_TAG || token->kind == MDL_TOKEN_EMPTY_TAG) {
    put_element(f);
  } else if (token->kind == MDL_TOKEN_END_TAG) {
    put_end_tag(f);
  } else if (token->kind == MDL_TOKEN_INSTRUCTION) {
    put_instruction(f);
  } else {
    mdl_format_verbatim(f->out, mdl_span_trim(token->text));
  }
  f->done = mdl_span_trim(token->text).end;
}

bool mdl_xml_format(const mdl_source *source, const mdl_xml_document *document,
                    const mdl_xml_style *style, mdl_buffer *out) {
  formatter f = {.source = source, .style = style, .out = out, .coming = document->root};
  mdl_token_rewind(&f.token, source);
  while (mdl_token_next(&f.token, source)) {
    if (f.token.kind == MDL_TOKEN_END_TAG && f.depth == 0) {
      // What follows a surplus end tag was never read, and need not be XML.
      const mdl_span rest = {f.token.text.begin, source->text + source->size};
      move_to(&f, rest.begin);
      mdl_format_verbatim(out, mdl_span_trim(rest));
      break;
    }
    put_token(&f);
  }
  mdl_buffer_char(out, '\n');
  return !out->failed;
}
