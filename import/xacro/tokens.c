// The tokens of an expression.
#include <ctype.h>

#include "xacro/expression.h"

enum { TOKEN_COST = 8 };

static const char keywords[] = "and else for if in is lambda not or";

static bool is_letter(char c) { return isalnum((unsigned char)c) || c == '_' || (c & 0x80); }

static size_t name_length(const char *text) {
  size_t length = 0;
  while (is_letter(text[length])) {
    length++;
  }
  return length;
}

bool is_identifier(const char *text) {
  return *text && !isdigit((unsigned char)*text) && !text[name_length(text)] &&
         !is_among(text, keywords) && !is_among(text, "True False None");
}

static token read_number(expander *x, const char *text) {
  const int prefix = *text == '0' ? tolower((unsigned char)text[1]) : 0;
  const int base = prefix == 'x' ? 16 : prefix == 'o' ? 8 : prefix == 'b' ? 2 : 10;
  buffer digits = {.memory = x->memory};
  const char *at = base == 10 ? text : text + 2;
  for (; *at && strchr(base == 16 ? "0123456789abcdefABCDEF_" : "0123456789._eE", *at); at++) {
    const bool is_exponent = base == 10 && tolower((unsigned char)*at) == 'e';
    const bool has_sign = is_exponent && (at[1] == '+' || at[1] == '-');
    if (is_exponent && !isdigit((unsigned char)at[1 + has_sign])) {
      break;
    }
    put_bytes(&digits, at, *at == '_' ? 0 : 1 + (size_t)has_sign);
    at += has_sign;
  }
  token made = {TOKEN_CONSTANT, copy_text(x->memory, text, (size_t)(at - text)), make_int(0), at};
  if (!read_whole(buffer_text(&digits), base, &made.constant.whole)) {
    made.constant.kind = VALUE_FLOAT;
    if (base != 10 || !read_real(buffer_text(&digits), &made.constant.real)) {
      fail(x, "'%s' is no number", made.text);
    }
  }
  return made;
}

static token read_string(expander *x, const char *text, bool is_raw) {
  static const char escapes[] = "nrt\\'\"";
  static const char meanings[] = "\n\r\t\\'\"";
  buffer out = {.memory = x->memory};
  const char *at = text + 1;
  for (; *at != *text; at++) {
    if (!*at) {
      fail(x, "the string %s does not end", text);
    }
    const char *escape = *at == '\\' && at[1] ? strchr(escapes, at[1]) : NULL;
    if (escape && is_raw) {
      put_bytes(&out, at++, 2);
    } else {
      put_bytes(&out, escape ? &meanings[escape - escapes] : at, 1);
      at += escape != NULL;
    }
  }
  return (token){TOKEN_CONSTANT, copy_text(x->memory, text, (size_t)(at + 1 - text)),
                 make_str(buffer_text(&out)), at + 1};
}

static token read_name(expander *x, const char *text) {
  const size_t length = name_length(text);
  const char *name = copy_text(x->memory, text, length);
  if (is_among(name, "r u") && (text[length] == '\'' || text[length] == '"')) {
    return read_string(x, text + length, *name == 'r');
  }
  if (is_among(name, "True False None")) {
    return (token){TOKEN_CONSTANT, name, *name == 'N' ? NONE : make_bool(*name == 'T'),
                   text + length};
  }
  return (token){is_among(name, keywords) ? TOKEN_SYMBOL : TOKEN_NAME, name, NONE, text + length};
}

token read_token(expander *x, const char *text) {
  spend(x, TOKEN_COST);
  text += strspn(text, BLANKS);
  if (!*text || *text == '#') {
    return (token){TOKEN_END, "", NONE, text};
  }
  if (isdigit((unsigned char)text[*text == '.'])) {
    return read_number(x, text);
  }
  if (*text == '\'' || *text == '"') {
    return read_string(x, text, false);
  }
  if (is_letter(*text)) {
    return read_name(x, text);
  }
  const size_t length = is_among((char[]){text[0], text[1], 0}, "** // << >> <= >= == !=") ? 2 : 1;
  return (token){TOKEN_SYMBOL, copy_text(x->memory, text, length), NONE, text + length};
}
