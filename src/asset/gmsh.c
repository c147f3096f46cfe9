// Decodes the nodes and elements of a Gmsh file.
#include "asset/gmsh.h"

#include <math.h>
#include <string.h>

#include "asset/text_file.h"
#include "base/number.h"
#include "base/sort.h"
#include "base/text.h"

// Gmsh's numbers for the kinds of element.
enum { LINE = 1, TRIANGLE = 2, TETRAHEDRON = 4 };

enum { VERSION_2 = 220, VERSION_4 = 410 };

// No number is shorter than this, in text with its separator or in binary.
enum { LEAST_NUMBER_SIZE = 2 };

// Elements name a node by its tag. Tags may come in any order, and have gaps.
typedef struct node {
  int64_t tag;
  int32_t index;
} node;

// After the first problem every read gives zero, so callers test only where it saves work.
typedef struct decoder {
  const mdl_context *context;
  mdl_loc loc;
  const char *path;
  mdl_arena *arena;
  const char *start;
  const char *at;
  const char *end;
  bool binary;
  bool failed;
  node *nodes;  // a heap block, sorted by tag once all are read
  mdl_simplices *mesh;
} decoder;

static bool require(decoder *self, bool condition, const char *problem) {
  if (!condition && !self->failed) {
    self->failed = true;
    mdl_report(self->context->diags, MDL_E_BAD_ASSET, self->loc, "Gmsh file '%s', byte %zu: %s",
               self->path, (size_t)(self->at - self->start), problem);
  }
  return !self->failed;
}

static void skip_space(decoder *self) {
  while (self->at < self->end && mdl_is_space(*self->at)) {
    self->at++;
  }
}

static int64_t text_integer(decoder *self) {
  int64_t value = 0;
  skip_space(self);
  const bool read = mdl_parse_int64(&self->at, self->end, &value) == MDL_NUMBER_OK;
  return require(self, read, "a whole number should follow") ? value : 0;
}

static double text_real(decoder *self) {
  double value = 0;
  skip_space(self);
  const bool read = mdl_parse_double(&self->at, self->end, &value) != MDL_NUMBER_INVALID;
  return require(self, read, "a number should follow") ? value : 0;
}

static void take(decoder *self, void *value, size_t size) {
  if (require(self, (size_t)(self->end - self->at) >= size, "the data ends early")) {
    memcpy(value, self->at, size);
    self->at += size;
  }
}

// A field that has four bytes in a binary file.
static int64_t narrow(decoder *self) {
  int32_t value = 0;
  if (!self->binary) {
    return text_integer(self);
  }
  take(self, &value, sizeof value);
  return value;
}

// One that has eight.
static int64_t wide(decoder *self) {
  int64_t value = 0;
  if (!self->binary) {
    return text_integer(self);
  }
  take(self, &value, sizeof value);
  return value;
}

// Move past the next `keyword`.
static void seek(decoder *self, const char *keyword, const char *problem) {
  const size_t length = strlen(keyword);
  for (const char *at = self->at; (size_t)(self->end - at) >= length; at++) {
    if (*at == *keyword && memcmp(at, keyword, length) == 0) {
      self->at = at + length;
      return;
    }
  }
  require(self, false, problem);
}

// Binary data may start with bytes that look like white space, so skip no more than this.
static void end_line(decoder *self) {
  self->at += self->at < self->end && *self->at == '\r';
  self->at += self->at < self->end && *self->at == '\n';
}

// Room for `count` items of `width` numbers, once the file is seen to be long enough for them.
static void *reserve(decoder *self, int64_t count, size_t width, size_t size, const char *what) {
  const size_t room = (size_t)(self->end - self->at) / LEAST_NUMBER_SIZE / width;
  if (!require(self, count > 0, "a section needs at least one entry") ||
      !require(self, (uint64_t)count <= room && count <= INT32_MAX,
               "the file is too short for the count that it announces")) {
    return NULL;
  }
  void *items = mdl_within_limit(self->context, self->loc, (uint64_t)count, what,
                                 self->context->options->max_asset_size, "max_asset_size")
                    ? mdl_arena_array(self->arena, (size_t)count * width, size)
                    : NULL;
  self->failed = !items;
  return items;
}

