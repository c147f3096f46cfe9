// Cutting XML text into tokens.
#include "xml/token.h"

#include "base/arena.h"

static bool starts_name(char character) {
  const unsigned byte = (unsigned char)character;
  return (byte | ('a' - 'A')) - 'a' <= 'z' - 'a' || byte == '_' || byte == ':' || byte > 0x7f;
}

static bool continues_name(char character) {
  return starts_name(character) || (character >= '0' && character <= '9') || character == '-' ||
         character == '.';
}

static const char *skip_space(const char *at) {
  while (mdl_xml_is_space(*at)) {
    at++;
  }
  return at;
}

static mdl_span scan_name(const char *begin) {
  const char *at = begin;
  while (continues_name(*at)) {
    at++;
  }
  return (mdl_span){begin, at};
}

static bool stop_at(mdl_token *token, const char *at, mdl_token_fault fault) {
  token->text.end = at;
  token->fault = *at || fault == MDL_TOKEN_OK ? fault : MDL_TOKEN_UNENDED;
  return fault == MDL_TOKEN_OK;
}

static bool scan_attribute(mdl_token *token, const char *at, const char *end) {
  if (token->attr_count == MDL_XML_MAX_ATTRS) {
    return stop_at(token, at, MDL_TOKEN_TOO_MANY_ATTRS);
  }
  mdl_token_attr *attr = &token->attrs[token->attr_count++];
  attr->name = scan_name(at);
  at = skip_space(attr->name.end);
  attr->value = (mdl_span){at, at};
  if (*at != '=') {
    return stop_at(token, at, MDL_TOKEN_NO_EQUALS);
  }
  at = skip_space(at + 1);
  if (*at != '"' && *at != '\'') {
    return stop_at(token, at, MDL_TOKEN_NO_QUOTE);
  }
  const char *close = memchr(at + 1, *at, (size_t)(end - at - 1));
  attr->value = (mdl_span){at + 1, close ? close : end};
  return close ? stop_at(token, close + 1, MDL_TOKEN_OK) : stop_at(token, at, MDL_TOKEN_OPEN_QUOTE);
}

static bool scan_tag(mdl_token *token, const char *end) {
  const char *at = skip_space(token->text.begin + 1);
  token->kind = *at == '/' ? MDL_TOKEN_END_TAG : MDL_TOKEN_START_TAG;
  at += *at == '/';
  token->body = scan_name(at);
  if (!starts_name(*at)) {
    return stop_at(token, at, MDL_TOKEN_NO_NAME);
  }
  for (at = skip_space(token->body.end); starts_name(*at); at = skip_space(token->text.end)) {
    if (!scan_attribute(token, at, end)) {
      return false;
    }
  }
  if (at[0] == '/' && at[1] == '>') {
    // For MuJoCo, even `</name/>` is an empty element.
    token->kind = MDL_TOKEN_EMPTY_TAG;
    at++;
  }
  return *at == '>' ? stop_at(token, at + 1, MDL_TOKEN_OK)
                    : stop_at(token, at, MDL_TOKEN_STRAY_CHARACTER);
}

// A token that starts with `<?` or `<!` runs to the first closing marker, whatever it holds.
static bool scan_section(mdl_token *token, const char *end) {
  static const struct {
    char opener[sizeof "<![CDATA["];
    char closer[sizeof "]]>"];
    mdl_token_kind kind;
  } sections[] = {
      {"<!--", "-->", MDL_TOKEN_COMMENT},
      {"<?", "?>", MDL_TOKEN_INSTRUCTION},
      {"<![CDATA[", "]]>", MDL_TOKEN_CDATA},
      {"<!", ">", MDL_TOKEN_DIRECTIVE},
  };
  mdl_span rest = {token->text.begin, end};
  size_t i = 0;
  while (i + 1 < MDL_COUNT_OF(sections) && !mdl_span_starts(rest, sections[i].opener)) {
    i++;
  }
  rest.begin += strlen(sections[i].opener);
  const char *close = mdl_span_find(rest, sections[i].closer);
  token->kind = sections[i].kind;
  token->body = (mdl_span){rest.begin, close ? close : rest.begin};
  return close ? stop_at(token, close + strlen(sections[i].closer), MDL_TOKEN_OK)
               : stop_at(token, end, MDL_TOKEN_UNENDED);
}

void mdl_token_rewind(mdl_token *token, const mdl_source *source) {
  token->text = (mdl_span){source->text, source->text};
}

bool mdl_token_next(mdl_token *token, const mdl_source *source) {
  const char *end = source->text + source->size;
  const char *at = skip_space(token->text.end);
  token->attr_count = 0;
  if (*at == '<') {
    token->text.begin = at;
    return at[1] == '!' || at[1] == '?' ? scan_section(token, end) : scan_tag(token, end);
  }
  const char *next = memchr(at, '<', (size_t)(end - at));
  token->kind = at < end ? MDL_TOKEN_TEXT : MDL_TOKEN_END_OF_TEXT;
  token->fault = MDL_TOKEN_OK;
  token->text = (mdl_span){token->text.end, next ? next : end};
  token->body = token->text;
  return at < end;
}

const mdl_token_attr *mdl_token_find_attr(mdl_token *tag, mdl_loc element, const char *name) {
  const mdl_source *source = element.source;
  if (!source || !source->text || element.length == 0 || element.offset >= source->size ||
      source->text[element.offset] != '<') {
    return NULL;
  }
  tag->text.end = source->text + element.offset;
  const size_t count = mdl_token_next(tag, source) ? tag->attr_count : 0;
  for (size_t i = 0; i < count; i++) {
    if (mdl_span_equal(tag->attrs[i].name, mdl_span_of(name))) {
      return &tag->attrs[i];
    }
  }
  return NULL;
}

bool mdl_token_is_declaration(const mdl_token *token) {
  return token->kind == MDL_TOKEN_INSTRUCTION && mdl_span_starts(token->body, "xml") &&
         !continues_name(token->body.begin[strlen("xml")]);
}
