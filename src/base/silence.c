// Looks at the text around a start tag, so a file without warnings pays nothing.
#include "base/silence.h"

#include <string.h>

static const char opener[] = "<!--";
static const char closer[] = "-->";
static const char space[] = " \t\r\n";
static const char indent[] = " \t";

static bool take(const char **at, const char *word) {
  const char *start = *at + strspn(*at, space);
  const bool found = strncmp(start, word, strlen(word)) == 0;
  *at = found ? start + strlen(word) : *at;
  return found;
}

// Codes are parted by commas or spaces. Anything else, such as a colon, starts a remark.
static bool names_code(const char *comment, const char *code) {
  const char *at = comment;
  if (!take(&at, opener) || !take(&at, "modelc:") || !take(&at, "ignore")) {
    return false;
  }
  for (size_t gap = 0; (gap = strspn(at, ", \t\r\n")) > 0;) {
    at += gap;
    size_t length = strspn(at, "abcdefghijklmnopqrstuvwxyz-");
    length -= at[length] == '>' && length >= 2 ? 2 : 0;
    if (length == strlen(code) && memcmp(at, code, length) == 0) {
      return true;
    }
    at += length;
  }
  return false;
}

static const char *skip_back(const char *text, const char *at, const char *characters) {
  while (at > text && strchr(characters, at[-1])) {
    at--;
  }
  return at;
}

static bool ends_with(const char *text, const char *end, const char *word) {
  return (size_t)(end - text) >= strlen(word) &&
         memcmp(end - strlen(word), word, strlen(word)) == 0;
}

static bool ends_line(const char *at) { return strchr("\r\n", at[strspn(at, indent)]) != NULL; }

// Whether the comment stands after a tag, at the end of that tag's line.
static bool trails(const char *text, const char *comment, const char *end) {
  const char *before = skip_back(text, comment, indent);
  return ends_with(text, before, ">") && !ends_with(text, before, closer) && ends_line(end);
}

static bool is_silenced_before(const char *text, const char *tag, const char *code) {
  for (const char *end = skip_back(text, tag, space); ends_with(text, end, closer);) {
    const char *comment = end - 1;
    while (comment > text && strncmp(comment, opener, strlen(opener)) != 0) {
      comment--;
    }
    if (names_code(comment, code) && !trails(text, comment, end)) {
      return true;
    }
    end = skip_back(text, comment, space);
  }
  return false;
}

static bool is_silenced_after(const char *text, const char *tag, const char *code) {
  const char *at = strpbrk(tag, "\"'>");
  while (at && *at != '>') {
    at = strchr(at + 1, *at);
    at = at ? strpbrk(at + 1, "\"'>") : NULL;
  }
  const char *comment = at ? at + 1 + strspn(at + 1, indent) : "";
  const char *end = *comment == '<' && names_code(comment, code) ? strstr(comment, closer) : NULL;
  return end && trails(text, comment, end + strlen(closer));
}

bool mdl_is_silenced(mdl_loc loc, const char *code) {
  if (!loc.source || !loc.source->text || loc.length == 0 || loc.offset >= loc.source->size) {
    return false;
  }
  const char *text = loc.source->text;
  const char *tag = text + loc.offset;
  while (tag > text && *tag != '<') {
    tag--;
  }
  return is_silenced_before(text, tag, code) || is_silenced_after(text, tag, code);
}