static void reserve_points(decoder *self, int64_t count) {
  self->mesh->points = reserve(self, count, 3, sizeof(double), "nodes");
  self->nodes =
      self->failed ? NULL : mdl_heap_array(self->context->heap, (size_t)count, sizeof(node));
  self->failed = !self->nodes;
  self->mesh->point_count = self->failed ? 0 : (size_t)count;
}

static int by_tag(const void *a, const void *b, void *user) {
  (void)user;
  return ((const node *)a)->tag > ((const node *)b)->tag;
}

static void sort_nodes(decoder *self) {
  const size_t count = self->mesh->point_count;
  self->failed = self->failed ||
                 !mdl_sort(self->context->heap, self->nodes, count, sizeof(node), by_tag, NULL);
  for (size_t i = 1; !self->failed && i < count; i++) {
    require(self, self->nodes[i - 1].tag != self->nodes[i].tag, "two nodes have the same number");
  }
}

static int32_t find_node(decoder *self, int64_t tag) {
  const node *first = self->nodes;
  for (size_t span = self->mesh->point_count; span > 1; span -= span / 2) {
    first += first[span / 2].tag <= tag ? span / 2 : 0;
  }
  require(self, first->tag == tag, "an element names a node that does not exist");
  return first->index;
}

// Whatever stands before `keyword` is more than the section's count announced.
static void close_section(decoder *self, const char *keyword, const char *problem) {
  skip_space(self);
  const char *expected = self->at;
  seek(self, keyword, problem);
  const bool adjacent = self->at == expected + strlen(keyword);
  self->at = adjacent ? self->at : expected;
  require(self, adjacent, "the section has more entries than its count says");
}

static size_t corners_of(int64_t type) {
  return type == LINE || type == TRIANGLE ? (size_t)type + 1 : type == TETRAHEDRON ? 4 : 0;
}

static void reserve_elements(decoder *self, int64_t count) {
  mdl_simplices *mesh = self->mesh;
  mesh->elements = reserve(self, count, mesh->corners, sizeof(int32_t), "elements");
  mesh->element_count = self->failed ? 0 : (size_t)count;
}

static void read_point(decoder *self, size_t index) {
  double *point = self->mesh->points + 3 * index;
  for (size_t axis = 0; axis < 3; axis++) {
    if (self->binary) {
      take(self, &point[axis], sizeof *point);
    } else {
      point[axis] = text_real(self);
    }
    require(self, isfinite(point[axis]), "a coordinate is not finite");
  }
}

static void read_corners(decoder *self, size_t index, int64_t (*field)(decoder *)) {
  const mdl_simplices *mesh = self->mesh;
  for (size_t corner = 0; corner < mesh->corners; corner++) {
    mesh->elements[index * mesh->corners + corner] = find_node(self, field(self));
  }
}

// ---- Version 2.2 ----

// Without its line to itself, the number of the first entry would pass for a missing count.
static int64_t read_count(decoder *self) {
  const int64_t count = text_integer(self);
  while (self->at < self->end && (*self->at == ' ' || *self->at == '\t')) {
    self->at++;
  }
  const char *after = self->at;
  end_line(self);
  require(self, self->at > after, "a section must open with a line that holds only its count");
  return count;
}

static void read_nodes_2(decoder *self) {
  const int64_t count = read_count(self);
  reserve_points(self, count);
  for (size_t i = 0; !self->failed && i < self->mesh->point_count; i++) {
    self->nodes[i] = (node){narrow(self), (int32_t)i};
    read_point(self, i);
  }
}

// Elements of one kind with as many tags each. In text, every element is a run of its own.
typedef struct element_run {
  int64_t type;
  int64_t count;
  int64_t tags;
} element_run;

static element_run read_run(decoder *self) {
  element_run run = {.count = 1};
  if (self->binary) {
    run.type = narrow(self);
    run.count = narrow(self);
  } else {
    (void)narrow(self);
    run.type = narrow(self);
  }
  run.tags = narrow(self);
  require(self, run.count > 0 && run.tags >= 0, "a count is out of range");
  return run;
}

