// From the bytes of a file to UTF-8 text. The bytes decide, not the declaration: MuJoCo ignores it,
// so it is often wrong.
#include "xml/encoding.h"

#include <stdint.h>

#include "xml/characters.h"

enum { REPLACEMENT_CHARACTER = 0xfffd, MAX_GROWTH = 3 };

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

static bool declares_latin1(mdl_span bytes) {
  const mdl_span name = mdl_xml_declared_encoding(bytes);
  return mdl_span_spells(name, "iso-8859-1") || mdl_span_spells(name, "latin1") ||
         mdl_span_spells(name, "latin-1") || mdl_span_spells(name, "windows-1252") ||
         mdl_span_spells(name, "cp1252");
}

// Text that passes for Latin-1 is nearly always Windows-1252, which has printable characters where
// Latin-1 has controls.
static uint32_t latin1_code(unsigned char byte) {
  static const uint16_t windows[] = {
      0x20ac, 0x0081, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
      0x2039, 0x0152, 0x008d, 0x017d, 0x008f, 0x0090, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
      0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0x009d, 0x017e, 0x0178};
  const size_t index = (size_t)byte - 0x80;
  return index < MDL_COUNT_OF(windows) ? windows[index] : byte;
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

static char *room_to_convert(const decoder *d, mdl_span bytes) {
  return mdl_arena_raw(d->arena, mdl_span_length(bytes) + 1, MAX_GROWTH);
}

// Undeclared, only the bytes that fit no UTF-8 sequence are converted: such files are often UTF-8
// with a word pasted in.
static bool decode_latin1(const decoder *d, mdl_span bytes, size_t first_stray) {
  char *text = room_to_convert(d, bytes);
  if (!text) {
    return false;
  }
  const bool declared = declares_latin1(bytes);
  char *out = text;
  while (bytes.begin < bytes.end) {
    const mdl_character found = declared ? (mdl_character){0} : mdl_xml_read_utf8(bytes);
    const uint32_t code = found.length ? found.code : latin1_code((unsigned char)*bytes.begin);
    out = mdl_utf8_encode(out, code);
    bytes.begin += found.length ? found.length : 1;
  }
  if (!set_text(d, text, out)) {
    return false;
  }
  if (!declared) {
    const mdl_span stray = {text + first_stray, out};
    const mdl_loc loc = {d->source, (uint32_t)first_stray, mdl_xml_read_utf8(stray).length};
    mdl_report(d->context->diags, MDL_W_XML_REPAIRED, loc,
               "bytes that are not UTF-8 are read as Latin-1");
    mdl_hint(d->context->diags, "save the file as UTF-8");
  }
  return true;
}

static bool decode_bytes(const decoder *d, mdl_span bytes) {
  const size_t valid = utf8_prefix(bytes);
  if (valid < mdl_span_length(bytes)) {
    return decode_latin1(d, bytes, valid);
  }
  char *text = mdl_arena_text(d->arena, bytes.begin, valid);
  return text && set_text(d, text, text + valid);
}

static uint32_t read_unit(const char *at, bool big_endian) {
  return (uint32_t)(unsigned char)at[!big_endian] << 8 | (unsigned char)at[big_endian];
}

static bool decode_utf16(const decoder *d, mdl_span bytes, bool big_endian) {
  enum { HIGH_HALF = 0xd800, LOW_HALF = 0xdc00, HALF_SIZE = 0x400, FIRST_PAIRED = 0x10000 };
  char *text = room_to_convert(d, bytes);
  if (!text) {
    return false;
  }
  char *out = text;
  const char *at = bytes.begin + (read_unit(bytes.begin, big_endian) == 0xfeff ? 2 : 0);
  for (; bytes.end - at >= 2; at += 2) {
    uint32_t code = read_unit(at, big_endian);
    const uint32_t next = bytes.end - at >= 4 ? read_unit(at + 2, big_endian) : 0;
    if (code - HIGH_HALF < HALF_SIZE && next - LOW_HALF < HALF_SIZE) {
      code = FIRST_PAIRED + (code - HIGH_HALF) * HALF_SIZE + (next - LOW_HALF);
      at += 2;
    } else if (code - HIGH_HALF < 2 * HALF_SIZE) {
      code = REPLACEMENT_CHARACTER;
    }
    out = mdl_utf8_encode(out, code);
  }
  return set_text(d, text, out);
}

static bool refuse(const decoder *d, const char *message, const char *hint) {
  mdl_report(d->context->diags, MDL_E_WRONG_FORMAT, (mdl_loc){.source = d->source}, "%s", message);
  if (hint) {
    mdl_hint(d->context->diags, "%s", hint);
  }
  return false;
}

// MuJoCo stops reading at a NUL, which does no harm after the last tag.
static bool end_at_nul(const decoder *d) {
  mdl_source *source = d->source;
  const char *nul = memchr(source->text, '\0', source->size);
  if (!nul) {
    return true;
  }
  source->size = (size_t)(nul - source->text);
  const mdl_span before = mdl_span_trim((mdl_span){source->text, nul});
  const mdl_loc loc = {source, (uint32_t)source->size - (source->size > 0), 1};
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

static bool decode(const decoder *d, mdl_span bytes) {
  const uint32_t first = mdl_span_length(bytes) >= 4 ? read_unit(bytes.begin, true) : 1;
  const uint32_t second = mdl_span_length(bytes) >= 4 ? read_unit(bytes.begin + 2, true) : 1;
  if ((first == 0xfffe && second == 0) || (first == 0 && second == 0xfeff)) {
    return refuse(d, "the file is in UTF-32, which is not supported", "save it as UTF-8");
  }
  if (first == 0xfeff || (first == '<' && second != 0)) {
    return decode_utf16(d, bytes, true);
  }
  if (first == 0xfffe || (first == '<' << 8 && second != 0)) {
    return decode_utf16(d, bytes, false);
  }
  if (mdl_span_starts(bytes, "version https://git-lfs") && !mdl_span_find(bytes, "<")) {
    return refuse(d, "this is a Git LFS pointer, not the file that it stands for",
                  "run 'git lfs pull' to fetch the file");
  }
  if (is_binary(bytes)) {
    return refuse(d, "this is a binary file, not XML", NULL);
  }
  return decode_bytes(d, bytes);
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
  if (!decode(&d, bytes) || !end_at_nul(&d)) {
    return false;
  }
  return !mdl_span_is_blank((mdl_span){source->text, source->text + source->size}) ||
         refuse(&d, "the file is empty", NULL);
}
