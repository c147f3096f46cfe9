// A point moves from face to face about ten times, which is most of quickhull's work. So four are
// tested at once in single precision, without a branch, and only those very near a face exactly.
#include "asset/mesh/hull_outside.h"

#include <string.h>

enum {
  NONE = MDL_HULL_NONE,
  // The lowest bits of a height say which bin it is for, so that a maximum finds both.
  TAG_MASK = 31,
  MAX_FACES = TAG_MASK,
  BINS = MAX_FACES + 1,
  BATCH = 32,
  HALF_BITS = 32,
};

static const double to_rough = 0x1p-45;

// With a normal whose components add up to at most 1, rounding moves a height by under 6 * 2^-23.
static const float rough_doubt = 0x1p-20F;

// Keeps the error in the normal of a tiny face, up to 2^41, from being scaled beyond that.
static const double least_normal = 0x1p67;

// The list of one face while it grows.
typedef struct bin {
  mdl_quad3 normal;
  mdl_quad_ints tag;
  int64_t highest;  // the bits of a height, and below them its point
  int32_t last;
} bin;

typedef struct sharer {
  mdl_outside *outside;
  const mdl_hull_surface *surface;
  const int32_t *slots;
  size_t count;    // of faces
  bin bins[BINS];  // the one after the faces' is for points above none
  int32_t points[BATCH + MDL_QUAD];
  union {
    mdl_quad quads[BATCH / MDL_QUAD];
    uint32_t bits[BATCH];
  } heights;
} sharer;

// The entry of `next` that a bin's list hangs from, and that ends it while it is empty.
static inline int32_t head_of(size_t bin_index) { return NONE - (int32_t)bin_index; }

bool mdl_outside_init(mdl_heap *heap, const mdl_hull_surface *surface, int64_t max_steps,
                      mdl_outside *outside) {
  // A hull has under two faces for each point.
  const size_t count = surface->point_count;
  mdl_quad *rough = mdl_heap_raw(heap, count + BINS, sizeof *rough + 3 * sizeof(int32_t));
  if (!rough) {
    return false;
  }
  int32_t *next = (int32_t *)(rough + count) + BINS;
  memset(next - BINS, NONE, BINS * sizeof *next);
  for (size_t i = 0; i < count; i++) {
    const double *p = surface->points[i].at;
    rough[i] = (mdl_quad){(float)p[0], (float)p[1], (float)p[2], 0} * (float)to_rough;
    next[i] = (int32_t)i + 1;
  }
  next[count - 1] = NONE;
  *outside = (mdl_outside){.rough = rough,
                           .next = next,
                           .queue = next + count,
                           .queue_capacity = 2 * count,
                           .steps_left = max_steps};
  return true;
}

static double normal_scale(const mdl_grid_plane *plane) {
  const double *n = plane->normal;
  return 1 / (fabs(n[0]) + fabs(n[1]) + (fabs(n[2]) + least_normal));
}

static void open_bins(sharer *s) {
  for (size_t i = 0; i < s->count; i++) {
    const mdl_grid_plane *plane = &s->surface->faces[s->slots[i]].plane;
    const double scale = normal_scale(plane);
    bin *b = &s->bins[i];
    b->normal = (mdl_quad3){mdl_quad_repeat((float)(plane->normal[0] * scale)),
                            mdl_quad_repeat((float)(plane->normal[1] * scale)),
                            mdl_quad_repeat((float)(plane->normal[2] * scale))};
    b->tag = mdl_quad_repeat_int((int32_t)i);
    b->highest = NONE;
    b->last = head_of(i);
  }
  bin *rest = &s->bins[s->count];
  rest->highest = NONE;
  rest->last = head_of(s->count);
}

