// From a convex surface to the graph of its true corners.
//
// An edge is a crease unless its two faces lie in one plane, and a vertex is a corner if three or
// more creases meet there. Others must go: MuJoCo climbs from neighbour to neighbour, and could
// stop at a vertex whose neighbours all lie level with it.
#include <string.h>

#include "asset/mesh/hull_surface.h"

enum { NONE = MDL_HULL_NONE, FLAT = -2, UNTRACED = -3, CORNER_CREASES = 3 };

// A straight stretch of a side's outline, from one corner to the next.
typedef struct stretch {
  int32_t corner;
  int32_t first;  // its first edge on the surface
  int32_t twin;   // the first edge of the stretch that runs the other way
} stretch;

typedef struct tracer {
  const mdl_hull_surface *surface;
  mdl_hull *hull;
  // For each point, the creases that leave it; then its place among the corners, or NONE.
  int32_t *ranks;
  // For each edge of the surface FLAT, UNTRACED, or the hull's edge that starts as it does.
  int32_t *edges;
  stretch *outline;
  int64_t *furthest;   // for each corner, the leading bits of a squared distance and a neighbour
  int32_t edge_count;  // of the hull, so far
} tracer;

static bool is_flat(const mdl_hull_surface *s, const mdl_hull_face *face, int32_t twin) {
  const mdl_hull_face *other = &s->faces[mdl_hull_edge_face(twin)];
  const double *p =
      s->points[other->corners[mdl_hull_corner_before(mdl_hull_edge_corner(twin))]].at;
  return mdl_grid_height(&face->plane, p) >= -MDL_GRID_DOUBT &&
         mdl_hull_face_side(s->points, face, p) == 0;
}

static void find_creases(const tracer *t) {
  const mdl_hull_surface *s = t->surface;
  for (size_t slot = 0; slot < s->slot_count; slot++) {
    const mdl_hull_face *face = &s->faces[slot];
    int32_t *edges = t->edges + MDL_HULL_EDGE_STRIDE * slot;
    for (size_t k = 0; k < 3; k++) {
      const bool flat = face->top == MDL_HULL_REMOVED || is_flat(s, face, face->twins[k]);
      edges[k] = flat ? FLAT : UNTRACED;
      t->ranks[face->corners[k]] += !flat;
    }
  }
}

static size_t rank_corners(const tracer *t) {
  int32_t count = 0;
  for (size_t i = 0; i < t->surface->point_count; i++) {
    const bool is_corner = t->ranks[i] >= CORNER_CREASES;
    t->ranks[i] = is_corner ? count : NONE;
    count += is_corner;
  }
  return (size_t)count;
}

// The crease that follows one around their side.
static int32_t next_crease(const tracer *t, int32_t edge) {
  edge = mdl_hull_edge_next(edge);
  while (t->edges[edge] == FLAT) {
    edge = mdl_hull_edge_next(mdl_hull_edge_twin(t->surface->faces, edge));
  }
  return edge;
}

// `first` leaves a corner. Returns the number of corners.
static size_t trace_outline(const tracer *t, int32_t first) {
  const mdl_hull_face *faces = t->surface->faces;
  size_t size = 0;
  int32_t edge = first;
  do {
    const int32_t vertex = mdl_hull_edge_start(faces, edge);
    if (t->ranks[vertex] != NONE) {
      t->outline[size++] = (stretch){.corner = vertex, .first = edge};
    }
    t->outline[size - 1].twin = mdl_hull_edge_twin(faces, edge);
    edge = next_crease(t, edge);
  } while (edge != first);
  return size;
}

// Until resolve_twins, the twin of an edge on an outline is the complement of one of the surface.
static void add_outer_edge(tracer *t, const stretch *along) {
  t->edges[along->first] = t->edge_count;
  t->hull->faces[t->edge_count] = along->corner;
  t->hull->twins[t->edge_count++] = ~along->twin;
}

static void add_inner_edge(tracer *t, int32_t corner, int32_t twin) {
  t->hull->faces[t->edge_count] = corner;
  t->hull->twins[t->edge_count++] = twin;
}

// MuJoCo seeks contacts with a plane among the neighbours of the lowest vertex, and passes over
// near ones. In a fan, as qhull makes it too, every corner has the hub for a neighbour.
static void add_fan(tracer *t, size_t size) {
  const stretch *outline = t->outline;
  for (size_t i = 1; i + 1 < size; i++) {
    if (i == 1) {
      add_outer_edge(t, &outline[0]);
    } else {
      add_inner_edge(t, outline[0].corner, t->edge_count - 1);
    }
    add_outer_edge(t, &outline[i]);
    if (i + 2 == size) {
      add_outer_edge(t, &outline[i + 1]);
    } else {
      add_inner_edge(t, outline[i + 1].corner, t->edge_count + 1);
    }
  }
}

