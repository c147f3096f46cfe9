// Reading well-formed XML with libxml2. Its SAX events say when a tag has proved sound. The tag's
// place and values then come from the text itself, because libxml2 reports no columns, reorders
// namespace declarations, and turns newlines and tabs in values into spaces.
#include "xml/sax.h"

#include <libxml/globals.h>
#include <libxml/parser.h>
#include <libxml/xmlerror.h>

// libxml2 takes quadratic time over the attributes of a tag and over namespaces.
enum { MAX_PENDING_ATTRS = 4096, MAX_NAMESPACES = 256 };

// Text is examined in blocks of a fixed size, which compilers vectorise.
enum { BLOCK = 128 };

#if LIBXML_VERSION >= 21200
typedef const xmlError *error_record;
#else
typedef xmlError *error_record;
#endif

typedef struct reader {
  mdl_xml_builder *builder;
  mdl_sax_verdict verdict;
  size_t fed;
  size_t pending_attrs;  // at most so many were fed since the last start tag
  size_t namespaces;
  bool in_empty_tag;
  mdl_token token;
} reader;

static inline bool is_layout(char character) {
  return (character == '\n') | (character == '\t') | (character == '\r');
}

// With spaces for line ends and tabs, values stay on libxml2's fast path. Returns the number of
// equals signs; `size` is at most a block.
static inline size_t copy_flattened(char *restrict out, const char *restrict text, size_t size) {
  unsigned char equals_signs = 0;
  for (size_t i = 0; i < size; i++) {
    const char character = text[i];
    out[i] = (char)(is_layout(character) ? ' ' : character);
    equals_signs += character == '=';
  }
  return equals_signs;
}

static bool is_table_block(const char *text) {
  unsigned char others = 0;
  for (size_t i = 0; i < BLOCK; i++) {
    const char character = text[i];
    const bool is_numeral = ((character >= '+') & (character <= '9')) | (character == 'e');
    const bool is_gap = (character == ' ') | is_layout(character);
    others += !(is_numeral | is_gap);
  }
  return others == 0;
}

// The middle of a long table of numbers holds no markup, so libxml2 is spared it. A block is left
// out only between two others of its kind.
static void skip_table(reader *r) {
  const mdl_source *source = r->builder->source;
  size_t at = r->fed < BLOCK ? source->size : r->fed - BLOCK;
  for (; source->size - at >= BLOCK && is_table_block(source->text + at); at += BLOCK) {
    r->fed = at > r->fed ? at : r->fed;
  }
}

static int feed(void *user, char *out, int capacity) {
  reader *r = user;
  const mdl_source *source = r->builder->source;
  const size_t left = source->size - r->fed;
  if (r->verdict == MDL_SAX_BUILT && r->pending_attrs > MAX_PENDING_ATTRS) {
    r->verdict = MDL_SAX_DECLINED;
  }
  if (r->verdict != MDL_SAX_BUILT) {
    return 0;
  }
  const char *text = source->text + r->fed;
  const size_t size = left < (size_t)capacity ? left : (size_t)capacity;
  size_t done = 0;
  for (; size - done >= BLOCK; done += BLOCK) {
    r->pending_attrs += copy_flattened(out + done, text + done, BLOCK);
  }
  r->pending_attrs += copy_flattened(out + done, text + done, size - done);
  r->fed += size;
  skip_table(r);
  return (int)size;
}

// Build everything up to and including the tag that libxml2 has just read.
static void build_through_tag(reader *r, bool is_end_tag) {
  mdl_token *token = &r->token;
  bool is_tag = false;
  while (r->verdict == MDL_SAX_BUILT && !is_tag) {
    if (!mdl_token_next(token, r->builder->source)) {
      r->verdict = MDL_SAX_DECLINED;
      return;
    }
    r->in_empty_tag = token->kind == MDL_TOKEN_EMPTY_TAG;
    is_tag =
        r->in_empty_tag || token->kind == MDL_TOKEN_START_TAG || token->kind == MDL_TOKEN_END_TAG;
    if (is_tag && is_end_tag != (token->kind == MDL_TOKEN_END_TAG)) {
      r->verdict = MDL_SAX_DECLINED;
    } else if (!mdl_xml_build(r->builder, token)) {
      r->verdict = MDL_SAX_FAILED;
    }
  }
}

