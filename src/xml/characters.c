// Characters as UTF-8, as references and as line ends.
#include "xml/characters.h"

#include "base/arena.h"
#include "base/text.h"

static bool is_surrogate(uint32_t code) { return code >= 0xd800 && code <= 0xdfff; }

mdl_character mdl_xml_read_utf8(mdl_span text) {
  uint32_t code = 0;
  const size_t length = mdl_utf8_decode(text.begin, mdl_span_length(text), &code);
  return (mdl_character){code, (uint32_t)length};
}

static mdl_character read_numbered(mdl_span text) {
  static const char digits[] = "0123456789abcdef";
  const bool hexadecimal = mdl_span_starts(text, "&#x");
  const uint32_t base = hexadecimal ? 16 : 10;
  uint32_t code = 0;
  for (const char *at = text.begin + strlen("&#") + hexadecimal;
       at < text.end && code <= MDL_MAX_CODE_POINT; at++) {
    if (*at == ';') {
      return (mdl_character){code, is_surrogate(code) ? 0 : (uint32_t)(at + 1 - text.begin)};
    }
    const char *digit = memchr(digits, mdl_to_lower(*at), base);
    if (!digit) {
      break;
    }
    code = code * base + (uint32_t)(digit - digits);
  }
  return (mdl_character){0};
}

mdl_character mdl_xml_read_reference(mdl_span text) {
  static const struct {
    char name[sizeof "&quot;"];
    unsigned char code;
  } entities[] = {{"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'}, {"&quot;", '"'}, {"&apos;", '\''}};
  if (mdl_span_starts(text, "&#")) {
    return read_numbered(text);
  }
  for (size_t i = 0; i < MDL_COUNT_OF(entities); i++) {
    if (mdl_span_starts(text, entities[i].name)) {
      return (mdl_character){entities[i].code, (uint32_t)strlen(entities[i].name)};
    }
  }
  return (mdl_character){0};
}

bool mdl_xml_allows(uint32_t code) {
  return code < ' ' ? code == '\t' || code == '\n' || code == '\r'
                    : code != 0xfffe && code != 0xffff;
}

size_t mdl_xml_line_end(mdl_span text) {
  if (mdl_span_starts(text, "\r\n") || mdl_span_starts(text, "\n\r")) {
    return 2;
  }
  return mdl_span_starts(text, "\n") || mdl_span_starts(text, "\r");
}

size_t mdl_xml_unescape(char *text, size_t length, bool references) {
  if (!memchr(text, '\r', length) && !(references && memchr(text, '&', length))) {
    return length;
  }
  char *out = text;
  for (mdl_span rest = {text, text + length}; rest.begin < rest.end;) {
    mdl_character found = {0};
    if (*rest.begin == '&' && references) {
      found = mdl_xml_read_reference(rest);
    } else if (*rest.begin == '\r' || *rest.begin == '\n') {
      found = (mdl_character){'\n', (uint32_t)mdl_xml_line_end(rest)};
    }
    if (!found.length) {
      *out++ = *rest.begin++;
    } else if (found.code) {
      out = mdl_utf8_encode(out, found.code);
      rest.begin += found.length;
    } else {
      break;  // `&#0;` ends MuJoCo's strings, and ours
    }
  }
  return (size_t)(out - text);
}
