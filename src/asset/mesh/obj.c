// Wavefront OBJ. As in MuJoCo, all vertices are kept, but only the first object's or group's faces.
#include <string.h>

#include "asset/mesh/formats.h"
#include "asset/mesh/obj_runs.h"
#include "asset/mesh/triangulate.h"
#include "base/buffer.h"
#include "base/number.h"
#include "base/rules.h"
#include "base/text.h"

typedef enum attribute { POSITION, TEXCOORD, NORMAL, ATTRIBUTES } attribute;

enum {
  NO_INDEX = -1,
  DECIMAL = 10,
  MAX_PLAIN_DIGITS = 15,
  STEPS_ALWAYS_ALLOWED = 32 * 1000 * 1000  // to cut polygons; max_asset_size adds to them
};

static const size_t attribute_width[ATTRIBUTES] = {[POSITION] = 3, [TEXCOORD] = 2, [NORMAL] = 3};

// A face with more than three corners.
typedef struct corner_run {
  uint32_t first;
  uint32_t size;
} corner_run;

typedef struct obj_reader {
  const mdl_mesh_file *file;
  const char *at;  // the text ends with a line break, which stops every scan
  const char *end;
  mdl_buffer values[ATTRIBUTES];  // floats
  size_t counts[ATTRIBUTES];
  mdl_buffer corners[ATTRIBUTES];  // indices; a list stops short while its attribute is not given
  size_t corner_count;
  mdl_buffer polygons;  // corner_run
  mdl_buffer segments;  // triangles of indices
  bool has_points;
  bool first_object_ended;
  size_t later_elements;
  const char *first_bad_number;
  const char *first_incomplete;  // statement
} obj_reader;

static inline void append(mdl_buffer *buffer, const void *bytes, size_t size) {
  if (buffer->capacity - buffer->size >= size || mdl_buffer_reserve(buffer, size)) {
    memcpy(buffer->data + buffer->size, bytes, size);
    buffer->size += size;
  }
}

static inline bool is_blank(char character) { return character == ' ' || character == '\t'; }

static inline bool ends_line(char character) { return character == '\n' || character == '\r'; }

static inline const char *skip_blanks(const char *at) {
  while (is_blank(*at)) {
    at++;
  }
  return at;
}

static inline bool ends_word(char character) {
  return (unsigned char)character <= ' ' && (is_blank(character) || ends_line(character));
}

static inline const char *skip_word(const char *at) {
  while (!ends_word(*at)) {
    at++;
  }
  return at;
}

// Move to the next word of the line; false when there is none.
static inline bool find_word(obj_reader *r) {
  r->at = skip_blanks(r->at);
  return !ends_line(*r->at) && *r->at != '#';
}

// Append digits to `number`, which wraps if there are too many.
static inline const char *read_digits(const char *at, uint64_t *number) {
  uint64_t value = *number;
  while (mdl_is_digit(*at)) {
    value = DECIMAL * value + (uint64_t)(*at++ - '0');
  }
  *number = value;
  return at;
}

