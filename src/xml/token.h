// XML text as tokens, in the loose dialect that MuJoCo accepts, of which well-formed XML is a part.
// Tokens are the text as written, which a SAX parser does not hand out.
#ifndef MDL_XML_TOKEN_H
#define MDL_XML_TOKEN_H

#include <stdbool.h>
#include <stddef.h>

#include "base/source.h"
#include "xml/span.h"

enum { MDL_XML_MAX_ATTRS = 256 };

typedef enum mdl_token_kind {
  MDL_TOKEN_END_OF_TEXT,
  MDL_TOKEN_START_TAG,
  MDL_TOKEN_EMPTY_TAG,
  MDL_TOKEN_END_TAG,
  MDL_TOKEN_TEXT,  // never only white space
  MDL_TOKEN_CDATA,
  MDL_TOKEN_COMMENT,
  MDL_TOKEN_INSTRUCTION,  // also the XML declaration
  MDL_TOKEN_DIRECTIVE,    // any other `<!...>`, such as a DOCTYPE
} mdl_token_kind;

// Why a token is incomplete.
typedef enum mdl_token_fault {
  MDL_TOKEN_OK,
  MDL_TOKEN_UNENDED,
  MDL_TOKEN_NO_NAME,
  MDL_TOKEN_NO_EQUALS,
  MDL_TOKEN_NO_QUOTE,
  MDL_TOKEN_OPEN_QUOTE,
  MDL_TOKEN_STRAY_CHARACTER,
  MDL_TOKEN_TOO_MANY_ATTRS,
} mdl_token_fault;

typedef struct mdl_token_attr {
  mdl_span name;
  mdl_span value;  // without its quotes
} mdl_token_attr;

typedef struct mdl_token {
  mdl_token_kind kind;
  mdl_token_fault fault;
  mdl_span text;  // after a fault, it ends at the character at fault
  mdl_span body;  // a tag's name, or what stands between the markers
  size_t attr_count;
  mdl_token_attr attrs[MDL_XML_MAX_ATTRS];  // after a fault, the attribute at fault comes last
} mdl_token;

// Stand before the first token. The source's text is terminated and holds no other NUL.
void mdl_token_rewind(mdl_token *token, const mdl_source *source);

// Step to the next token. False at the end of the text, and at a fault.
bool mdl_token_next(mdl_token *token, const mdl_source *source);

// Scan the start tag at `element`, and find an attribute in it. NULL if there is no such tag or
// attribute.
const mdl_token_attr *mdl_token_find_attr(mdl_token *tag, mdl_loc element, const char *name);

// Whether the token is `<?xml ...?>`.
bool mdl_token_is_declaration(const mdl_token *token);

static inline mdl_loc mdl_span_loc(const mdl_source *source, mdl_span span) {
  return (mdl_loc){source, (uint32_t)(span.begin - source->text), (uint32_t)mdl_span_length(span)};
}

// The `<name` of a tag.
static inline mdl_span mdl_token_head(const mdl_token *token) {
  return (mdl_span){token->text.begin, token->body.end};
}

#endif
