// Binary and ASCII STL. Both list loose triangles, which are welded; their normals are ignored.
#include <math.h>
#include <string.h>

#include "asset/mesh/formats.h"
#include "asset/mesh/weld.h"
#include "asset/text_file.h"
#include "base/buffer.h"
#include "base/number.h"
#include "base/text.h"

enum {
  COUNT_OFFSET = 80,
  HEADER_SIZE = 84,
  RECORD_SIZE = 50,
  RECORD_NORMAL_SIZE = 12,
  TRIANGLE_SIZE = 9 * sizeof(float),
  TEXT_PROBE_SIZE = 512,
};

static const float max_coordinate = 0x1p30F;

static uint32_t declared_triangles(const mdl_mesh_file *file) {
  uint32_t count = 0;
  memcpy(&count, file->bytes + COUNT_OFFSET, sizeof count);
  return count;
}

static uint64_t declared_size(const mdl_mesh_file *file) {
  return HEADER_SIZE + (uint64_t)RECORD_SIZE * declared_triangles(file);
}

static bool weld_triangles(const mdl_mesh_file *file, mdl_triangle_soup soup, mdl_mesh_data *data) {
  const mdl_context *context = file->context;
  if (soup.count == 0) {
    mdl_report(context->diags, MDL_E_BAD_ASSET, file->label.loc, "STL file '%s' has no triangles",
               file->label.name);
    mdl_hint(context->diags, "export the part again, or remove the mesh");
    return false;
  }
  if (!mdl_mesh_size_allowed(context, file->label.loc, soup.count, "faces") ||
      !mdl_weld_soup(context->heap, soup, data)) {
    return false;
  }
  const size_t count = 3 * data->vertex_count;
  for (size_t i = mdl_skip_smaller(data->vertices, count, max_coordinate); i < count; i++) {
    if (fabsf(data->vertices[i]) > max_coordinate) {
      return mdl_report(context->diags, MDL_E_BAD_ASSET, file->label.loc,
                        "STL file '%s' has a coordinate of %s, which is beyond 2^30",
                        file->label.name, mdl_show(data->vertices[i]).text);
    }
  }
  return true;
}

typedef struct word_reader {
  const char *word;
  const char *next;  // the end of `word`
  const char *end;
} word_reader;

static bool next_word(word_reader *reader) {
  const char *at = reader->next;
  while (at < reader->end && mdl_is_space(*at)) {
    at++;
  }
  reader->word = at;
  while (at < reader->end && !mdl_is_space(*at)) {
    at++;
  }
  reader->next = at;
  return at > reader->word;
}

static bool word_is(const word_reader *reader, const char *lower_case) {
  const size_t length = strlen(lower_case);
  if ((size_t)(reader->next - reader->word) != length) {
    return false;
  }
  for (size_t i = 0; i < length; i++) {
    if (mdl_to_lower(reader->word[i]) != lower_case[i]) {
      return false;
    }
  }
  return true;
}

static void skip_line(word_reader *reader) {
  while (reader->next < reader->end && *reader->next != '\n' && *reader->next != '\r') {
    reader->next++;
  }
}

static bool read_vertex(word_reader *reader, mdl_buffer *coordinates) {
  float vertex[3];
  for (size_t k = 0; k < 3; k++) {
    next_word(reader);
    const char *at = reader->word;
    if (mdl_parse_float(&at, reader->next, &vertex[k]) == MDL_NUMBER_INVALID ||
        at != reader->next) {
      return false;
    }
  }
  mdl_buffer_bytes(coordinates, vertex, sizeof vertex);
  return true;
}

// Collect the vertices; return what is wrong at the reader's word, or NULL.
static const char *read_solids(word_reader *reader, mdl_buffer *coordinates) {
  bool closed = false;
  size_t corners = 0;
  while (next_word(reader)) {
    if (word_is(reader, "vertex")) {
      corners++;
      if (!read_vertex(reader, coordinates)) {
        return "a vertex needs three numbers";
      }
    } else if (word_is(reader, "endloop")) {
      if (corners != 3) {
        return "a facet needs three vertices";
      }
      corners = 0;
    } else if (word_is(reader, "solid") || word_is(reader, "endsolid")) {
      closed = word_is(reader, "endsolid");
      skip_line(reader);
    }
  }
  return closed && corners == 0 ? NULL : "the file ends before the solid does";
}

