// Quickhull (Barber, Dobkin and Huhdanpaa, 1996) with exact tests, so that no faces need merging.
//
// Each point outside the surface is listed at one face that it is above. The highest of a list
// becomes a vertex: the faces that it sees give way to a cone from it to their horizon, and their
// other points go to the faces of the cone, or are now inside.
#include "asset/mesh/hull_surface.h"

enum {
  NONE = MDL_HULL_NONE,
  NOT_QUEUED = -2,
  SIMPLEX = 4,
  FIRST_CAPACITY = 1024,
  MAX_POINTS = INT32_MAX / (4 * MDL_HULL_EDGE_STRIDE),  // so that edges have 32-bit numbers
  // A step is a test of a point against a face.
  STEPS_ALWAYS_ALLOWED = 1 << 22,
  STEPS_PER_POINT = 1024,
};

// A face of the cone, and the edge of the horizon that it stands on.
typedef struct cone_face {
  mdl_grid_plane plane;
  double highest;  // of the points that it has been given
  int32_t top;     // that point, which is in no list yet
  int32_t others;
  int32_t slot;
  int32_t from;
  int32_t to;
  int32_t beyond;  // the twin of that edge, in a face that stays
} cone_face;

typedef struct builder {
  mdl_heap *heap;
  mdl_grid_point *points;
  mdl_hull_face *faces;
  size_t slot_count;
  size_t capacity;    // of `faces`, `edges` and `orphans`; `cone` has half as many
  int32_t free_slot;  // a list through the first twins of removed faces
  // Faces that may have points above them. Taking them in turn refines the surface evenly, which
  // keeps cones small even between the two rims of a cylinder.
  int32_t queue_head;
  int32_t queue_tail;
  uint64_t steps;
  // For one new vertex.
  int32_t *edges;    // a stack of those yet to be crossed
  int32_t *orphans;  // the lists of points of the removed faces
  size_t orphan_count;
  cone_face *cone;
  size_t cone_size;
} builder;

static bool grow(builder *b) {
  const size_t capacity = b->capacity ? 2 * b->capacity : FIRST_CAPACITY;
  mdl_hull_face *faces = mdl_heap_resize(b->heap, b->faces, capacity, sizeof *faces);
  if (!faces) {
    return false;
  }
  b->faces = faces;
  b->capacity = capacity;
  mdl_heap_free(b->heap, b->edges);
  mdl_heap_free(b->heap, b->cone);
  b->edges = mdl_heap_raw(b->heap, capacity, 2 * sizeof *b->edges);
  b->cone = mdl_heap_raw(b->heap, capacity / 2, sizeof *b->cone);
  b->orphans = b->edges ? b->edges + capacity : NULL;
  return b->edges && b->cone;
}

static int32_t take_slot(builder *b) {
  const int32_t slot = b->free_slot;
  if (slot != NONE) {
    b->free_slot = b->faces[slot].twins[0];
    return slot;
  }
  b->faces[b->slot_count].next_in_queue = NOT_QUEUED;
  return (int32_t)b->slot_count++;
}

// A slot that is used again keeps its place.
static void enqueue(builder *b, int32_t slot) {
  if (b->faces[slot].next_in_queue == NOT_QUEUED) {
    b->faces[slot].next_in_queue = NONE;
    *(b->queue_head == NONE ? &b->queue_head : &b->faces[b->queue_tail].next_in_queue) = slot;
    b->queue_tail = slot;
  }
}

static inline void remove_face(builder *b, int32_t slot) {
  mdl_hull_face *face = &b->faces[slot];
  b->orphans[b->orphan_count] = face->outside;
  b->orphan_count += face->outside != NONE;
  face->outside = MDL_HULL_REMOVED;
  face->twins[0] = b->free_slot;
  b->free_slot = slot;
}

static inline bool sees(const builder *b, const mdl_hull_face *face, const double eye[3]) {
  const double height = mdl_grid_height(&face->plane, eye);
  return height > MDL_GRID_DOUBT ||
         (height >= -MDL_GRID_DOUBT && mdl_hull_face_side(b->points, face, eye) > 0);
}

