// From the bytes of a file to UTF-8 text, through iconv. Valid UTF-8 is taken as such whatever the
// file declares: MuJoCo ignores the declaration, so it is often wrong.
#include "xml/encoding.h"

#include <iconv.h>
#include <libxml/encoding.h>
#include <stdint.h>
#include <stdio.h>

#include "xml/characters.h"
#include "xml/token.h"

enum { REPLACEMENT_CHARACTER = 0xfffd, MAX_GROWTH = 3, NAME_SIZE = 48 };

static const char byte_order_mark[] = "\xef\xbb\xbf";

typedef struct decoder {
  const mdl_context *context;
  mdl_arena *arena;
  mdl_source *source;
} decoder;

mdl_span mdl_xml_declared_encoding(mdl_span text) {
  const mdl_span none = {text.begin, text.begin};
  text = mdl_span_trim(text);
  const char *close = mdl_span_starts(text, "<?xml") ? mdl_span_find(text, "?>") : NULL;
  const char *at = close ? mdl_span_find((mdl_span){text.begin, close}, "encoding") : NULL;
  if (!at) {
    return none;
  }
  while (at < close && *at != '"' && *at != '\'') {
    at++;
  }
  const char *end = at < close ? memchr(at + 1, *at, (size_t)(close - at - 1)) : NULL;
  return end ? (mdl_span){at + 1, end} : none;
}

// The length of the longest start of `bytes` that is UTF-8.
static size_t utf8_prefix(mdl_span bytes) {
  const uint64_t top_bits = UINT64_MAX / UINT8_MAX * 0x80;
  mdl_span rest = bytes;
  while (rest.begin < rest.end) {
    uint64_t words[4];
    if (mdl_span_length(rest) >= sizeof words) {
      memcpy(words, rest.begin, sizeof words);
      if (!((words[0] | words[1] | words[2] | words[3]) & top_bits)) {
        rest.begin += sizeof words;
        continue;
      }
    }
    const uint32_t length = mdl_xml_read_utf8(rest).length;
    if (!length) {
      break;
    }
    rest.begin += length;
  }
  return (size_t)(rest.begin - bytes.begin);
}

// MuJoCo finds a byte-order mark even after white space. Returns the new start of the text.
static char *drop_leading_marks(char *text, const char *end) {
  mdl_span rest = mdl_span_trim((mdl_span){text, end});
  while (mdl_span_starts(rest, byte_order_mark)) {
    rest = mdl_span_trim((mdl_span){rest.begin + strlen(byte_order_mark), end});
  }
  char *start = text + (rest.begin - text);
  for (const char *from = start; from > text; from--) {
    if (mdl_xml_is_space(from[-1])) {
      *--start = from[-1];
    }
  }
  return start;
}

static bool set_text(const decoder *d, char *text, char *end) {
  *end = '\0';
  text = drop_leading_marks(text, end);
  return mdl_source_set_text(d->source, d->arena, text, (size_t)(end - text));
}

static bool refuse(const decoder *d, const char *message, const char *hint) {
  mdl_report(d->context->diags, MDL_E_WRONG_FORMAT, (mdl_loc){.source = d->source}, "%s", message);
  if (hint) {
    mdl_hint(d->context->diags, "%s", hint);
  }
  return false;
}

static bool refuse_binary(const decoder *d) {
  return refuse(d, "this is a binary file, not XML", "if it is text in UTF-32, save it as UTF-8");
}

// What to do with bytes that are no character of the encoding.
typedef enum recovery {
  GIVE_UP,
  REPLACE_UNIT,  // of UTF-16
  ONLY_STRAYS,   // the text is UTF-8 but for a word pasted in; such a byte is its own code point
} recovery;