static void read_elements_2(decoder *self) {
  mdl_simplices *mesh = self->mesh;
  const int64_t count = read_count(self);
  element_run run = read_run(self);
  mesh->corners = corners_of(run.type);
  if (require(self, run.type == TRIANGLE || run.type == TETRAHEDRON,
              "in version 2.2, the elements must be triangles or tetrahedra")) {
    reserve_elements(self, count);
  }
  for (size_t i = 0; !self->failed && i < mesh->element_count; i++, run.count--) {
    if (run.count == 0) {
      run = read_run(self);
      require(self, corners_of(run.type) == mesh->corners, "the elements are not all of one kind");
    }
    // In binary, the element's own number leads its tags.
    for (int64_t tag = self->binary ? -1 : 0; !self->failed && tag < run.tags; tag++) {
      (void)narrow(self);
    }
    read_corners(self, i, narrow);
  }
}

// ---- Version 4.1 ----

// The opening of a section and of its only block.
typedef struct block {
  int64_t count;
  int64_t dim;
  int64_t type;
} block;

static block read_block(decoder *self) {
  block head;
  end_line(self);
  const int64_t blocks = wide(self);
  head.count = wide(self);
  (void)wide(self);  // the lowest and the highest tag
  (void)wide(self);
  head.dim = narrow(self);
  (void)narrow(self);
  head.type = narrow(self);
  const int64_t in_block = wide(self);
  require(self, blocks == 1 && in_block == head.count,
          "MuJoCo takes only files whose nodes and elements form one block each");
  require(self, head.dim >= 1 && head.dim <= 3, "the dimension must be 1, 2 or 3");
  return head;
}

static void read_nodes_4(decoder *self) {
  const block head = read_block(self);
  reserve_points(self, head.count);
  self->mesh->corners = (size_t)head.dim + 1;
  for (size_t i = 0; !self->failed && i < self->mesh->point_count; i++) {
    self->nodes[i] = (node){wide(self), (int32_t)i};
  }
  for (size_t i = 0; !self->failed && i < self->mesh->point_count; i++) {
    read_point(self, i);
  }
}

static void read_elements_4(decoder *self) {
  const block head = read_block(self);
  const size_t corners = self->mesh->corners;
  if (require(self, (size_t)head.dim + 1 == corners && corners_of(head.type) == corners,
              "the elements must be lines, triangles or tetrahedra of the nodes' dimension")) {
    reserve_elements(self, head.count);
  }
  for (size_t i = 0; !self->failed && i < self->mesh->element_count; i++) {
    (void)wide(self);
    read_corners(self, i, wide);
  }
}

static bool read_sections(decoder *self) {
  static const char opening[] = "$MeshFormat";
  skip_space(self);
  if ((size_t)(self->end - self->at) < strlen(opening) ||
      memcmp(self->at, opening, strlen(opening)) != 0) {
    return mdl_report(self->context->diags, MDL_E_WRONG_FORMAT, self->loc,
                      "'%s' is no Gmsh file: it does not start with %s", self->path, opening);
  }
  self->at += strlen(opening);
  const double version = round(100 * text_real(self));
  self->binary = text_integer(self) != 0;
  require(self, version == VERSION_2 || version == VERSION_4, "the version must be 2.2 or 4.1");
  seek(self, "$Nodes", "no $Nodes section follows");
  (version == VERSION_2 ? read_nodes_2 : read_nodes_4)(self);
  close_section(self, "$EndNodes", "the $Nodes section is not closed");
  sort_nodes(self);
  seek(self, "$Elements", "no $Elements section follows");
  (version == VERSION_2 ? read_elements_2 : read_elements_4)(self);
  close_section(self, "$EndElements", "the $Elements section is not closed");
  return !self->failed;
}

bool mdl_gmsh_decode(const mdl_context *context, mdl_loc loc, const char *path,
                     const mdl_file *file, mdl_arena *arena, mdl_simplices *mesh) {
  *mesh = (mdl_simplices){0};
  mdl_text_file plain;
  if (!mdl_text_file_of(context->heap, file->data, file->size, &plain)) {
    return false;
  }
  decoder self = {.context = context,
                  .loc = loc,
                  .path = path,
                  .arena = arena,
                  .start = plain.text,
                  .at = plain.text,
                  .end = plain.text + plain.size,
                  .mesh = mesh};
  const bool ok = read_sections(&self);
  mdl_heap_free(context->heap, self.nodes);
  mdl_buffer_free(&plain.converted);
  return ok;
}
