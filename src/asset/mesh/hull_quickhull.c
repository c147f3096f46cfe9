// Quickhull (Barber, Dobkin and Huhdanpaa, 1996) with exact tests, so that no faces need merging.
//
// The highest of the points that are listed above a face becomes a vertex. The faces that it sees
// give way to a cone from it to their horizon. Their other points go to the faces of the cone, or
// are now inside.
#include "asset/mesh/hull_outside.h"

enum {
  NONE = MDL_HULL_NONE,
  SIMPLEX = 4,
  FIRST_CAPACITY = 4096,
  MAX_POINTS = INT32_MAX / (4 * MDL_HULL_EDGE_STRIDE),  // so that edges have 32-bit numbers
  STEPS_ALWAYS_ALLOWED = 1 << 24,
  STEPS_PER_POINT = 2048,
};

typedef struct builder {
  mdl_heap *heap;
  mdl_hull_surface *surface;
  mdl_outside outside;
  size_t capacity;    // of the faces, and of the three arrays below
  int32_t free_slot;  // a list through the first twins of removed faces
  // For one new vertex.
  int32_t *pending;  // a stack of edges yet to be crossed; the heap block of all three
  int32_t *horizon;  // the edges of the faces that stay, in order
  int32_t *cone;     // the slots of the faces that stand on them
  size_t cone_size;
} builder;

static bool reserve(builder *b, size_t capacity) {
  mdl_hull_face *faces = mdl_heap_resize(b->heap, b->surface->faces, capacity, sizeof *faces);
  if (!faces) {
    return false;
  }
  b->surface->faces = faces;
  b->capacity = capacity;
  mdl_heap_free(b->heap, b->pending);
  b->pending = mdl_heap_raw(b->heap, capacity, 3 * sizeof *b->pending);
  if (!b->pending) {
    return false;
  }
  b->horizon = b->pending + capacity;
  b->cone = b->horizon + capacity;
  return true;
}

static inline int32_t take_slot(builder *b) {
  mdl_hull_surface *s = b->surface;
  const int32_t slot = b->free_slot;
  if (slot != NONE) {
    b->free_slot = s->faces[slot].twins[0];
    return slot;
  }
  s->faces[s->slot_count].is_queued = false;
  return (int32_t)s->slot_count++;
}

// Returns `orphans` with the points of the face.
static inline int32_t remove_face(builder *b, mdl_hull_face *face, int32_t slot, int32_t orphans) {
  orphans = mdl_outside_take(&b->outside, face, orphans);
  face->top = MDL_HULL_REMOVED;
  face->twins[0] = b->free_slot;
  b->free_slot = slot;
  return orphans;
}

// Remove the faces that `eye` sees, of which `first` is one, and return the list of their points.
// Crossing their edges depth first meets those of the horizon in order.
static int32_t find_horizon(builder *b, int32_t first, const double eye[3]) {
  mdl_hull_face *const faces = b->surface->faces;
  int32_t *const bottom = b->pending;
  int32_t *top = bottom;
  int32_t *horizon = b->horizon;
  *top++ = faces[first].twins[2];
  *top++ = faces[first].twins[1];
  *top++ = faces[first].twins[0];
  int32_t orphans = remove_face(b, &faces[first], first, NONE);
  while (top > bottom) {
    const int32_t edge = *--top;
    mdl_hull_face *face = &faces[mdl_hull_edge_face(edge)];
    if (!mdl_hull_face_sees(b->surface->points, face, eye)) {
      *horizon++ = edge;
    } else if (face->top != MDL_HULL_REMOVED) {
      *top++ = face->twins[mdl_hull_corner_before(mdl_hull_edge_corner(edge))];
      *top++ = face->twins[mdl_hull_corner_after(mdl_hull_edge_corner(edge))];
      orphans = remove_face(b, face, (int32_t)mdl_hull_edge_face(edge), orphans);
    }
  }
  b->cone_size = (size_t)(horizon - b->horizon);
  return orphans;
}

