// Reading well-formed XML with libxml2, which supplies the elements, names, values and text.
// It reports no columns, so a cursor follows it through the text to find each place.
#include "xml/sax.h"

#include <libxml/globals.h>
#include <libxml/parser.h>
#include <libxml/parserInternals.h>
#include <libxml/xmlerror.h>

// libxml2 takes quadratic time over the attributes of a tag and over namespaces, and from 2.13 it
// refuses more than 2,048 levels. A text beyond these bounds is declined.
enum { MAX_EQUALS_SIGNS = 2048, MAX_NAMESPACES = 256, MAX_DEPTH = 2000, MAX_SIZE = 1 << 29 };

#if LIBXML_VERSION >= 21200
typedef const xmlError *error_record;
#else
typedef xmlError *error_record;
#endif

// libxml2 passes each attribute as these five pointers.
enum { ATTR_NAME, ATTR_PREFIX, ATTR_URI, ATTR_VALUE, ATTR_VALUE_END, ATTR_FIELDS };

typedef struct reader {
  mdl_xml_builder *builder;
  const mdl_source *source;
  mdl_sax_verdict verdict;
  xmlParserCtxt *parser;
  const char *cursor;      // the next '<' that has not been placed, or NULL
  const char *next_xmlns;  // or NULL
  mdl_buffer characters;   // since the last markup
  mdl_token token;
} reader;

static bool going(const reader *r) { return r->verdict == MDL_SAX_BUILT; }

static void stop_if(reader *r, bool condition, mdl_sax_verdict verdict) {
  r->verdict = condition && going(r) ? verdict : r->verdict;
}

static bool scan_at(reader *r, const char *place) {
  r->token.text.end = place;
  stop_if(r, !mdl_token_next(&r->token, r->source), MDL_SAX_DECLINED);
  return going(r);
}

// The '<' of the next start tag or comment, whichever libxml2 has just read; NULL if there is none.
// In well-formed XML, only comments, CDATA and instructions can hold another '<'.
static const char *find_place(reader *r) {
  while (r->cursor && going(r)) {
    const char *place = r->cursor;
    const bool is_section = place[1] == '!' || place[1] == '?';
    r->cursor = strchr(is_section && scan_at(r, place) ? r->token.text.end : place + 1, '<');
    if (going(r) && (is_section ? r->token.kind == MDL_TOKEN_COMMENT : place[1] != '/')) {
      return place;
    }
  }
  stop_if(r, true, MDL_SAX_DECLINED);
  return NULL;
}

// libxml2 hands over a run of text in pieces; the next markup ends it.
static bool end_characters(reader *r) {
  mdl_buffer *run = &r->characters;
  if (going(r) && run->size > 0) {
    const mdl_span text = {run->data, run->data + run->size};
    stop_if(r, !mdl_span_is_blank(text) && !mdl_xml_build_text(r->builder, text), MDL_SAX_FAILED);
    run->size = 0;
  }
  return going(r);
}

static bool has_tab_or_line_end(mdl_span text) {
  const size_t length = mdl_span_length(text);
  return memchr(text.begin, '\n', length) || memchr(text.begin, '\t', length) ||
         memchr(text.begin, '\r', length);
}

// XML turns the tabs and line ends in a value into spaces; MuJoCo keeps them.
static void restore_white_space(reader *r, mdl_span tag, mdl_token_attr *attrs, size_t count,
                                bool *escaped) {
  if (!has_tab_or_line_end(mdl_span_trim(tag)) || !scan_at(r, tag.begin)) {
    return;
  }
  stop_if(r, r->token.attr_count != count, MDL_SAX_DECLINED);
  for (size_t i = 0; going(r) && i < count; i++) {
    if (has_tab_or_line_end(r->token.attrs[i].value)) {
      attrs[i].value = r->token.attrs[i].value;
      escaped[i] = true;
    }
  }
}

