// Trees over triangles: sort them along a space-filling curve, split where their codes first
// differ, and gather the boxes on the way back up. A recursion would spend most of its time on
// mispredicted branches, so each step is a flat loop over the gaps between neighbouring faces.
#include "asset/bvh.h"
#include "base/linalg.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
  AXIS_BITS = 10,
  AXIS_CELLS = 1 << AXIS_BITS,
  DIGITS = 3,            // a code is sorted in this many digits of AXIS_BITS
  CODE_SHIFT = 32,       // a key is a code above a face index
  MAX_DEPTH = 44,        // the engine's ray stack holds 50 nodes
  INSERTION_LIMIT = 64,  // fewer keys do not repay the radix sort's tables
  LEVELS = 64,           // see `gap`
};

// The engine's ray test misses a box whose two sides are equally far after rounding. At this part
// of the mesh's reach, they differ for a ray from a million times as far away.
static const double thinnest = 1e-9;

// A point and a lane of padding, for whatever vector instructions the target has.
typedef float lanes __attribute__((vector_size(4 * sizeof(float))));
typedef int32_t lane_bits __attribute__((vector_size(4 * sizeof(float))));
typedef double pair __attribute__((vector_size(2 * sizeof(double))));

typedef struct box {
  lanes min;
  lanes max;
} box;

// Each gap between two sorted faces is where one branch of the tree splits.
typedef struct gap {
  // Of all gaps in a branch, its own has the highest level: the first bit in which the two keys
  // differ, or a lower one between equal codes.
  uint8_t level;
  uint8_t later_splits;  // ancestors whose gaps come after this one
} gap;

typedef struct builder {
  const float *vertices;
  const int32_t *faces;
  size_t face_count;
  mdl_bvh tree;
  double least_half_size;
  const uint64_t *keys;
  gap *gaps;           // after each face
  uint32_t *branches;  // their nodes, in rising order
} builder;

static inline lanes load_point(const float *vertices, size_t index) {
  const float *point = vertices + 3 * index;
  return (lanes){point[0], point[1], point[2], 0};
}

#ifdef __SSE2__
static inline lanes lesser(lanes a, lanes b) { return _mm_min_ps(a, b); }
static inline lanes greater(lanes a, lanes b) { return _mm_max_ps(a, b); }
static inline pair at_least(pair bound, pair a) { return _mm_max_pd(bound, a); }
static inline pair first_two(lanes a) { return _mm_cvtps_pd(a); }
static inline pair last_two(lanes a) { return _mm_cvtps_pd(_mm_movehl_ps(a, a)); }
#else
static inline lanes choose(lane_bits first, lanes a, lanes b) {
  return (lanes)((first & (lane_bits)a) | (~first & (lane_bits)b));
}
static inline lanes lesser(lanes a, lanes b) { return choose(a < b, a, b); }
static inline lanes greater(lanes a, lanes b) { return choose(a > b, a, b); }
static inline pair at_least(pair bound, pair a) {
  return (pair)choose((lane_bits)(bound > a), (lanes)bound, (lanes)a);
}
static inline pair first_two(lanes a) { return (pair){a[0], a[1]}; }
static inline pair last_two(lanes a) { return (pair){a[2], a[3]}; }
#endif

static inline box unite(box a, box b) { return (box){lesser(a.min, b.min), greater(a.max, b.max)}; }

static inline box point_box(const float *vertices, size_t index) {
  return (box){load_point(vertices, index), load_point(vertices, index)};
}

// Move bit i to bit 3 i.
static inline lane_bits spread_bits(lane_bits bits) {
  bits = (bits | bits << 16) & 0x030000ff;
  bits = (bits | bits << 8) & 0x0300f00f;
  bits = (bits | bits << 4) & 0x030c30c3;
  return (bits | bits << 2) & 0x09249249;
}