// Convert into `out`, which has MAX_GROWTH bytes for each. Returns the end of the text, or NULL.
static char *convert(const char *encoding, recovery how, mdl_span bytes, char *out) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if ((intptr_t)converter == -1) {
    return NULL;
  }
  const char *limit = out + MAX_GROWTH * mdl_span_length(bytes);
  while (out && bytes.begin < bytes.end) {
    const size_t kept = how == ONLY_STRAYS ? utf8_prefix(bytes) : 0;
    memcpy(out, bytes.begin, kept);
    out += kept;
    char *in = (char *)bytes.begin + kept;
    size_t left = how == ONLY_STRAYS ? in < bytes.end : (size_t)(bytes.end - in);
    size_t room = (size_t)(limit - out);
    if (iconv(converter, &in, &left, &out, &room) != (size_t)-1) {
      iconv(converter, NULL, NULL, &out, &room);  // some encodings hold back their last character
    } else if (how == REPLACE_UNIT) {
      out = left < 2 ? out : mdl_utf8_encode(out, REPLACEMENT_CHARACTER);
      in += left < 2 ? left : 2;
    } else {
      out = how == GIVE_UP ? NULL : mdl_utf8_encode(out, (unsigned char)*in++);
    }
    bytes.begin = in;
  }
  iconv_close(converter);
  return out;
}

// Two names stand for their Windows versions, as they do in browsers. Those have more characters,
// and keep the backslash of a path, which strict Shift_JIS reads as a yen sign.
static char *convert_as_declared(mdl_span name, mdl_span bytes, char *out) {
  char encoding[NAME_SIZE];
  (void)snprintf(encoding, sizeof encoding, "%.*s", (int)mdl_span_length(name), name.begin);
  const bool latin1 = mdl_span_spells(name, "iso-8859-1") || mdl_span_spells(name, "latin1") ||
                      mdl_span_spells(name, "latin-1");
  const char *windows = mdl_span_spells(name, "shift_jis") ? "CP932" : encoding;
  // iconv would read what follows a slash as options.
  char *end = *encoding && !strchr(encoding, '/')
                  ? convert(latin1 ? "CP1252" : windows, GIVE_UP, bytes, out)
                  : NULL;
  // A file of single bytes that claims to be UTF-16 converts too, but to nonsense.
  return end && mdl_span_starts(mdl_span_trim((mdl_span){out, end}), "<?xml") ? end : NULL;
}

static bool set_converted(const decoder *d, char *text, char *end) {
  return end ? set_text(d, text, end)
             : refuse(d, "this system's iconv lacks the file's encoding", "save it as UTF-8");
}

static bool decode_legacy(const decoder *d, mdl_span bytes, size_t first_stray, char *text) {
  const mdl_span name = mdl_xml_declared_encoding(bytes);
  char *end = convert_as_declared(name, bytes, text);
  if (end) {
    return set_text(d, text, end);
  }
  end = convert("CP1252", ONLY_STRAYS, bytes, text);
  if (!set_converted(d, text, end)) {
    return false;
  }
  d->source->garbled = mdl_span_length(name) > 0 && !mdl_span_spells(name, "utf-8");
  if (first_stray < mdl_span_length(bytes)) {
    const mdl_span stray = {text + first_stray, end};
    const size_t offset = (size_t)(stray.begin - d->source->text);
    const mdl_loc loc = {d->source, (uint32_t)offset, mdl_xml_read_utf8(stray).length};
    mdl_report(d->context->diags, MDL_W_XML_REPAIRED, loc,
               "bytes that are not UTF-8 are read as Latin-1");
    mdl_hint(d->context->diags, "save the file as UTF-8");
  }
  return true;
}

// MuJoCo stops reading at a NUL, which does no harm after the last tag.
static bool end_at_nul(const decoder *d) {
  mdl_source *source = d->source;
  const char *nul = memchr(source->text, '\0', source->size);
  if (!nul) {
    return true;
  }
  if (nul == source->text) {
    return refuse_binary(d);
  }
  source->size = (size_t)(nul - source->text);
  const mdl_span before = mdl_span_trim((mdl_span){source->text, nul});
  const mdl_loc loc = {source, (uint32_t)source->size - 1, 1};
  if (mdl_span_length(before) == 0 || before.end[-1] != '>') {
    return mdl_report(d->context->diags, MDL_E_XML_SYNTAX, loc,
                      "a NUL byte follows, which XML cannot hold");
  }
  mdl_report(d->context->diags, MDL_W_XML_REPAIRED, loc,
             "a NUL byte follows, and the rest of the file is ignored");
  return true;
}