// Nearly every number is a short decimal without an exponent, which one division converts.
static inline bool read_plain_number(obj_reader *r, float *value) {
  static const double divisors[MAX_PLAIN_DIGITS + 1] = {
      1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  static const double signs[] = {1, -1};
  const bool negative = *r->at == '-';
  const char *whole = r->at + negative;
  uint64_t digits = 0;
  const char *point = read_digits(whole, &digits);
  const char *fraction = point + (*point == '.');
  const char *end = read_digits(fraction, &digits);
  if (point == whole || end - whole > MAX_PLAIN_DIGITS || !ends_word(*end)) {
    return false;
  }
  *value = (float)(signs[negative] * (double)(int64_t)digits / divisors[end - fraction]);
  r->at = end;
  return true;
}

// What cannot be read, as "nan" cannot by MuJoCo, counts as zero.
static float read_other_number(obj_reader *r) {
  const char *start = r->at;
  const char *digits = start + (*start == '-' || *start == '+');
  const char *end = start;
  float value = 0;
  const bool readable = (mdl_is_digit(*digits) || *digits == '.') &&
                        mdl_parse_float(&end, r->end, &value) != MDL_NUMBER_INVALID;
  r->at = skip_word(end);
  if ((!readable || r->at != end) && !r->first_bad_number) {
    r->first_bad_number = start;
  }
  return value;
}

static void note_incomplete(obj_reader *r) {
  r->first_incomplete = r->first_incomplete ? r->first_incomplete : r->at;
}

static inline float read_number(obj_reader *r, bool required) {
  float value = 0;
  if (find_word(r)) {
    return read_plain_number(r, &value) ? value : read_other_number(r);
  }
  if (required) {
    note_incomplete(r);
  }
  return 0;
}

static inline void read_values(obj_reader *r, attribute kind) {
  for (size_t k = 0; k < attribute_width[kind]; k++) {
    const float value = read_number(r, kind != TEXCOORD || k == 0);
    append(&r->values[kind], &value, sizeof value);
  }
  r->counts[kind]++;
}

// Indices count from 1, or backwards from the latest item. Zero, or no digits, gives NO_INDEX.
// Returns the end of the index, or NULL if it is out of range.
static inline const char *read_index(const char *at, size_t count, int32_t *index) {
  const bool backwards = *at == '-';
  const char *digits = at + (backwards || *at == '+');
  uint64_t number = 0;
  const char *end = read_digits(digits, &number);
  const uint64_t highest = backwards ? count : INT32_MAX;
  *index = (int32_t)(backwards && number ? count - number : number - 1);
  return end - digits <= MAX_PLAIN_DIGITS && number <= highest ? end : NULL;
}

static bool refuse_index(const obj_reader *r) {
  return mdl_report(r->file->context->diags, MDL_E_BAD_ASSET, r->file->label.loc,
                    "line %zu of OBJ file '%s' has an index that is zero, out of range or not a "
                    "number",
                    mdl_mesh_file_line(r->file, r->at), r->file->label.name);
}

// One of `v`, `v/t`, `v//n` and `v/t/n`.
static inline bool read_corner(obj_reader *r, int32_t indices[ATTRIBUTES]) {
  indices[TEXCOORD] = indices[NORMAL] = NO_INDEX;
  const char *at = read_index(r->at, r->counts[POSITION], &indices[POSITION]);
  if (at && *at == '/') {
    at = read_index(at + 1, r->counts[TEXCOORD], &indices[TEXCOORD]);
  }
  if (at && *at == '/') {
    at = read_index(at + 1, r->counts[NORMAL], &indices[NORMAL]);
  }
  if (!at || indices[POSITION] < 0) {
    return refuse_index(r);
  }
  r->at = skip_word(at);
  return true;
}

static inline void pad_corners(mdl_buffer *corners, size_t count) {
  const int32_t none = NO_INDEX;
  while (corners->size < count * sizeof none && !corners->failed) {
    append(corners, &none, sizeof none);
  }
}

static void cut_corners(obj_reader *r, size_t count) {
  r->corner_count = count;
  for (attribute kind = POSITION; kind < ATTRIBUTES; kind++) {
    if (r->corners[kind].size > count * sizeof(int32_t)) {
      r->corners[kind].size = count * sizeof(int32_t);
    }
  }
}

static bool read_face(obj_reader *r) {
  const size_t first = r->corner_count;
  size_t given[ATTRIBUTES] = {0};
  while (find_word(r)) {
    int32_t indices[ATTRIBUTES];
    if (!read_corner(r, indices)) {
      return false;
    }
    for (attribute kind = POSITION; kind < ATTRIBUTES; kind++) {
      if (indices[kind] != NO_INDEX) {
        given[kind]++;
        pad_corners(&r->corners[kind], r->corner_count);
        append(&r->corners[kind], &indices[kind], sizeof(int32_t));
      }
    }
    r->corner_count++;
  }
  const corner_run run = {(uint32_t)first, (uint32_t)(r->corner_count - first)};
  // All corners have one form, unless the last is cut off as in `f 1/1 2/2 3`.
  if (run.size < 3 || given[TEXCOORD] + 1 == run.size || given[NORMAL] + 1 == run.size) {
    note_incomplete(r);
  }
  if (run.size < 3) {
    cut_corners(r, first);
  } else if (run.size > 3) {
    append(&r->polygons, &run, sizeof run);
  }
  return true;
}

static bool read_polyline(obj_reader *r) {
  int32_t previous = NO_INDEX;
  while (find_word(r)) {
    int32_t indices[ATTRIBUTES];
    if (!read_corner(r, indices)) {
      return false;
    }
    if (previous != NO_INDEX) {
      const int32_t triangle[3] = {previous, indices[POSITION], indices[POSITION]};
      append(&r->segments, triangle, sizeof triangle);
    }
    previous = indices[POSITION];
  }
  return true;
}

// Faces make a group or an object count; lines and points only make an object count.
static void start_part(obj_reader *r, bool is_object) {
  if (r->corner_count || (is_object && (r->segments.size || r->has_points))) {
    r->first_object_ended = true;
  } else {
    r->segments.size = 0;
    r->has_points = false;
  }
}

static bool read_element(obj_reader *r, char keyword) {
  if (r->first_object_ended) {
    r->later_elements += keyword == 'f' || keyword == 'l';
    return true;
  }
  if (keyword == 'g' || keyword == 'o') {
    start_part(r, keyword == 'o');
  }
  r->has_points |= keyword == 'p';
  return keyword == 'f' ? read_face(r) : keyword != 'l' || read_polyline(r);
}

static bool read_statement(obj_reader *r) {
  const char *word = r->at;
  r->at = skip_word(word);
  const size_t length = is_blank(*r->at) ? (size_t)(r->at - word) : 0;
  if (length == 0 && r->at - word <= 2 && (word[0] == 'v' || word[0] == 'f')) {
    note_incomplete(r);
  }
  if (length == 1 && word[0] == 'v') {
    read_values(r, POSITION);
  } else if (length == 2 && word[0] == 'v' && word[1] == 'n') {
    read_values(r, NORMAL);
  } else if (length == 2 && word[0] == 'v' && word[1] == 't') {
    read_values(r, TEXCOORD);
  } else if (length == 1) {
    return read_element(r, word[0]);
  }
  return true;
}

static inline const char *next_line(const char *at) {
  while (!ends_line(*at)) {
    at++;
  }
  return at + 1;
}

// Where a run of lines of one kind can put its numbers. NULL when memory is refused.
static void *room_for_run(mdl_buffer *buffer) {
  return mdl_buffer_reserve(buffer, MDL_OBJ_RUN * MDL_OBJ_RUN_WIDTH * sizeof(int32_t));
}

static size_t read_run_of_values(obj_reader *r, attribute kind) {
  static const char letters[ATTRIBUTES] = {[POSITION] = ' ', [TEXCOORD] = 't', [NORMAL] = 'n'};
  float *room = room_for_run(&r->values[kind]);
  const size_t count = room ? mdl_obj_read_values(&r->at, r->end, letters[kind], room) : 0;
  r->values[kind].size += count * attribute_width[kind] * sizeof *room;
  r->counts[kind] += count;
  return count;
}

// Only of the form that all faces so far have, so that their lists just go on.
static size_t read_run_of_faces(obj_reader *r) {
  int32_t *rooms[ATTRIBUTES] = {NULL};
  for (attribute kind = POSITION; kind < ATTRIBUTES; kind++) {
    if (r->corners[kind].size == r->corner_count * sizeof(int32_t) &&
        !(rooms[kind] = room_for_run(&r->corners[kind]))) {
      return 0;
    }
  }
  const mdl_obj_corners out = {rooms[POSITION], rooms[TEXCOORD], rooms[NORMAL]};
  uint8_t sizes[MDL_OBJ_RUN];
  const size_t count = out.positions ? mdl_obj_read_faces(&r->at, r->end, out, sizes) : 0;
  for (size_t i = 0; i < count; r->corner_count += sizes[i++]) {
    if (sizes[i] > 3) {
      append(&r->polygons, &(corner_run){(uint32_t)r->corner_count, sizes[i]}, sizeof(corner_run));
    }
  }
  for (attribute kind = POSITION; kind < ATTRIBUTES; kind++) {
    r->corners[kind].size = rooms[kind] ? r->corner_count * sizeof(int32_t) : r->corners[kind].size;
  }
  return count;
}

// Take lines that are spelt in the usual way, and return how many.
static size_t read_run(obj_reader *r) {
  if (r->at[0] == 'f') {
    return r->corner_count && !r->first_object_ended ? read_run_of_faces(r) : 0;
  }
  if (r->at[0] != 'v') {
    return 0;
  }
  return read_run_of_values(r, r->at[1] == 'n' ? NORMAL : r->at[1] == 't' ? TEXCOORD : POSITION);
}

static bool read_lines(obj_reader *r) {
  while (r->at < r->end) {
    if (read_run(r)) {
      continue;
    }
    if (find_word(r) && !read_statement(r)) {
      return false;
    }
    r->at = next_line(r->at);
  }
  return true;
}

static void warn_of_losses(const obj_reader *r) {
  const mdl_mesh_file *file = r->file;
  mdl_diags *diags = file->context->diags;
  if (r->first_bad_number) {
    mdl_report(diags, MDL_W_SURPRISE, file->label.loc,
               "line %zu of OBJ file '%s' has a malformed number; what cannot be read counts as 0",
               mdl_mesh_file_line(file, r->first_bad_number), file->label.name);
  }
  if (r->first_incomplete) {
    mdl_report(
        diags, MDL_W_SURPRISE, file->label.loc,
        "line %zu of OBJ file '%s' is incomplete: a vertex needs 3 numbers, and a face 3 or more "
        "corners of one form",
        mdl_mesh_file_line(file, r->first_incomplete), file->label.name);
    mdl_hint(diags, "the file may be cut short; export the mesh again");
  }
  if (r->later_elements) {
    mdl_report(diags, MDL_W_DROPPED, file->label.loc,
               "only the first object or group of OBJ file '%s' is used; %zu later faces or lines "
               "are left out",
               file->label.name, r->later_elements);
    mdl_hint(diags, "remove the file's 'o' and 'g' lines, or give each part a file of its own");
  }
}

// List the corners of all triangles in `order`, which has room for them.
static size_t order_corners(const obj_reader *r, mdl_triangulator *triangulator, uint32_t *order) {
  const corner_run *polygons = (const void *)r->polygons.data;
  size_t count = 0;
  uint32_t corner = 0;
  for (size_t i = 0; i < r->polygons.size / sizeof *polygons; i++) {
    while (corner < polygons[i].first) {
      order[count++] = corner++;
    }
    count += 3 * mdl_triangulate(triangulator, corner, polygons[i].size, order + count);
    corner += polygons[i].size;
  }
  while (corner < r->corner_count) {
    order[count++] = corner++;
  }
  return count;
}

static bool reorder_corners(obj_reader *r, const uint32_t *order, size_t count) {
  for (attribute kind = POSITION; kind < ATTRIBUTES; kind++) {
    const int32_t *given = (const void *)r->corners[kind].data;
    if (r->corners[kind].size == 0) {
      continue;
    }
    mdl_buffer reordered = {.heap = r->corners[kind].heap};
    if (!mdl_buffer_reserve(&reordered, (count + 1) * sizeof *given)) {
      return false;
    }
    for (size_t i = 0; i < count; i++) {
      append(&reordered, &given[order[i]], sizeof *given);
    }
    mdl_buffer_free(&r->corners[kind]);
    r->corners[kind] = reordered;
  }
  r->corner_count = count;
  return true;
}

static bool check_positions(const obj_reader *r) {
  const int32_t *corners = (const void *)r->corners[POSITION].data;
  for (size_t i = 0; i < r->corner_count; i++) {
    if ((size_t)corners[i] >= r->counts[POSITION]) {
      return mdl_report(r->file->context->diags, MDL_E_BAD_ASSET, r->file->label.loc,
                        "a face of OBJ file '%s' uses vertex %d, but there are %zu",
                        r->file->label.name, corners[i] + 1, r->counts[POSITION]);
    }
  }
  return true;
}

static bool judge_triangulation(const mdl_mesh_file *file, bool finished, size_t missing) {
  mdl_diags *diags = file->context->diags;
  if (!finished) {
    mdl_report(diags, MDL_E_LIMIT, file->label.loc,
               "the polygons of OBJ file '%s' have too many corners to cut into triangles "
               "within the limit (max_asset_size)",
               file->label.name);
  } else if (missing) {
    mdl_report(diags, MDL_W_DROPPED, file->label.loc,
               "cutting the polygons of OBJ file '%s' as MuJoCo does leaves %zu triangles out",
               file->label.name, missing);
  }
  if (!finished || missing) {
    mdl_hint(diags, "export the mesh as triangles");
  }
  return finished;
}

static bool cut_polygons(obj_reader *r) {
  const mdl_context *context = r->file->context;
  const corner_run *polygons = (const void *)r->polygons.data;
  size_t expected = r->corner_count;
  uint32_t largest = 0;
  for (size_t i = 0; i < r->polygons.size / sizeof *polygons; i++) {
    expected += 2 * (size_t)(polygons[i].size - 3);
    largest = polygons[i].size > largest ? polygons[i].size : largest;
  }
  if (!mdl_mesh_size_allowed(context, r->file->label.loc, expected / 3, "faces")) {
    return false;
  }
  uint32_t *order = mdl_heap_raw(context->heap, expected + largest, sizeof *order);
  if (!order) {
    return false;
  }
  const uint64_t limit = context->options->max_asset_size;
  const int64_t steps = limit < INT64_MAX / 2 ? (int64_t)limit : INT64_MAX / 2;
  mdl_triangulator triangulator = {
      .vertices = (const void *)r->values[POSITION].data,
      .corners = (const void *)r->corners[POSITION].data,
      .links = order + expected,
      .steps_left = STEPS_ALWAYS_ALLOWED + steps,
      .by_area = !mdl_holds(context, MDL_RULE_OBJ_QUADS_CUT_BY_DIAGONAL)};
  const size_t count = order_corners(r, &triangulator, order);
  const bool ok =
      judge_triangulation(r->file, triangulator.steps_left >= 0, (expected - count) / 3) &&
      reorder_corners(r, order, count);
  mdl_heap_free(context->heap, order);
  return ok;
}

// Give each attribute that exists an index at every corner; false when memory ran out on the way.
static bool complete_corners(obj_reader *r) {
  bool ok = !r->polygons.failed && !r->segments.failed;
  for (attribute kind = POSITION; kind < ATTRIBUTES; kind++) {
    if (r->counts[kind]) {
      pad_corners(&r->corners[kind], r->corner_count);
    } else if (kind != POSITION) {
      r->corners[kind].size = 0;
    }
    ok = ok && !r->values[kind].failed && !r->corners[kind].failed;
  }
  return ok;
}

static const void *hand_over(mdl_buffer *buffer, mdl_mesh_data *data) {
  if (buffer->size == 0) {
    return NULL;
  }
  void *block = mdl_mesh_data_own(data, buffer->data);
  *buffer = (mdl_buffer){.heap = buffer->heap};
  return block;
}

// Images start at the top, and OBJ's second texture coordinate at the bottom.
static void flip_texcoords(const obj_reader *r) {
  float *pairs = (void *)r->values[TEXCOORD].data;
  for (size_t i = 0; i < r->counts[TEXCOORD]; i++) {
    pairs[2 * i + 1] = 1 - pairs[2 * i + 1];
  }
}

static void fill_data(obj_reader *r, mdl_mesh_data *data) {
  mdl_buffer *faces = r->corner_count ? &r->corners[POSITION] : &r->segments;
  data->has_unread_objects = r->later_elements > 0;
  data->vertex_count = r->counts[POSITION];
  data->normal_count = r->counts[NORMAL];
  data->texcoord_count = r->counts[TEXCOORD];
  data->face_count = faces->size / (3 * sizeof(int32_t));
  data->vertices = hand_over(&r->values[POSITION], data);
  data->normals = hand_over(&r->values[NORMAL], data);
  data->texcoords = hand_over(&r->values[TEXCOORD], data);
  data->faces = hand_over(faces, data);
  data->face_normals = hand_over(&r->corners[NORMAL], data);
  data->face_texcoords = hand_over(&r->corners[TEXCOORD], data);
}

bool mdl_decode_obj_lines(const mdl_mesh_file *file, mdl_mesh_data *data) {
  obj_reader r = {.file = file, .at = file->bytes, .end = file->bytes + file->size};
  mdl_buffer *buffers[] = {&r.values[POSITION],  &r.values[TEXCOORD],  &r.values[NORMAL],
                           &r.corners[POSITION], &r.corners[TEXCOORD], &r.corners[NORMAL],
                           &r.polygons,          &r.segments};
  for (size_t i = 0; i < MDL_COUNT_OF(buffers); i++) {
    buffers[i]->heap = file->context->heap;
  }
  const bool ok = read_lines(&r) && complete_corners(&r) && check_positions(&r) &&
                  (r.polygons.size == 0 || cut_polygons(&r));
  if (ok) {
    warn_of_losses(&r);
    flip_texcoords(&r);
    fill_data(&r, data);
  }
  for (size_t i = 0; i < MDL_COUNT_OF(buffers); i++) {
    mdl_buffer_free(buffers[i]);
  }
  return ok;
}
