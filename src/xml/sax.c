// Reading well-formed XML with libxml2. Its SAX events say when a tag has proved sound. The tag's
// place and values then come from the text itself, because libxml2 reports no columns, reorders
// namespace declarations, and turns newlines and tabs in values into spaces.
#include "xml/sax.h"

#include <libxml/globals.h>
#include <libxml/parser.h>
#include <libxml/xmlerror.h>

// libxml2 takes quadratic time over the attributes of a tag and over namespaces.
enum { MAX_PENDING_ATTRS = 4096, MAX_NAMESPACES = 256 };

#if LIBXML_VERSION >= 21200
typedef const xmlError *error_record;
#else
typedef xmlError *error_record;
#endif

typedef struct reader {
  mdl_xml_builder *builder;
  xmlParserCtxt *parser;
  mdl_sax_verdict verdict;
  size_t fed;
  size_t pending_attrs;  // at most so many were fed since the last start tag
  size_t namespaces;
  bool in_empty_tag;
  mdl_token token;
} reader;

// With spaces for line ends and tabs, long tables of numbers stay on libxml2's fast path. Returns
// the number of equals signs. `size` fits a byte, and is constant where this should be vectorised.
static inline size_t copy_flattened(char *restrict out, const char *restrict text, size_t size) {
  unsigned char equals_signs = 0;
  for (size_t i = 0; i < size; i++) {
    const char character = text[i];
    const bool is_layout = (character == '\n') | (character == '\t') | (character == '\r');
    out[i] = (char)(is_layout ? ' ' : character);
    equals_signs += character == '=';
  }
  return equals_signs;
}

static int feed(void *user, char *out, int capacity) {
  enum { BLOCK = 128 };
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

// This comes before the declarations are read, so no entity is ever defined, expanded or fetched.
static void on_doctype(void *user, UNUSED const xmlChar *name, UNUSED const xmlChar *public_id,
                       UNUSED const xmlChar *system_id) {
  reader *r = user;
  r->verdict = MDL_SAX_DECLINED;
  xmlStopParser(r->parser);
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
                           .internalSubset = on_doctype,
                           .startElementNs = on_start,
                           .endElementNs = on_end,
                           .serror = on_error};
  r->parser = xmlCreateIOParserCtxt(&handler, r, feed, NULL, r, XML_CHAR_ENCODING_NONE);
  if (!r->parser) {
    r->verdict = MDL_SAX_DECLINED;
    return;
  }
  // The limits that HUGE lifts are replaced by the builder's, and the text is UTF-8 by now.
  xmlCtxtUseOptions(r->parser, XML_PARSE_NONET | XML_PARSE_HUGE | XML_PARSE_IGNORE_ENC);
  const bool well_formed = xmlParseDocument(r->parser) == 0;
  if (r->verdict == MDL_SAX_BUILT && (!well_formed || r->builder->open)) {
    r->verdict = MDL_SAX_ILL_FORMED;
  }
  xmlFreeParserCtxt(r->parser);
}

mdl_sax_verdict mdl_xml_read_strictly(mdl_xml_builder *builder) {
  reader r = {.builder = builder, .verdict = MDL_SAX_BUILT};
  mdl_token_rewind(&r.token, builder->source);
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
