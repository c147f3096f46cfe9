// A unified diff from a file to its formatted text.
//
// Formatting keeps tags in their order, so counting them aligns the lines, in linear time.
#include <stdlib.h>
#include <string.h>

#include "cli.h"

enum { CONTEXT = 3 };

typedef struct line {
  const char *text;
  size_t size;  // with its line end
  size_t tags;  // those begun up to its end, apart from end tags, which formatting may drop
} line;

typedef struct lines {
  line *items;
  size_t count;
} lines;

// A position in both texts, or a pair of lengths.
typedef struct pair {
  size_t before;
  size_t after;
} pair;

typedef struct change {
  pair begin;
  pair end;
} change;

typedef struct patch {
  FILE *stream;
  lines before;
  lines after;
} patch;

static lines split(const mdl_bytes *bytes) {
  size_t most = 1;
  for (size_t i = 0; i < bytes->size; i++) {
    most += bytes->data[i] == '\n';
  }
  lines all = {cli_allocate(NULL, most, sizeof(line)), 0};
  size_t start = 0;
  size_t tags = 0;
  for (size_t i = 0; i < bytes->size; i++) {
    const bool is_last = i + 1 == bytes->size;
    tags += bytes->data[i] == '<' && !is_last && bytes->data[i + 1] != '/';
    if (bytes->data[i] == '\n' || is_last) {
      all.items[all.count++] = (line){bytes->data + start, i + 1 - start, tags};
      start = i + 1;
    }
  }
  return all;
}

static bool agree(const patch *self, pair at) {
  if (at.before == self->before.count || at.after == self->after.count) {
    return false;
  }
  const line *a = &self->before.items[at.before];
  const line *b = &self->after.items[at.after];
  return a->tags == b->tags && a->size == b->size && memcmp(a->text, b->text, a->size) == 0;
}

static bool is_end(const patch *self, pair at) {
  return at.before == self->before.count && at.after == self->after.count;
}

static size_t tags_at(const lines *all, size_t index) {
  return index < all->count ? all->items[index].tags : SIZE_MAX;
}

// The next run of differing lines; it is empty at the end.
static change next_change(const patch *self, pair at) {
  while (agree(self, at)) {
    at = (pair){at.before + 1, at.after + 1};
  }
  const pair begin = at;
  while (!is_end(self, at) && !agree(self, at)) {
    const size_t before = tags_at(&self->before, at.before);
    const size_t after = tags_at(&self->after, at.after);
    if (before == after && agree(self, (pair){at.before + 1, at.after})) {
      at.before++;
    } else if (before == after && agree(self, (pair){at.before, at.after + 1})) {
      at.after++;
    } else {
      at = (pair){at.before + (before <= after), at.after + (after <= before)};
    }
  }
  return (change){begin, at};
}

static void print_lines(FILE *stream, char mark, const lines *all, size_t begin, size_t end) {
  for (const line *at = all->items + begin; at < all->items + end; at++) {
    (void)fputc(mark, stream);
    (void)fwrite(at->text, 1, at->size, stream);
    if (at->text[at->size - 1] != '\n') {
      (void)fputs("\n\\ No newline at end of file\n", stream);
    }
  }
}

static size_t at_most_context(size_t count) { return count < CONTEXT ? count : CONTEXT; }

// `span` runs from the first change of the hunk to its last.
static void print_hunk(const patch *self, change span) {
  const size_t lead = at_most_context(span.begin.before);
  const size_t tail = at_most_context(self->before.count - span.end.before);
  pair at = {span.begin.before - lead, span.begin.after - lead};
  (void)fprintf(self->stream, "@@ -%zu,%zu +%zu,%zu @@\n", at.before + 1,
                span.end.before + tail - at.before, at.after + 1, span.end.after + tail - at.after);
  while (at.before < span.end.before || at.after < span.end.after) {
    const change run = next_change(self, at);
    print_lines(self->stream, ' ', &self->before, at.before, run.begin.before);
    print_lines(self->stream, '-', &self->before, run.begin.before, run.end.before);
    print_lines(self->stream, '+', &self->after, run.begin.after, run.end.after);
    at = run.end;
  }
  print_lines(self->stream, ' ', &self->before, at.before, at.before + tail);
}

void cli_print_patch(FILE *stream, const char *path, const mdl_bytes *before,
                     const mdl_bytes *after) {
  static const char *const marks[] = {"--- ", "+++ "};
  for (size_t i = 0; i < 2; i++) {
    (void)fputs(marks[i], stream);
    cli_print_text(stream, path);
    // A tab tells `patch` where a name with spaces ends.
    (void)fputs(strchr(path, ' ') ? "\t\n" : "\n", stream);
  }
  const patch self = {stream, split(before), split(after)};
  change next = next_change(&self, (pair){0, 0});
  while (!is_end(&self, next.begin)) {
    change span = next;
    while (next = next_change(&self, span.end),
           !is_end(&self, next.begin) && next.begin.before - span.end.before <= 2 * CONTEXT) {
      span.end = next.end;
    }
    print_hunk(&self, span);
  }
  free(self.before.items);
  free(self.after.items);
}
