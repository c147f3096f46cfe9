// Trees over triangles: sort them along a space-filling curve, split where their codes first
// differ, and gather the boxes on the way back up.
#include "asset/bvh.h"
#include "base/linalg.h"
#include "base/parallel.h"

enum {
  AXIS_BITS = 10,
  AXIS_CELLS = 1 << AXIS_BITS,
  DIGITS = 3,              // a code is sorted in this many digits of AXIS_BITS
  CODE_SHIFT = 32,         // a key is a code above a face index
  MAX_DEPTH = 44,          // the engine's ray stack holds 50 nodes
  INSERTION_LIMIT = 64,    // fewer keys do not repay the radix sort's tables
  SHARED_LIMIT = 1 << 16,  // the halves of a larger subtree are separate jobs
};

// The engine's ray test misses a box whose two sides are equally far after rounding. At this part
// of the mesh's reach, they differ for a ray from a million times as far away.
static const double thinnest = 1e-9;

// A point and a lane of padding, for whatever vector instructions the target has.
typedef float lanes __attribute__((vector_size(4 * sizeof(float))));
typedef int32_t lane_bits __attribute__((vector_size(4 * sizeof(float))));

typedef struct box {
  lanes min;
  lanes max;
} box;

typedef struct builder {
  const float *vertices;
  const int32_t *faces;
  mdl_bvh tree;
  double least_half_size;
} builder;

typedef struct subtree {
  const uint64_t *keys;
  uint32_t count;
  uint32_t node;
  int32_t depth;
} subtree;

static inline lanes load_point(const float point[3]) {
  return (lanes){point[0], point[1], point[2], 0};
}

static inline box point_box(const float point[3]) {
  return (box){load_point(point), load_point(point)};
}

static inline lanes choose(lane_bits first, lanes a, lanes b) {
  return (lanes)((first & (lane_bits)a) | (~first & (lane_bits)b));
}

static inline box unite(box a, box b) {
  return (box){choose(a.min < b.min, a.min, b.min), choose(a.max > b.max, a.max, b.max)};
}

// Move bit i to bit 3 i.
static inline uint32_t spread_bits(uint32_t bits) {
  bits = (bits | bits << 16) & 0x030000ffU;
  bits = (bits | bits << 8) & 0x0300f00fU;
  bits = (bits | bits << 4) & 0x030c30c3U;
  return (bits | bits << 2) & 0x09249249U;
}

static box enclose(const float *vertices, size_t count) {
  box all = point_box(vertices);
  for (size_t i = 1; i < count; i++) {
    all = unite(all, point_box(vertices + 3 * i));
  }
  return all;
}

static double largest_coordinate(box all) {
  float largest = 0;
  for (size_t axis = 0; axis < 3; axis++) {
    largest = fmaxf(largest, fmaxf(-all.min[axis], all.max[axis]));
  }
  return largest;
}

// Key each face by the Morton code of its centroid in a grid of cubes.
static void make_keys(const builder *b, box all, size_t face_count, uint64_t *keys) {
  double side = MDL_EPS;
  for (size_t axis = 0; axis < 3; axis++) {
    side = fmax(side, (double)all.max[axis] - all.min[axis]);
  }
  const double scale = (AXIS_CELLS - 0.5) / (3 * side);
  for (size_t face = 0; face < face_count; face++) {
    const float *p = b->vertices + 3 * (size_t)b->faces[3 * face];
    const float *q = b->vertices + 3 * (size_t)b->faces[3 * face + 1];
    const float *r = b->vertices + 3 * (size_t)b->faces[3 * face + 2];
    uint64_t code = 0;
#pragma GCC unroll 3
    for (size_t axis = 0; axis < 3; axis++) {
      const double sum = (double)p[axis] + q[axis] + r[axis] - 3.0 * all.min[axis];
      code |= spread_bits((uint32_t)(int32_t)(sum * scale)) << axis;
    }
    keys[face] = code << CODE_SHIFT | face;
  }
}

static void insertion_sort(uint64_t *keys, size_t count) {
  for (size_t i = 1; i < count; i++) {
    const uint64_t key = keys[i];
    size_t place = i;
    for (; place > 0 && keys[place - 1] > key; place--) {
      keys[place] = keys[place - 1];
    }
    keys[place] = key;
  }
}

static inline size_t digit_of(uint64_t key, size_t digit) {
  return (key >> (CODE_SHIFT + AXIS_BITS * digit)) % AXIS_CELLS;
}

// The passes alternate between the two arrays; returns the one that ends up sorted.
static const uint64_t *sort_keys(uint64_t *keys, uint64_t *spare, size_t count) {
  if (count < INSERTION_LIMIT) {
    insertion_sort(keys, count);
    return keys;
  }
  uint32_t places[DIGITS][AXIS_CELLS] = {{0}};
  for (size_t i = 0; i < count; i++) {
#pragma GCC unroll 3
    for (size_t digit = 0; digit < DIGITS; digit++) {
      places[digit][digit_of(keys[i], digit)]++;
    }
  }
  for (size_t digit = 0; digit < DIGITS; digit++) {
    uint32_t start = 0;
    for (size_t value = 0; value < AXIS_CELLS; value++) {
      const uint32_t size = places[digit][value];
      places[digit][value] = start;
      start += size;
    }
    for (size_t i = 0; i < count; i++) {
      spare[places[digit][digit_of(keys[i], digit)]++] = keys[i];
    }
    uint64_t *sorted = spare;
    spare = keys;
    keys = sorted;
  }
  return keys;
}