static bool decode_text(const mdl_mesh_file *file, mdl_mesh_data *data) {
  word_reader reader = {.next = file->bytes, .end = file->bytes + file->size};
  mdl_buffer coordinates = {.heap = file->context->heap};
  const char *problem = read_solids(&reader, &coordinates);
  if (problem) {
    mdl_report(file->context->diags, MDL_E_BAD_ASSET, file->label.loc,
               "line %zu of STL file '%s': %s", mdl_mesh_file_line(file, reader.word),
               file->label.name, problem);
  }
  const mdl_triangle_soup soup = {coordinates.data, TRIANGLE_SIZE,
                                  coordinates.size / TRIANGLE_SIZE};
  const bool ok = !problem && !coordinates.failed && weld_triangles(file, soup, data);
  mdl_buffer_free(&coordinates);
  return ok;
}

// Binary files may start with "solid" too, but their count of triangles has a zero byte.
static bool is_text(const mdl_mesh_file *file) {
  const size_t probed = file->size < TEXT_PROBE_SIZE ? file->size : TEXT_PROBE_SIZE;
  word_reader reader = {.next = file->bytes, .end = file->bytes + probed};
  return next_word(&reader) && word_is(&reader, "solid") && !memchr(file->bytes, 0, probed);
}

static bool decode_binary(const mdl_mesh_file *file, mdl_mesh_data *data) {
  const size_t count = declared_triangles(file);
  const char *first = count ? file->bytes + HEADER_SIZE + RECORD_NORMAL_SIZE : NULL;
  return weld_triangles(file, (mdl_triangle_soup){first, RECORD_SIZE, count}, data);
}

static size_t count_crlf(const mdl_mesh_file *file) {
  size_t count = 0;
  for (size_t i = 1; i < file->size; i++) {
    count += file->bytes[i - 1] == '\r' && file->bytes[i] == '\n';
  }
  return count;
}

// A transfer as text puts a CR before each LF, which also leaves zeros at the end: those of the
// last triangle.
static bool is_padded(const mdl_mesh_file *file) {
  for (uint64_t i = declared_size(file); i < file->size; i++) {
    if ((unsigned char)file->bytes[i] > ' ') {
      return false;
    }
  }
  const mdl_mesh_file declared = {.bytes = file->bytes, .size = (size_t)declared_size(file)};
  return declared.size < file->size && count_crlf(&declared) != file->size - declared.size;
}

static bool decode_misfit(const mdl_mesh_file *file, mdl_mesh_data *data) {
  mdl_diags *diags = file->context->diags;
  if (file->size < HEADER_SIZE) {
    return mdl_report(diags, MDL_E_BAD_ASSET, file->label.loc,
                      "STL file '%s' has %zu bytes, fewer than the %d of a header",
                      file->label.name, file->size, HEADER_SIZE);
  }
  const unsigned long long size = declared_size(file);
  const bool padded = is_padded(file);
  mdl_report(diags, padded ? MDL_W_SURPRISE : MDL_E_BAD_ASSET, file->label.loc,
             "STL file '%s' has %zu bytes, but its %u triangles take %llu", file->label.name,
             file->size, declared_triangles(file), size);
  if (padded) {
    mdl_hint(diags, "the rest is padding, which MuJoCo refuses; cut the file to %llu bytes", size);
    return decode_binary(file, data);
  }
  mdl_hint(diags, "the file %s, or is in another format; export the mesh again",
           size > file->size ? "is cut short" : "has a wrong count, was copied as text");
  return false;
}

bool mdl_decode_stl(const mdl_mesh_file *file, mdl_mesh_data *data) {
  if (file->size >= HEADER_SIZE && declared_size(file) == file->size) {
    return decode_binary(file, data);
  }
  mdl_text_file plain;
  if (!mdl_text_file_of(file->context->heap, file->bytes, file->size, &plain)) {
    return false;
  }
  const mdl_mesh_file text = {file->context, file->label, plain.text, plain.size};
  const bool ok = is_text(&text) ? decode_text(&text, data) : decode_misfit(file, data);
  mdl_buffer_free(&plain.converted);
  return ok;
}