#define UNUSED __attribute__((unused))

static void on_start(void *user, UNUSED const xmlChar *name, UNUSED const xmlChar *prefix,
                     UNUSED const xmlChar *uri, int namespace_count,
                     UNUSED const xmlChar **namespaces, UNUSED int attr_count,
                     UNUSED int defaulted_count, UNUSED const xmlChar **attrs) {
  reader *r = user;
  r->pending_attrs = 0;
  r->namespaces += (size_t)namespace_count;
  if (r->verdict == MDL_SAX_BUILT && r->namespaces > MAX_NAMESPACES) {
    r->verdict = MDL_SAX_DECLINED;
  }
  build_through_tag(r, false);
}

static void on_end(void *user, UNUSED const xmlChar *name, UNUSED const xmlChar *prefix,
                   UNUSED const xmlChar *uri) {
  reader *r = user;
  if (r->in_empty_tag) {
    r->in_empty_tag = false;
  } else {
    build_through_tag(r, true);
  }
}

// Lesser errors, such as an undeclared prefix, leave the text well-formed.
static void on_error(void *user, error_record error) {
  reader *r = user;
  if (r->verdict == MDL_SAX_BUILT && error->level == XML_ERR_FATAL) {
    r->verdict = error->code == XML_ERR_NO_MEMORY ? MDL_SAX_DECLINED : MDL_SAX_ILL_FORMED;
  }
}

static void run_parser(reader *r) {
  xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                           .startElementNs = on_start,
                           .endElementNs = on_end,
                           .serror = on_error};
  xmlParserCtxt *parser = xmlCreateIOParserCtxt(&handler, r, feed, NULL, r, XML_CHAR_ENCODING_NONE);
  if (!parser) {
    r->verdict = MDL_SAX_DECLINED;
    return;
  }
  // The limits that HUGE lifts are replaced by the builder's, and the text is UTF-8 by now.
  xmlCtxtUseOptions(parser, XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_IGNORE_ENC);
  const bool well_formed = xmlParseDocument(parser) == 0;
  if (r->verdict == MDL_SAX_BUILT && (!well_formed || r->builder->open)) {
    r->verdict = MDL_SAX_ILL_FORMED;
  }
  xmlFreeParserCtxt(parser);
}

mdl_sax_verdict mdl_xml_read_strictly(mdl_xml_builder *builder) {
  // libxml2 never sees a DOCTYPE. No callback can keep it from reading one, as after an error it
  // goes on without callbacks, and defines and expands entities.
  const mdl_source *source = builder->source;
  if (mdl_span_find((mdl_span){source->text, source->text + source->size}, "!DOCTYPE")) {
    return MDL_SAX_DECLINED;
  }
  reader r = {.builder = builder, .verdict = MDL_SAX_BUILT};
  mdl_token_rewind(&r.token, source);
  xmlInitParser();

  // libxml2 prints errors that belong to no parser, and records all in the thread's last error.
  // The handler and the record are the thread's own; both are put back as they were.
  const xmlStructuredErrorFunc their_handler = xmlStructuredError;
  void *their_context = xmlStructuredErrorContext;
  const xmlError their_error = xmlLastError;
  xmlLastError = (xmlError){0};
  xmlSetStructuredErrorFunc(&r, on_error);
  run_parser(&r);
  xmlSetStructuredErrorFunc(their_context, their_handler);
  xmlResetLastError();
  xmlLastError = their_error;
  return r.verdict;
}