static inline uint32_t bits_of(float value) {
  uint32_t bits = 0;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

// The least tagged height whose sign is certain. It has the tag of the last bin.
static inline uint32_t least_certain(const sharer *s) {
  return bits_of(rough_doubt) | (uint32_t)s->count;
}

// Each point's greatest height, tagged. One that is clearly below all faces gets the last bin.
static void measure_heights(sharer *s, size_t count, mdl_quad apex) {
  const mdl_quad *rough = s->outside->rough;
  const bin *const end = s->bins + s->count;
  const mdl_quad below = -(mdl_quad)mdl_quad_repeat_int((int32_t)least_certain(s));
  memset(s->points + count, 0, MDL_QUAD * sizeof *s->points);
  for (size_t i = 0; i < count; i += MDL_QUAD) {
    const int32_t *ids = s->points + i;
    const mdl_quad3 p = mdl_quad_transpose(rough[ids[0]] - apex, rough[ids[1]] - apex,
                                           rough[ids[2]] - apex, rough[ids[3]] - apex);
    mdl_quad highest = below;
    for (const bin *b = s->bins; b < end; b++) {
      const mdl_quad_ints height = (mdl_quad_ints)mdl_quad_dot(b->normal, p);
      highest = mdl_quad_max(highest, (mdl_quad)((height & ~TAG_MASK) | b->tag));
    }
    s->heights.quads[i / MDL_QUAD] = highest;
  }
}

static uint32_t exact_tagged_height(const sharer *s, int32_t point) {
  const double *p = s->surface->points[point].at;
  for (uint32_t i = 0; i < s->count; i++) {
    const mdl_hull_face *face = &s->surface->faces[s->slots[i]];
    if (mdl_hull_face_sees(s->surface->points, face, p)) {
      const double height = mdl_grid_height(&face->plane, p) * normal_scale(&face->plane);
      return (bits_of((float)fabs(height * to_rough)) & ~(uint32_t)TAG_MASK) | i;
    }
  }
  return (uint32_t)s->count;
}

static void fill_bins(sharer *s, size_t count) {
  int32_t *next = s->outside->next;
  const uint32_t certain = least_certain(s);
  for (size_t i = 0; i < count; i++) {
    const int32_t point = s->points[i];
    uint32_t height = s->heights.bits[i];
    if (__builtin_expect((height & INT32_MAX) < certain, 0)) {
      height = exact_tagged_height(s, point);
    }
    bin *b = &s->bins[height & TAG_MASK];
    const int64_t key = (int64_t)((uint64_t)height << HALF_BITS | (uint32_t)point);
    b->highest = key > b->highest ? key : b->highest;
    next[b->last] = point;
    b->last = point;
  }
}

// A slot that is used again while it is queued keeps its place.
static void close_bins(const sharer *s) {
  mdl_outside *outside = s->outside;
  size_t tail = outside->tail;
  for (size_t i = 0; i < s->count; i++) {
    const bin *b = &s->bins[i];
    mdl_hull_face *face = &s->surface->faces[s->slots[i]];
    const bool has_points = b->highest != NONE;
    const bool joins = has_points & !face->is_queued;
    face->top = (int32_t)b->highest;
    face->first = outside->next[head_of(i)];
    face->last = b->last;
    face->is_queued |= joins;
    outside->queue[tail] = s->slots[i];
    tail += joins;
    tail = tail == outside->queue_capacity ? 0 : tail;
  }
  outside->tail = tail;
}

static int32_t share_among_few(sharer *s, int32_t list, int32_t apex) {
  int32_t *next = s->outside->next;
  open_bins(s);
  while (list != NONE) {
    size_t count = 0;
    for (; list != NONE && count < BATCH; list = next[list]) {
      s->points[count] = list;
      count += list != apex;
    }
    measure_heights(s, count, s->outside->rough[apex]);
    fill_bins(s, count);
    s->outside->steps_left -= (int64_t)(count * s->count);
  }
  close_bins(s);
  next[s->bins[s->count].last] = NONE;
  return next[head_of(s->count)];
}

int32_t mdl_outside_share(mdl_outside *outside, const mdl_hull_surface *surface, int32_t list,
                          int32_t apex, const int32_t *slots, size_t slot_count) {
  outside->steps_left -= (int64_t)slot_count;
  if (list == apex && outside->next[apex] == NONE) {
    return NONE;
  }
  sharer s;
  s.outside = outside;
  s.surface = surface;
  for (size_t done = 0; done < slot_count && list != NONE && outside->steps_left >= 0;
       done += MAX_FACES) {
    s.slots = slots + done;
    s.count = slot_count - done < MAX_FACES ? slot_count - done : MAX_FACES;
    list = share_among_few(&s, list, apex);
  }
  return list;
}

int32_t mdl_outside_next_face(mdl_outside *outside, const mdl_hull_surface *surface) {
  while (outside->head != outside->tail) {
    const int32_t slot = outside->queue[outside->head];
    outside->head = outside->head + 1 == outside->queue_capacity ? 0 : outside->head + 1;
    surface->faces[slot].is_queued = false;
    if (surface->faces[slot].top >= 0) {
      return slot;
    }
  }
  return NONE;
}