static void open_element(reader *r, mdl_span tag, const char *name, const char *const *fields,
                         size_t count) {
  mdl_token_attr attrs[MDL_XML_MAX_ATTRS];
  bool escaped[MDL_XML_MAX_ATTRS];
  for (size_t i = 0; i < count; i++, fields += ATTR_FIELDS) {
    attrs[i] = (mdl_token_attr){mdl_span_of(fields[ATTR_NAME]),
                                {fields[ATTR_VALUE], fields[ATTR_VALUE_END]}};
    escaped[i] = false;
  }
  restore_white_space(r, tag, attrs, count, escaped);
  const mdl_span spelling = mdl_span_of(name);
  const mdl_span head = {tag.begin, tag.begin + 1 + mdl_span_length(spelling)};
  const mdl_xml_tag start = {head, spelling, attrs, count, escaped};
  stop_if(r, going(r) && !mdl_xml_build_start(r->builder, &start), MDL_SAX_FAILED);
}

// Several times as fast as strstr is on some processors.
static const char *find_after(const mdl_source *source, const char *start, const char *word) {
  return mdl_span_find((mdl_span){start, source->text + source->size}, word);
}

// MuJoCo knows no namespaces, whereas libxml2 splits such names and takes `xmlns` attributes out.
static bool uses_namespaces(reader *r, mdl_span tag, const xmlChar *const *fields, size_t count) {
  if (r->next_xmlns && r->next_xmlns < tag.begin) {
    r->next_xmlns = find_after(r->source, tag.begin, "xmlns");
  }
  bool found = r->next_xmlns && r->next_xmlns < tag.end;
  for (size_t i = 0; i < count; i++) {
    found |= fields[i * ATTR_FIELDS + ATTR_PREFIX] != NULL;
  }
  return found;
}

#define UNUSED __attribute__((unused))

static void on_start(void *user, const xmlChar *name, const xmlChar *prefix,
                     UNUSED const xmlChar *uri, UNUSED int namespace_count,
                     UNUSED const xmlChar **namespaces, int attr_count, UNUSED int defaulted_count,
                     const xmlChar **attrs) {
  reader *r = user;
  stop_if(r, attr_count > MDL_XML_MAX_ATTRS || r->builder->depth >= MAX_DEPTH, MDL_SAX_DECLINED);
  const char *place = end_characters(r) ? find_place(r) : NULL;
  if (!place) {
    xmlStopParser(r->parser);
    return;
  }
  // With whatever text follows it.
  const mdl_span tag = {place, r->cursor ? r->cursor : r->source->text + r->source->size};
  if (!prefix && !uses_namespaces(r, tag, attrs, (size_t)attr_count)) {
    open_element(r, tag, (const char *)name, (const char *const *)attrs, (size_t)attr_count);
  } else if (scan_at(r, place)) {
    r->token.kind = MDL_TOKEN_START_TAG;  // even an empty element gets its on_end
    stop_if(r, !mdl_xml_build(r->builder, &r->token), MDL_SAX_FAILED);
  }
}

static void on_end(void *user, UNUSED const xmlChar *name, UNUSED const xmlChar *prefix,
                   UNUSED const xmlChar *uri) {
  reader *r = user;
  stop_if(r, end_characters(r) && !mdl_xml_build_end(r->builder), MDL_SAX_FAILED);
}

static void on_characters(void *user, const xmlChar *text, int length) {
  reader *r = user;
  mdl_buffer_bytes(&r->characters, text, (size_t)length);
  stop_if(r, r->characters.failed, MDL_SAX_FAILED);
}

static void on_cdata(void *user, const xmlChar *text, int length) {
  reader *r = user;
  const mdl_span data = {(const char *)text, (const char *)text + length};
  stop_if(r, end_characters(r) && !mdl_xml_build_text(r->builder, data), MDL_SAX_FAILED);
}

// Finding the comment's place has scanned it.
static void on_comment(void *user, UNUSED const xmlChar *text) {
  reader *r = user;
  stop_if(r, end_characters(r) && find_place(r) && !mdl_xml_build(r->builder, &r->token),
          MDL_SAX_FAILED);
}

static void on_instruction(void *user, UNUSED const xmlChar *target, UNUSED const xmlChar *data) {
  reader *r = user;
  if (end_characters(r) && r->builder->open) {
    r->builder->open->has_instruction = true;
  }
}

// Lesser errors, such as an undeclared prefix, leave the text well-formed.
static void on_error(void *user, error_record error) {
  stop_if(user, error->level == XML_ERR_FATAL,
          error->code == XML_ERR_NO_MEMORY ? MDL_SAX_DECLINED : MDL_SAX_ILL_FORMED);
}