static inline void set_face(const mdl_hull_surface *s, int32_t slot, int32_t from, int32_t to,
                            int32_t apex) {
  mdl_hull_face *face = &s->faces[slot];
  face->plane = mdl_grid_plane_through(s->points[apex].at, s->points[from].at, s->points[to].at);
  face->corners[0] = from;
  face->corners[1] = to;
  face->corners[2] = apex;
  face->top = face->first = face->last = NONE;
}

static inline void join(mdl_hull_face *faces, int32_t slot, int32_t corner, int32_t twin) {
  faces[slot].twins[corner] = twin;
  faces[mdl_hull_edge_face(twin)].twins[mdl_hull_edge_corner(twin)] =
      MDL_HULL_EDGE_STRIDE * slot + corner;
}

static void raise_cone(builder *b, int32_t apex) {
  mdl_hull_face *const faces = b->surface->faces;
  const size_t last = b->cone_size - 1;
  const int32_t last_slot = take_slot(b);
  int32_t previous = last_slot;
  int32_t from = mdl_hull_edge_start(faces, b->horizon[last]);
  for (size_t i = 0; i <= last; i++) {
    const int32_t slot = i < last ? take_slot(b) : last_slot;
    const int32_t beyond = b->horizon[i];
    const int32_t to = mdl_hull_edge_start(faces, beyond);
    set_face(b->surface, slot, from, to, apex);
    join(faces, slot, 0, beyond);
    join(faces, slot, 2, MDL_HULL_EDGE_STRIDE * previous + 1);
    b->cone[i] = previous = slot;
    from = to;
  }
}

static void add_vertex(builder *b, int32_t slot) {
  const int32_t apex = b->surface->faces[slot].top;
  const int32_t orphans = find_horizon(b, slot, b->surface->points[apex].at);
  raise_cone(b, apex);
  (void)mdl_outside_share(&b->outside, b->surface, orphans, apex, b->cone, b->cone_size);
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

// A base, and a cone of three faces on it.
static void start(builder *b, const int32_t simplex[SIMPLEX]) {
  const int32_t base = take_slot(b);
  set_face(b->surface, base, simplex[0], simplex[1], simplex[2]);
  for (int32_t k = 0; k < 3; k++) {
    b->horizon[2 - k] = MDL_HULL_EDGE_STRIDE * base + k;
  }
  b->cone_size = 3;
  raise_cone(b, simplex[3]);
  const int32_t rest = mdl_outside_share(&b->outside, b->surface, 0, simplex[3], b->cone, 3);
  (void)mdl_outside_share(&b->outside, b->surface, rest, simplex[0], &base, 1);
}

static mdl_quickhull_status add_vertices(builder *b) {
  while (b->outside.steps_left >= 0) {
    const int32_t slot = mdl_outside_next_face(&b->outside, b->surface);
    if (slot == NONE) {
      return MDL_QUICKHULL_DONE;
    }
    // A vertex adds at most two faces, and at most two more edges are pending than there are faces.
    if (b->surface->slot_count + 2 > b->capacity && !reserve(b, 2 * b->capacity)) {
      return MDL_QUICKHULL_NO_MEMORY;
    }
    add_vertex(b, slot);
  }
  return MDL_QUICKHULL_DECLINED;
}

int64_t mdl_quickhull_budget(size_t point_count) {
  return STEPS_ALWAYS_ALLOWED + STEPS_PER_POINT * (int64_t)point_count;
}

mdl_quickhull_status mdl_quickhull(mdl_heap *heap, int64_t max_steps, mdl_hull_surface *surface) {
  const size_t count = surface->point_count;
  int32_t simplex[SIMPLEX];
  if (count > MAX_POINTS || !find_simplex(surface->points, count, simplex)) {
    return MDL_QUICKHULL_DECLINED;
  }
  builder b = {.heap = heap, .surface = surface, .free_slot = NONE};
  mdl_quickhull_status status = MDL_QUICKHULL_NO_MEMORY;
  if (mdl_outside_init(heap, surface, max_steps, &b.outside) &&
      reserve(&b, 2 * count < FIRST_CAPACITY ? 2 * count : FIRST_CAPACITY)) {
    start(&b, simplex);
    status = add_vertices(&b);
  }
  mdl_heap_free(heap, b.outside.rough);
  mdl_heap_free(heap, b.pending);
  return status;
}