static box enclose(const float *vertices, size_t count) {
  box all = point_box(vertices, 0);
  for (size_t i = 1; i < count; i++) {
    all = unite(all, point_box(vertices, i));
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
static void make_keys(const builder *b, box all, uint64_t *keys) {
  double side = MDL_EPS;
  for (size_t axis = 0; axis < 3; axis++) {
    side = fmax(side, (double)all.max[axis] - all.min[axis]);
  }
  const double scale = (AXIS_CELLS - 0.5) / (3 * side);
  const pair origin[2] = {3 * first_two(all.min), 3 * last_two(all.min)};
  for (size_t face = 0; face < b->face_count; face++) {
    const lanes p = load_point(b->vertices, (size_t)b->faces[3 * face]);
    const lanes q = load_point(b->vertices, (size_t)b->faces[3 * face + 1]);
    const lanes r = load_point(b->vertices, (size_t)b->faces[3 * face + 2]);
    const pair xy = (first_two(p) + first_two(q) + first_two(r) - origin[0]) * scale;
    const pair z = (last_two(p) + last_two(q) + last_two(r) - origin[1]) * scale;
    const lane_bits axes =
        spread_bits((lane_bits){(int32_t)xy[0], (int32_t)xy[1], (int32_t)z[0], (int32_t)z[1]});
    keys[face] = (uint64_t)(axes[0] | axes[1] << 1 | axes[2] << 2) << CODE_SHIFT | face;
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
static uint64_t *sort_keys(uint64_t *keys, uint64_t *spare, size_t count) {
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

// Faces with equal codes are split in halves.
static void halve(gap *gaps, size_t faces, uint8_t level) {
  for (; faces > 1; level--) {
    const size_t first = faces / 2;
    gaps[first - 1].level = level;
    if (first > 1) {
      halve(gaps, first, level - 1);
    }
    gaps += first;
    faces -= first;
  }
}

// Compare only the bits of the keys from `lowest_bit` up. False if the tree could get too deep.
static bool find_levels(const builder *b, unsigned lowest_bit) {
  const size_t last = b->face_count - 1;
  const uint64_t longest_run = (uint64_t)1
                               << (MAX_DEPTH - (CODE_SHIFT + 3 * AXIS_BITS - lowest_bit));
  for (size_t i = 0; i < last; i++) {
    const uint64_t differing = (b->keys[i] ^ b->keys[i + 1]) >> lowest_bit << lowest_bit;
    b->gaps[i].level = (uint8_t)(LEVELS - 1 - __builtin_clzll(differing | 1));
  }
  for (size_t i = 0; i < last; i++) {
    const size_t first = i;
    while (i < last && b->gaps[i].level == 0) {
      i++;
    }
    if (i - first >= longest_run) {
      return false;
    }
    halve(b->gaps + first, i - first + 1, CODE_SHIFT - 1);
  }
  return true;
}

// A sweep over the gaps keeps those that are ancestors of the next. Their levels fall, so a word
// has a bit for each. Its top bit stands for the edge of the mesh.
static const uint64_t no_ancestors = (uint64_t)1 << (LEVELS - 1);

// Add a gap, which hides the lower ones, and return the level of its nearest ancestor.
static inline size_t pass_gap(uint64_t *ancestors, unsigned level) {
  const uint64_t bit = (uint64_t)1 << level;
  const uint64_t higher = *ancestors & -bit;
  *ancestors = higher | bit;
  return (size_t)__builtin_ctzll(higher);
}

static void count_later_splits(const builder *b) {
  uint32_t counts[LEVELS] = {0};
  uint64_t ancestors = no_ancestors;
  for (gap *g = b->gaps + b->face_count - 1; g-- > b->gaps;) {
    const uint32_t count = counts[pass_gap(&ancestors, g->level)];
    counts[g->level] = count + 1;
    g->later_splits = (uint8_t)count;
  }
}

static inline void link_node(const mdl_bvh *tree, size_t node, uint32_t depth, int32_t face,
                             int32_t first, int32_t second) {
  tree->depth[node] = (int32_t)depth;
  tree->nodeid[node] = face;
  tree->child[2 * node] = first;
  tree->child[2 * node + 1] = second;
}

// Until its parent has read it, the room for a node's box holds its corners.
static inline void hold_box(const mdl_bvh *tree, size_t node, box bounds) {
  memcpy(tree->aabb + 6 * node, &bounds.min, sizeof bounds.min);
  memcpy(tree->aabb + 6 * node + 2, &bounds.max, sizeof bounds.max);
}

static inline box finish_box(const builder *b, size_t node) {
  double *aabb = b->tree.aabb + 6 * node;
  box bounds;
  memcpy(&bounds.min, aabb, sizeof bounds.min);
  memcpy(&bounds.max, aabb + 2, sizeof bounds.max);
  const pair low[2] = {first_two(bounds.min), last_two(bounds.min)};
  const pair high[2] = {first_two(bounds.max), last_two(bounds.max)};
  const pair least = {b->least_half_size, b->least_half_size};
  const pair centre[2] = {(high[0] + low[0]) / 2, (high[1] + low[1]) / 2};
  const pair half[2] = {at_least(least, (high[0] - low[0]) / 2 + MDL_EPS),
                        at_least(least, (high[1] - low[1]) / 2 + MDL_EPS)};
  memcpy(aabb, &centre[0], sizeof(pair));
  aabb[2] = centre[1][0];
  memcpy(aabb + 3, &half[0], sizeof(pair));
  aabb[5] = half[1][0];
  return bounds;
}

static inline void add_leaf(const builder *b, size_t place, uint32_t earlier_splits,
                            uint32_t later_splits) {
  const size_t node = 2 * place + later_splits;
  const size_t face = (uint32_t)b->keys[place];
  const int32_t *corners = b->faces + 3 * face;
  const box edge =
      unite(point_box(b->vertices, (size_t)corners[0]), point_box(b->vertices, (size_t)corners[1]));
  link_node(&b->tree, node, earlier_splits + later_splits, (int32_t)face, -1, -1);
  hold_box(&b->tree, node, unite(edge, point_box(b->vertices, (size_t)corners[2])));
}

// Nodes are numbered in order of visit. Before a node come two for each face to its left, and the
// ancestors that split later.
static void link_nodes(builder b) {
  struct {
    uint32_t first_face;  // after the gap
    uint32_t splits;      // the gap, and its ancestors before it
  } passed[LEVELS] = {{0}};
  uint64_t ancestors = no_ancestors;
  uint32_t splits = 0;
  for (uint32_t i = 0; i + 1 < b.face_count; i++) {
    const gap g = b.gaps[i];
    add_leaf(&b, i, splits, g.later_splits + 1U);
    const size_t nearest = pass_gap(&ancestors, g.level);
    const uint32_t first = passed[nearest].first_face;
    const uint32_t node = 2 * first + g.later_splits;
    splits = passed[nearest].splits;
    link_node(&b.tree, node, splits + g.later_splits, -1, (int32_t)node + 1,
              (int32_t)(2 * (i + 1) + g.later_splits));
    b.branches[node - first] = node;
    passed[g.level].first_face = i + 1;
    passed[g.level].splits = ++splits;
  }
  add_leaf(&b, b.face_count - 1, splits, 0);
}

static void gather_boxes(builder b) {
  for (size_t i = b.face_count - 1; i-- > 0;) {
    const size_t node = b.branches[i];
    const box first = finish_box(&b, node + 1);
    hold_box(&b.tree, node, unite(first, finish_box(&b, (size_t)b.tree.child[2 * node + 1])));
  }
  (void)finish_box(&b, 0);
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
  builder b = {.vertices = vertices,
               .faces = faces,
               .face_count = face_count,
               .tree = *tree,
               .least_half_size = thinnest * largest_coordinate(all)};
  make_keys(&b, all, keys);
  b.keys = sort_keys(keys, keys + face_count, face_count);
  b.branches = (void *)(b.keys == keys ? keys + face_count : keys);
  b.gaps = (void *)(b.branches + face_count);
  // Where very many faces share a cell, larger cells leave more depth for halving them.
  for (unsigned lowest_bit = CODE_SHIFT; !find_levels(&b, lowest_bit);) {
    lowest_bit += 3;
  }
  count_later_splits(&b);
  link_nodes(b);
  gather_boxes(b);
  mdl_heap_free(context->heap, keys);
  return true;
}