static void run_parser(reader *r) {
  const xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                                 .startElementNs = on_start,
                                 .endElementNs = on_end,
                                 .characters = on_characters,
                                 .ignorableWhitespace = on_characters,
                                 .cdataBlock = on_cdata,
                                 .comment = on_comment,
                                 .processingInstruction = on_instruction,
                                 .serror = on_error};
  // From a stream, libxml2 2.9 would take six times as long over a large table.
  xmlParserCtxt *parser = xmlCreateMemoryParserCtxt(r->source->text, (int)r->source->size);
  if (!parser) {
    r->verdict = MDL_SAX_DECLINED;
    return;
  }
  r->parser = parser;
  *parser->sax = handler;
  parser->userData = r;
  // The limits that HUGE lifts are replaced by the builder's, and the text is UTF-8 by now. Without
  // a DOCTYPE, NOENT replaces only the five predefined entities.
  xmlCtxtUseOptions(parser,
                    XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_IGNORE_ENC | XML_PARSE_NOENT);
  const bool well_formed = xmlParseDocument(parser) == 0;
  stop_if(r, !well_formed || r->builder->open, MDL_SAX_ILL_FORMED);
  xmlFreeParserCtxt(parser);
}

// libxml2 prints errors that belong to no parser, and records all in the thread's last error. The
// program may be using libxml2 too, so the thread's handler and record are put back as they were.
static void run_parser_unnoticed(reader *r) {
  const xmlStructuredErrorFunc their_handler = xmlStructuredError;
  void *their_context = xmlStructuredErrorContext;
  xmlError their_error = {0};
  xmlError *last_error = (xmlError *)xmlGetLastError();
  if (last_error) {
    their_error = *last_error;
    *last_error = (xmlError){0};
  }
  xmlSetStructuredErrorFunc(r, on_error);
  run_parser(r);
  xmlSetStructuredErrorFunc(their_context, their_handler);
  xmlResetLastError();
  if (last_error) {
    *last_error = their_error;
  }
}

// Whether long stretches without a '<' have more equals signs than any sound tag, or are large
// tables of several lines. Those take libxml2 ten times as long as other text, and their values
// would come from the scanner anyway.
static bool has_slow_tags(const mdl_source *source) {
  enum { BLOCK = 4096, MAX_TABLE_BLOCKS = 16 };
  size_t signs = 0;
  size_t table_blocks = 0;
  for (size_t at = 0; at + BLOCK <= source->size && signs <= MAX_EQUALS_SIGNS; at += BLOCK) {
    mdl_span block = {source->text + at, source->text + at + BLOCK};
    if (mdl_span_find(block, "<")) {
      signs = 0;
      continue;
    }
    table_blocks += has_tab_or_line_end(block);
    for (; (block.begin = mdl_span_find(block, "=")) != NULL; block.begin++) {
      signs++;
    }
  }
  return signs > MAX_EQUALS_SIGNS || table_blocks > MAX_TABLE_BLOCKS;
}

static bool has_many_namespaces(const mdl_source *source, const char *text) {
  size_t count = 0;
  for (; count <= MAX_NAMESPACES && (text = find_after(source, text, "xmlns")) != NULL; text++) {
    count++;
  }
  return count > MAX_NAMESPACES;
}

mdl_sax_verdict mdl_xml_read_strictly(mdl_xml_builder *builder) {
  const char *text = builder->source->text;
  const char *xmlns = find_after(builder->source, text, "xmlns");
  // libxml2 never sees a DOCTYPE. No callback can keep it from reading one, as after an error it
  // goes on without callbacks, and defines and expands entities.
  if (builder->source->size > MAX_SIZE || find_after(builder->source, text, "!DOCTYPE") ||
      has_slow_tags(builder->source) || (xmlns && has_many_namespaces(builder->source, xmlns))) {
    return MDL_SAX_DECLINED;
  }
  reader r = {.builder = builder,
              .source = builder->source,
              .verdict = MDL_SAX_BUILT,
              .cursor = strchr(text, '<'),
              .next_xmlns = xmlns,
              .characters = {.heap = builder->arena.heap}};
  xmlInitParser();
  run_parser_unnoticed(&r);
  mdl_buffer_free(&r.characters);
  return r.verdict;
}