// Remove the faces that `eye` sees, of which `first` is one. Crossing their edges depth first meets
// those of the horizon in order.
static void find_horizon(builder *b, int32_t first, const double eye[3]) {
  const mdl_hull_face *faces = b->faces;
  int32_t *top = b->edges;
  cone_face *cone = b->cone;
  *top++ = faces[first].twins[2];
  *top++ = faces[first].twins[1];
  *top++ = faces[first].twins[0];
  b->orphan_count = 0;
  remove_face(b, first);
  while (top > b->edges) {
    const int32_t edge = *--top;
    const mdl_hull_face *face = &faces[mdl_hull_edge_face(edge)];
    if (face->outside == MDL_HULL_REMOVED) {
      continue;
    }
    const int32_t next = mdl_hull_edge_next(edge);
    if (sees(b, face, eye)) {
      *top++ = face->twins[mdl_hull_edge_corner(mdl_hull_edge_next(next))];
      *top++ = face->twins[mdl_hull_edge_corner(next)];
      remove_face(b, (int32_t)mdl_hull_edge_face(edge));
    } else {
      cone->from = face->corners[mdl_hull_edge_corner(next)];
      cone->to = face->corners[mdl_hull_edge_corner(edge)];
      cone->beyond = edge;
      cone++;
    }
  }
  b->cone_size = (size_t)(cone - b->cone);
}

static inline void join(mdl_hull_face *faces, int32_t slot, int32_t corner, int32_t twin) {
  faces[slot].twins[corner] = twin;
  faces[mdl_hull_edge_face(twin)].twins[mdl_hull_edge_corner(twin)] =
      MDL_HULL_EDGE_STRIDE * slot + corner;
}

static inline void set_face(const builder *b, cone_face *c, int32_t apex) {
  mdl_hull_face *face = &b->faces[c->slot];
  const mdl_grid_plane plane =
      mdl_grid_plane_through(b->points[apex].at, b->points[c->from].at, b->points[c->to].at);
  face->plane = c->plane = plane;
  face->corners[0] = c->from;
  face->corners[1] = c->to;
  face->corners[2] = apex;
  face->outside = c->top = c->others = NONE;
  c->highest = -INFINITY;
}

static void raise_cone(builder *b, int32_t apex) {
  cone_face *const end = b->cone + b->cone_size;
  int32_t previous = end[-1].slot = take_slot(b);
  for (cone_face *c = b->cone; c < end; c++) {
    if (c + 1 < end) {
      c->slot = take_slot(b);
    }
    set_face(b, c, apex);
    join(b->faces, c->slot, 0, c->beyond);
    join(b->faces, c->slot, 2, MDL_HULL_EDGE_STRIDE * previous + 1);
    previous = c->slot;
  }
}

static inline void give_point(mdl_grid_point *points, cone_face *c, int32_t point, double height) {
  if (height > c->highest) {
    const int32_t lower = c->top;
    c->highest = height;
    c->top = point;
    point = lower;
    if (point == NONE) {
      return;
    }
  }
  points[point].next = c->others;
  c->others = point;
}

static void place_doubtful_point(const builder *b, int32_t point) {
  const double *p = b->points[point].at;
  for (cone_face *c = b->cone; c < b->cone + b->cone_size; c++) {
    if (sees(b, &b->faces[c->slot], p)) {
      give_point(b->points, c, point, 0);
      return;
    }
  }
}

static inline void place_point(const builder *b, int32_t point) {
  const double *p = b->points[point].at;
  double highest = -INFINITY;
  size_t best = 0;
  for (size_t i = 0; i < b->cone_size; i++) {
    const double height = mdl_grid_height(&b->cone[i].plane, p);
    best = height > highest ? i : best;
    highest = height > highest ? height : highest;
  }
  if (highest > MDL_GRID_DOUBT) {
    give_point(b->points, &b->cone[best], point, highest);
  } else if (highest >= -MDL_GRID_DOUBT) {
    place_doubtful_point(b, point);
  }
}

static void close_lists(builder *b) {
  for (const cone_face *c = b->cone; c < b->cone + b->cone_size; c++) {
    if (c->top != NONE) {
      b->points[c->top].next = c->others;
      b->faces[c->slot].outside = c->top;
      enqueue(b, c->slot);
    }
  }
}

static void add_vertex(builder *b, int32_t slot, uint64_t max_steps) {
  const int32_t apex = b->faces[slot].outside;
  b->faces[slot].outside = b->points[apex].next;
  find_horizon(b, slot, b->points[apex].at);
  raise_cone(b, apex);
  uint64_t steps = b->steps + b->cone_size;
  for (size_t i = 0; i < b->orphan_count; i++) {
    for (int32_t point = b->orphans[i]; point != NONE && steps <= max_steps;) {
      const int32_t next = b->points[point].next;
      place_point(b, point);
      steps += b->cone_size;
      point = next;
    }
  }
  b->steps = steps;
  close_lists(b);
}