static bool is_binary(mdl_span bytes) {
  const char *nul = memchr(bytes.begin, '\0', mdl_span_length(bytes));
  const mdl_span before = mdl_span_trim((mdl_span){bytes.begin, nul ? nul : bytes.begin});
  return nul && !mdl_span_starts(before, "<") && (before.begin == nul || before.end[-1] != '>');
}

// The name of the byte order, or NULL. Without a byte-order mark libxml2 looks for "<?", so it is
// shown those two characters where a file starts with any tag.
static const char *detect_utf16(mdl_span bytes) {
  unsigned char start[4] = {0};
  if (mdl_span_length(bytes) < sizeof start) {
    return NULL;
  }
  memcpy(start, bytes.begin, sizeof start);
  start[2] = start[2] ? '?' : 0;
  start[3] = start[3] ? '?' : 0;
  const xmlCharEncoding found = xmlDetectCharEncoding(start, sizeof start);
  return found == XML_CHAR_ENCODING_UTF16LE   ? "UTF-16LE"
         : found == XML_CHAR_ENCODING_UTF16BE ? "UTF-16BE"
                                              : NULL;
}

static bool decode(const decoder *d, mdl_span bytes) {
  const size_t size = mdl_span_length(bytes);
  const char *utf16 = detect_utf16(bytes);
  if (!utf16 && is_binary(bytes)) {
    return refuse_binary(d);
  }
  const size_t valid = utf8_prefix(bytes);
  // The ISO 2022 encodings pass for ASCII, but for their escape character.
  const bool shifts =
      mdl_span_length(mdl_xml_declared_encoding(bytes)) > 0 && mdl_span_find(bytes, "\x1b$");
  if (!utf16 && valid == size && !shifts) {
    char *text = mdl_arena_text(d->arena, bytes.begin, size);
    return text && set_text(d, text, text + size);
  }
  char *text = mdl_arena_raw(d->arena, size + 1, MAX_GROWTH);
  return text && (utf16 ? set_converted(d, text, convert(utf16, REPLACE_UNIT, bytes, text))
                        : decode_legacy(d, bytes, valid, text));
}

bool mdl_xml_may_rewrite(const mdl_context *context, const mdl_source *source) {
  if (!source->garbled) {
    return true;
  }
  const mdl_span name = mdl_xml_declared_encoding(mdl_span_of(source->text));
  mdl_report(context->diags, MDL_E_WRONG_FORMAT, mdl_span_loc(source, name),
             "the file cannot be read as %.*s, so rewriting it could damage its characters",
             (int)mdl_span_length(name), name.begin);
  mdl_hint(context->diags, "declare the encoding that it really has, or save it as UTF-8");
  return false;
}

bool mdl_xml_decode(const mdl_context *context, mdl_arena *arena, mdl_source *source,
                    mdl_span bytes) {
  const decoder d = {context, arena, source};
  source->text = NULL;
  source->size = 0;
  // Locations have 32 bits.
  const uint64_t addressable = UINT32_MAX / MAX_GROWTH;
  const uint64_t wanted = context->options->max_file_size;
  if (!mdl_within_limit(context, (mdl_loc){.source = source}, mdl_span_length(bytes),
                        "bytes of XML", wanted < addressable ? wanted : addressable,
                        "max_file_size")) {
    return false;
  }
  if (mdl_span_starts(bytes, byte_order_mark)) {
    bytes.begin += strlen(byte_order_mark);
  }
  if (mdl_span_starts(bytes, "version https://git-lfs") && !mdl_span_find(bytes, "<")) {
    return refuse(&d, "this is a Git LFS pointer, not the file that it stands for",
                  "run 'git lfs pull' to fetch the file");
  }
  if (!decode(&d, bytes) || !end_at_nul(&d)) {
    return false;
  }
  return !mdl_span_is_blank((mdl_span){source->text, source->text + source->size}) ||
         refuse(&d, "the file is empty", NULL);
}
