// From offsets to lines, columns and excerpts.
#include "base/source.h"

#include <stdatomic.h>
#include <string.h>

#include "base/text.h"

enum {
  CHECKPOINT_SPACING = 4096,
  EXCERPT_SIZE = 160,  // a longer line is cut down to this many bytes
  EXCERPT_LEAD = 60,   // of which about this many precede the mark
};

static const char byte_order_mark[] = "\xEF\xBB\xBF";
static const char ellipsis[] = "...";

typedef struct span {
  size_t start;
  size_t end;
} span;

bool mdl_source_set_text(mdl_source *source, mdl_arena *arena, const char *text, size_t size) {
  source->text = text;
  source->size = size;
  source->checkpoints = MDL_NEW(arena, _Atomic uint64_t, size / CHECKPOINT_SPACING + 1);
  return source->checkpoints != NULL;
}

static size_t first_character(const mdl_source *source) {
  const size_t length = sizeof byte_order_mark - 1;
  return source->size >= length && memcmp(source->text, byte_order_mark, length) == 0 ? length : 0;
}

static mdl_position advance(const mdl_source *source, mdl_position at, size_t from, size_t to) {
  const char *text = source->text;
  for (size_t i = from; i < to; i++) {
    const bool bare_return = text[i] == '\r' && (i + 1 == source->size || text[i + 1] != '\n');
    if (text[i] == '\n' || bare_return) {
      at = (mdl_position){at.line + 1, 1};
    } else {
      at.column += !mdl_utf8_continues(text[i]);
    }
  }
  return at;
}

// Checkpoint i is the position of byte i * CHECKPOINT_SPACING, or zero until it is known. Threads
// that race to set one store the same value.
static mdl_position locate(const mdl_source *source, size_t offset) {
  mdl_position at = {1, 1};
  size_t from = first_character(source);
  const size_t last = source->checkpoints ? offset / CHECKPOINT_SPACING : 0;
  size_t known = last;
  for (; known > 0; known--) {
    const uint64_t packed = atomic_load(&source->checkpoints[known]);
    if (packed) {
      at = (mdl_position){(uint32_t)(packed >> 32), (uint32_t)packed};
      from = known * CHECKPOINT_SPACING;
      break;
    }
  }
  for (size_t i = known + 1; i <= last; i++) {
    at = advance(source, at, from, i * CHECKPOINT_SPACING);
    from = i * CHECKPOINT_SPACING;
    atomic_store(&source->checkpoints[i], (uint64_t)at.line << 32 | at.column);
  }
  return advance(source, at, from, offset);
}

static bool is_line_break(char character) { return character == '\n' || character == '\r'; }

// The line around `offset`, followed only far enough to tell that it is too long.
static span nearby_line(const mdl_source *source, size_t offset) {
  const size_t first = first_character(source);
  span line = {offset, offset};
  while (line.start > first && offset - line.start <= EXCERPT_SIZE &&
         !is_line_break(source->text[line.start - 1])) {
    line.start--;
  }
  while (line.end < source->size && line.end - offset <= EXCERPT_SIZE &&
         !is_line_break(source->text[line.end])) {
    line.end++;
  }
  return line;
}

static span window(const char *text, span line, size_t offset) {
  if (line.end - line.start <= EXCERPT_SIZE) {
    return line;
  }
  span shown = line;
  if (offset - line.start > EXCERPT_LEAD) {
    shown.start = offset - EXCERPT_LEAD;
    while (shown.start < offset && mdl_utf8_continues(text[shown.start])) {
      shown.start++;
    }
  }
  if (line.end - shown.start > EXCERPT_SIZE) {
    shown.end = shown.start + EXCERPT_SIZE;
    while (shown.end > offset && mdl_utf8_continues(text[shown.end])) {
      shown.end--;
    }
  }
  return shown;
}

// Byte for byte, so that the mark stays in place.
static char *copy_printable(char *out, const char *text, size_t size) {
  for (size_t i = 0; i < size;) {
    const size_t length = text[i] == '\t' ? 1 : mdl_printable_length(text + i, size - i);
    if (length) {
      memcpy(out + i, text + i, length);
      i += length;
    } else {
      out[i++] = '?';
    }
  }
  return out + size;
}

static bool excerpt(mdl_loc loc, mdl_arena *arena, mdl_place *place) {
  const span line = nearby_line(loc.source, loc.offset);
  const span shown = window(loc.source->text, line, loc.offset);
  char *text = MDL_NEW(arena, char, shown.end - shown.start + 2 * sizeof ellipsis);
  if (!text) {
    return false;
  }
  char *out = shown.start > line.start ? stpcpy(text, ellipsis) : text;
  const size_t room = shown.end - loc.offset;
  place->mark_start = (uint32_t)((size_t)(out - text) + loc.offset - shown.start);
  place->mark_length = loc.length < room ? loc.length : (uint32_t)room;
  out = copy_printable(out, loc.source->text + shown.start, shown.end - shown.start);
  if (shown.end < line.end) {
    memcpy(out, ellipsis, sizeof ellipsis);
  }
  place->text = text;
  return true;
}

static bool has_line(mdl_loc loc) {
  return loc.source && loc.source->text && loc.length > 0 && loc.offset <= loc.source->size;
}

mdl_position mdl_loc_end(mdl_loc loc) {
  if (!has_line(loc)) {
    return (mdl_position){0};
  }
  const size_t end = (size_t)loc.offset + loc.length;
  return locate(loc.source, end < loc.source->size ? end : loc.source->size);
}

bool mdl_loc_place(mdl_loc loc, mdl_arena *arena, mdl_place *place) {
  *place = (mdl_place){0};
  const mdl_source *source = loc.source;
  if (!source) {
    return true;
  }
  if (source->path) {
    place->path = mdl_arena_string(arena, source->path);
    if (!place->path) {
      return false;
    }
  }
  if (!has_line(loc)) {
    return true;
  }
  const mdl_position at = locate(source, loc.offset);
  place->line = at.line;
  place->column = at.column;
  return excerpt(loc, arena, place);
}