static int32_t furthest_from_point(const mdl_grid_point *points, size_t count,
                                   const double from[3]) {
  size_t best = 0;
  double most = 0;
  for (size_t i = 0; i < count; i++) {
    double offset[3];
    mdl_sub3(offset, points[i].at, from);
    const double square = mdl_dot3(offset, offset);
    if (square > most) {
      most = square;
      best = i;
    }
  }
  return (int32_t)best;
}

static int32_t furthest_from_line(const mdl_grid_point *points, size_t count, const double a[3],
                                  const double b[3]) {
  size_t best = 0;
  double most = 0;
  for (size_t i = 0; i < count; i++) {
    double normal[3];
    mdl_area_normal(normal, a, b, points[i].at);
    const double square = mdl_dot3(normal, normal);
    if (square > most) {
      most = square;
      best = i;
    }
  }
  return (int32_t)best;
}

static int32_t furthest_from_plane(const mdl_grid_point *points, size_t count,
                                   const mdl_grid_plane *plane) {
  size_t best = 0;
  double most = 0;
  for (size_t i = 0; i < count; i++) {
    const double height = fabs(mdl_grid_height(plane, points[i].at));
    if (height > most) {
      most = height;
      best = i;
    }
  }
  return (int32_t)best;
}

// Four points far apart, the last below the others. False if it is not clearly so.
static bool find_simplex(const mdl_grid_point *points, size_t count, int32_t out[SIMPLEX]) {
  const int32_t a = furthest_from_point(points, count, (const double[3]){0});
  const int32_t b = furthest_from_point(points, count, points[a].at);
  const int32_t c = furthest_from_line(points, count, points[a].at, points[b].at);
  const mdl_grid_plane plane = mdl_grid_plane_through(points[a].at, points[b].at, points[c].at);
  const int32_t d = furthest_from_plane(points, count, &plane);
  const double height = mdl_grid_height(&plane, points[d].at);
  out[0] = a;
  out[1] = height < 0 ? b : c;
  out[2] = height < 0 ? c : b;
  out[3] = d;
  return fabs(height) > MDL_GRID_DOUBT;
}

// A cone of three faces on a base, which takes points as a fourth.
static void start(builder *b, const int32_t simplex[SIMPLEX], size_t count) {
  cone_face *base = &b->cone[3];
  *base = (cone_face){.slot = take_slot(b), .from = simplex[0], .to = simplex[1]};
  set_face(b, base, simplex[2]);
  for (int32_t k = 0; k < 3; k++) {
    b->cone[2 - k] = (cone_face){.from = simplex[(k + 1) % 3],
                                 .to = simplex[k],
                                 .beyond = MDL_HULL_EDGE_STRIDE * base->slot + k};
  }
  b->cone_size = 3;
  raise_cone(b, simplex[3]);
  b->cone_size = SIMPLEX;
  for (size_t point = 0; point < count; point++) {
    place_point(b, (int32_t)point);
  }
  close_lists(b);
}

static mdl_quickhull_status add_vertices(builder *b, uint64_t max_steps) {
  while (b->queue_head != NONE && b->steps <= max_steps) {
    // A vertex adds at most two faces, and its cone has at most two more than half of all.
    if (b->slot_count + SIMPLEX > b->capacity && !grow(b)) {
      return MDL_QUICKHULL_NO_MEMORY;
    }
    const int32_t slot = b->queue_head;
    b->queue_head = b->faces[slot].next_in_queue;
    b->faces[slot].next_in_queue = NOT_QUEUED;
    if (b->faces[slot].outside >= 0) {
      add_vertex(b, slot, max_steps);
    }
  }
  return b->steps <= max_steps ? MDL_QUICKHULL_DONE : MDL_QUICKHULL_DECLINED;
}

uint64_t mdl_quickhull_budget(size_t point_count) {
  return STEPS_ALWAYS_ALLOWED + STEPS_PER_POINT * (uint64_t)point_count;
}

mdl_quickhull_status mdl_quickhull(mdl_heap *heap, uint64_t max_steps, mdl_hull_surface *surface) {
  int32_t simplex[SIMPLEX];
  if (surface->point_count > MAX_POINTS ||
      !find_simplex(surface->points, surface->point_count, simplex)) {
    return MDL_QUICKHULL_DECLINED;
  }
  builder b = {.heap = heap, .points = surface->points, .free_slot = NONE, .queue_head = NONE};
  mdl_quickhull_status status = MDL_QUICKHULL_NO_MEMORY;
  if (grow(&b)) {
    start(&b, simplex, surface->point_count);
    status = add_vertices(&b, max_steps);
  }
  surface->faces = b.faces;
  surface->slot_count = b.slot_count;
  mdl_heap_free(heap, b.edges);
  mdl_heap_free(heap, b.cone);
  return status;
}