// How many keys go to the first child. Halving takes over before the tree can get too deep.
static inline uint32_t split_point(const subtree *part) {
  const uint64_t *keys = part->keys;
  const uint64_t last = keys[part->count - 1];
  const uint64_t differing = keys[0] ^ last;
  if (differing >> CODE_SHIFT == 0 || (uint64_t)part->count >> (MAX_DEPTH - 1 - part->depth)) {
    return part->count / 2;
  }
  const uint64_t threshold = last & (UINT64_MAX << (63 - __builtin_clzll(differing)));
  uint32_t below = 0;
  for (uint32_t span = part->count - 1; span > 1; span -= span / 2) {
    below += keys[below + span / 2] < threshold ? span / 2 : 0;
  }
  return below + 1;
}

static inline void link_node(const mdl_bvh *tree, const subtree *part, int32_t face, int32_t first,
                             int32_t second) {
  const size_t node = part->node;
  tree->depth[node] = part->depth;
  tree->nodeid[node] = face;
  tree->child[2 * node] = first;
  tree->child[2 * node + 1] = second;
}

static inline void split(const builder *b, const subtree *part, subtree halves[2]) {
  const uint32_t first = split_point(part);
  halves[0] = (subtree){part->keys, first, part->node + 1, part->depth + 1};
  halves[1] =
      (subtree){part->keys + first, part->count - first, part->node + 2 * first, part->depth + 1};
  link_node(&b->tree, part, -1, (int32_t)halves[0].node, (int32_t)halves[1].node);
}

static inline box store_box(const builder *b, size_t node, box bounds) {
  double *aabb = b->tree.aabb + 6 * node;
#pragma GCC unroll 3
  for (size_t axis = 0; axis < 3; axis++) {
    const double low = bounds.min[axis];
    const double high = bounds.max[axis];
    aabb[axis] = (high + low) / 2;
    const double half = (high - low) / 2 + MDL_EPS;
    aabb[3 + axis] = half < b->least_half_size ? b->least_half_size : half;
  }
  return bounds;
}

__attribute__((always_inline)) static inline box build_leaf(const builder *b, const subtree *part) {
  const size_t face = (uint32_t)part->keys[0];
  const int32_t *corners = b->faces + 3 * face;
  link_node(&b->tree, part, (int32_t)face, -1, -1);
  const box edge = unite(point_box(b->vertices + 3 * (size_t)corners[0]),
                         point_box(b->vertices + 3 * (size_t)corners[1]));
  return store_box(b, part->node, unite(edge, point_box(b->vertices + 3 * (size_t)corners[2])));
}

static box build_branch(const builder *b, const subtree *part) {
  subtree halves[2];
  split(b, part, halves);
  const box first = halves[0].count == 1 ? build_leaf(b, &halves[0]) : build_branch(b, &halves[0]);
  const box second = halves[1].count == 1 ? build_leaf(b, &halves[1]) : build_branch(b, &halves[1]);
  return store_box(b, part->node, unite(first, second));
}

typedef struct shared_build {
  const builder *builder;
  subtree parts[2];
  box boxes[2];
} shared_build;

static bool build_part(const mdl_context *context, void *shared, size_t index) {
  shared_build *outer = shared;
  const builder *b = outer->builder;
  const subtree *part = &outer->parts[index];
  if (part->count <= SHARED_LIMIT) {
    outer->boxes[index] = part->count == 1 ? build_leaf(b, part) : build_branch(b, part);
    return true;
  }
  shared_build inner = {.builder = b};
  split(b, part, inner.parts);
  const bool ok = mdl_parallel(context, 2, build_part, &inner);
  outer->boxes[index] = store_box(b, part->node, unite(inner.boxes[0], inner.boxes[1]));
  return ok;
}

bool mdl_bvh_build_mesh(const mdl_context *context, const float *vertices, size_t vertex_count,
                        const int32_t *faces, size_t face_count, const mdl_bvh *tree) {
  if (face_count == 0) {
    return true;
  }
  uint64_t *keys = mdl_heap_raw(context->heap, face_count, 2 * sizeof *keys);
  if (!keys) {
    return false;
  }
  const box all = enclose(vertices, vertex_count);
  const builder b = {vertices, faces, *tree, thinnest * largest_coordinate(all)};
  make_keys(&b, all, face_count, keys);
  shared_build root = {.builder = &b};
  root.parts[0].keys = sort_keys(keys, keys + face_count, face_count);
  root.parts[0].count = (uint32_t)face_count;
  const bool ok = build_part(context, &root, 0);
  mdl_heap_free(context->heap, keys);
  return ok;
}