// Most faces of a curved surface are a side of their own, and need no tracing.
static bool add_lone_face(tracer *t, int32_t first) {
  const mdl_hull_face *face = &t->surface->faces[mdl_hull_edge_face(first)];
  const int32_t *edges = t->edges + first;
  const int32_t *corners = face->corners;
  if (edges[0] != UNTRACED || edges[1] != UNTRACED || edges[2] != UNTRACED ||
      t->ranks[corners[0]] == NONE || t->ranks[corners[1]] == NONE ||
      t->ranks[corners[2]] == NONE) {
    return false;
  }
  for (int32_t k = 0; k < 3; k++) {
    add_outer_edge(t, &(stretch){corners[k], first + k, face->twins[k]});
  }
  return true;
}

static void add_sides(tracer *t) {
  const mdl_hull_surface *s = t->surface;
  const int32_t end = (int32_t)(MDL_HULL_EDGE_STRIDE * s->slot_count);
  for (int32_t first = 0; first < end; first += MDL_HULL_EDGE_STRIDE) {
    if (add_lone_face(t, first)) {
      continue;
    }
    for (int32_t edge = first; edge < first + 3; edge++) {
      if (t->edges[edge] == UNTRACED && t->ranks[mdl_hull_edge_start(s->faces, edge)] != NONE) {
        add_fan(t, trace_outline(t, edge));
      }
    }
  }
}

static void resolve_twins(const tracer *t) {
  int32_t *twins = t->hull->twins;
  for (int32_t edge = 0; edge < t->edge_count; edge++) {
    twins[edge] = twins[edge] < 0 ? t->edges[~twins[edge]] : twins[edge];
  }
}

// Leaves `neighbour_starts` just past the end of each list.
static void list_vertices(const tracer *t) {
  const mdl_hull *hull = t->hull;
  int32_t *starts = hull->neighbour_starts;
  memset(starts, 0, hull->vertex_count * sizeof *starts);
  for (int32_t edge = 0; edge < t->edge_count; edge++) {
    const int32_t rank = t->ranks[hull->faces[edge]];
    hull->vertices[rank] = hull->faces[edge];
    starts[rank]++;
  }
  int32_t end = 0;
  for (size_t rank = 0; rank < hull->vertex_count; rank++) {
    end += starts[rank] + 1;
    starts[rank] = end;
    t->furthest[rank] = MDL_END_OF_NEIGHBOURS;
  }
}

// Lists are filled from their end, holding back the furthest neighbour so far. At first that is the
// mark that ends a list.
static inline void add_neighbour(const tracer *t, int32_t from, int32_t to) {
  double offset[3];
  mdl_sub3(offset, t->surface->points[to].at, t->surface->points[from].at);
  const double square = mdl_dot3(offset, offset);
  int64_t bits = 0;
  memcpy(&bits, &square, sizeof bits);
  const int32_t rank = t->ranks[from];
  const int64_t key = (bits & ~(int64_t)UINT32_MAX) | t->ranks[to];
  const int64_t held = t->furthest[rank];
  const int64_t nearer = key < held ? key : held;
  t->furthest[rank] = key ^ held ^ nearer;
  t->hull->neighbours[--t->hull->neighbour_starts[rank]] = (int32_t)nearer;
}

// MuJoCo takes only the first two neighbours that touch a plane. With the furthest first, they make
// a wide base, on which a body rocks less.
static void list_neighbours(const tracer *t) {
  const mdl_hull *hull = t->hull;
  for (const int32_t *face = hull->faces; face < hull->faces + t->edge_count; face += 3) {
    add_neighbour(t, face[0], face[1]);
    add_neighbour(t, face[1], face[2]);
    add_neighbour(t, face[2], face[0]);
  }
  for (size_t rank = 0; rank < hull->vertex_count; rank++) {
    hull->neighbours[--hull->neighbour_starts[rank]] = (int32_t)t->furthest[rank];
  }
}

bool mdl_hull_of_surface(mdl_heap *heap, const mdl_hull_surface *surface, mdl_hull *hull) {
  tracer t = {
      .surface = surface,
      .hull = hull,
      .ranks = mdl_heap_array(heap, surface->point_count, sizeof *t.ranks),
      .edges = mdl_heap_raw(heap, surface->slot_count, MDL_HULL_EDGE_STRIDE * sizeof *t.edges),
      .outline = mdl_heap_raw(heap, surface->slot_count / 2 + 1, sizeof *t.outline)};
  bool ok = t.ranks && t.edges && t.outline;
  if (ok) {
    find_creases(&t);
    const size_t corners = rank_corners(&t);
    t.furthest = mdl_heap_raw(heap, corners, sizeof *t.furthest);
    ok = t.furthest && mdl_hull_allocate(heap, corners, 2 * corners - 4, true, hull);
  }
  if (ok) {
    add_sides(&t);
    resolve_twins(&t);
    list_vertices(&t);
    list_neighbours(&t);
  }
  mdl_heap_free(heap, t.ranks);
  mdl_heap_free(heap, t.edges);
  mdl_heap_free(heap, t.outline);
  mdl_heap_free(heap, t.furthest);
  return ok;
}
