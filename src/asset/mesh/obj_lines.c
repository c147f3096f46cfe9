// From the bytes of an OBJ file to whole lines, one for each statement.
#include <string.h>

#include "asset/mesh/formats.h"
#include "asset/text_file.h"
#include "base/text.h"

static bool ends_line(char character) { return character == '\n' || character == '\r'; }

static const char *skip_blanks(const char *at, const char *end) {
  while (at < end && (*at == ' ' || *at == '\t')) {
    at++;
  }
  return at;
}

// The backslash with which the line from `line` to `end` goes on in the next, or NULL. A comment or
// a name may end in one too, as `# C:\parts\` does, so only lines of numbers go on.
static const char *continuation(const char *line, const char *end, bool is_continued) {
  line = skip_blanks(line, end);
  while (end > line && mdl_is_space(end[-1])) {
    end--;
  }
  const bool of_numbers =
      end > line && (is_continued || *line == 'v' || *line == 'f' || *line == 'l');
  return of_numbers && end[-1] == '\\' && !memchr(line, '#', (size_t)(end - line)) ? end - 1 : NULL;
}

// Empty lines follow a joined one, so that later lines keep their numbers.
static void join_lines(const char *at, const char *end, mdl_buffer *out) {
  size_t joined = 0;
  while (at < end) {
    const char *stop = at;
    while (stop < end && !ends_line(*stop)) {
      stop++;
    }
    const char *backslash = continuation(at, stop, joined > 0);
    mdl_buffer_bytes(out, at, (size_t)((backslash ? backslash : stop) - at));
    mdl_buffer_string(out, backslash ? " " : "\n");
    for (; !backslash && joined; joined--) {
      mdl_buffer_string(out, "\n");
    }
    joined += backslash != NULL;
    at = stop + (end - stop >= 2 && stop[0] == '\r' && stop[1] == '\n' ? 2 : stop < end);
  }
  mdl_buffer_string(out, joined ? "\n" : "");
}

// A crash or a broken download leaves zeros where the text should be. One may just end a string.
static void warn_of_zeros(const mdl_mesh_file *lines, size_t padding) {
  const char *zero = memchr(lines->bytes, 0, lines->size);
  if (zero || padding > 1) {
    mdl_report(lines->context->diags, MDL_W_SURPRISE, lines->label.loc,
               "OBJ file '%s' has zero bytes from line %zu, so a part of it may be lost",
               lines->label.name,
               mdl_mesh_file_line(lines, zero ? zero : lines->bytes + lines->size));
    mdl_hint(lines->context->diags, "export the mesh again");
  }
}

bool mdl_decode_obj(const mdl_mesh_file *file, mdl_mesh_data *data) {
  mdl_text_file plain;
  if (!mdl_text_file_of(file->context->heap, file->bytes, file->size, &plain)) {
    return false;
  }
  mdl_mesh_file lines = {file->context, file->label, plain.text, plain.size};
  warn_of_zeros(&lines, plain.padding);
  mdl_buffer joined = {.heap = file->context->heap};
  if (plain.size &&
      (!ends_line(plain.text[plain.size - 1]) || memchr(plain.text, '\\', plain.size))) {
    (void)mdl_buffer_reserve(&joined, plain.size + 2);
    join_lines(plain.text, plain.text + plain.size, &joined);
    lines.bytes = joined.data;
    lines.size = joined.size;
  }
  const bool ok = !joined.failed && mdl_decode_obj_lines(&lines, data);
  mdl_buffer_free(&joined);
  mdl_buffer_free(&plain.converted);
  return ok;
}
