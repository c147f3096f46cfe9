// The expanding polytope algorithm: a convex hull inside the difference grows at the face that is
// nearest the origin, until that face lies on the difference's own surface.
#include "base/linalg.h"
#include "check/collision/convex.h"

// Enough for a micrometre on curved shapes. A closed surface has under two faces for each vertex.
enum { MAX_VERTICES = 160, MAX_FACES = 2 * MAX_VERTICES };

typedef struct face {
  uint8_t corners[3];  // anticlockwise from outside
  double normal[3];
  double offset;  // of its plane from the origin; negative if that is outside
} face;

typedef struct polytope {
  double vertices[MAX_VERTICES][3];
  face faces[MAX_FACES];
  size_t vertex_count;
  size_t face_count;
} polytope;

typedef struct edge {
  uint8_t from;
  uint8_t to;
} edge;

// The rim of the faces that a new vertex can see.
typedef struct horizon {
  edge edges[3 * MAX_FACES];
  size_t count;
} horizon;

static bool make_unit(double v[3]) {
  const double length = mdl_norm3(v);
  mdl_scale3(v, v, 1 / length);
  return length > 0;
}

static bool normal_of(double normal[3], const double a[3], const double b[3], const double c[3]) {
  double ab[3];
  double ac[3];
  mdl_sub3(ab, b, a);
  mdl_sub3(ac, c, a);
  mdl_cross3(normal, ab, ac);
  return make_unit(normal);
}

// A unit vector at right angles to a simplex of under four points. False if they are degenerate.
static bool direction_off(double direction[3], const mdl_simplex *simplex) {
  const double(*p)[3] = simplex->points;
  if (simplex->count == 3) {
    return normal_of(direction, p[0], p[1], p[2]);
  }
  mdl_set3(direction, 0, 0, 1);
  if (simplex->count == 2) {
    double along[3];
    mdl_sub3(along, p[1], p[0]);
    if (fabs(along[2]) > fabs(along[0])) {
      mdl_set3(direction, 1, 0, 0);
    }
    mdl_cross3(direction, direction, along);
  }
  return make_unit(direction);
}

// False if the difference is flat, as that of two segments is. The way out is then across it, and
// has just been tried.
static bool grow_to_tetrahedron(mdl_difference *difference, mdl_simplex *simplex) {
  for (; simplex->count < 4; simplex->count++) {
    double direction[3];
    if (!direction_off(direction, simplex)) {
      return false;
    }
    double *added = simplex->points[simplex->count];
    double opposite[3];
    const double level = mdl_dot3(simplex->points[0], direction);
    mdl_difference_support(added, difference, direction);
    const double above = mdl_dot3(added, direction) - level;
    mdl_scale3(direction, direction, -1);
    mdl_difference_support(opposite, difference, direction);
    const double below = mdl_dot3(opposite, direction) + level;
    if (!(fmax(above, below) > MDL_DEPTH_TOLERANCE)) {
      return false;
    }
    if (below > above) {
      mdl_copy3(added, opposite);
    }
  }
  return true;
}

static bool add_face(polytope *hull, uint8_t a, uint8_t b, uint8_t c) {
  face added = {.corners = {a, b, c}};
  if (hull->face_count == MAX_FACES ||
      !normal_of(added.normal, hull->vertices[a], hull->vertices[b], hull->vertices[c])) {
    return false;
  }
  added.offset = mdl_dot3(added.normal, hull->vertices[a]);
  hull->faces[hull->face_count++] = added;
  return true;
}

static double height_over(const face *base, const double point[3]) {
  return mdl_dot3(base->normal, point) - base->offset;
}

static bool start_polytope(polytope *hull, const mdl_simplex *tetrahedron) {
  memcpy(hull->vertices, tetrahedron->points, sizeof tetrahedron->points);
  hull->vertex_count = 4;
  hull->face_count = 0;
  if (!add_face(hull, 0, 1, 2)) {
    return false;
  }
  const bool inside_out = height_over(hull->faces, hull->vertices[3]) > 0;
  const uint8_t b = inside_out ? 2 : 1;
  const uint8_t c = inside_out ? 1 : 2;
  hull->face_count = 0;
  return add_face(hull, 0, b, c) && add_face(hull, b, 0, 3) && add_face(hull, c, b, 3) &&
         add_face(hull, 0, c, 3);
}

// An edge between two visible faces comes once in each direction, and is not on the rim.
static void toggle_edge(horizon *rim, edge side) {
  for (size_t i = 0; i < rim->count; i++) {
    if (rim->edges[i].from == side.to && rim->edges[i].to == side.from) {
      rim->edges[i] = rim->edges[--rim->count];
      return;
    }
  }
  rim->edges[rim->count++] = side;
}

static bool add_vertex(polytope *hull, const double point[3]) {
  const double coplanar = MDL_DEPTH_TOLERANCE / 100;
  horizon rim;
  rim.count = 0;
  for (size_t i = hull->face_count; i-- > 0;) {
    const uint8_t *corners = hull->faces[i].corners;
    if (height_over(&hull->faces[i], point) > coplanar) {
      for (size_t k = 0; k < 3; k++) {
        toggle_edge(&rim, (edge){corners[k], corners[(k + 1) % 3]});
      }
      hull->faces[i] = hull->faces[--hull->face_count];
    }
  }
  const uint8_t apex = (uint8_t)hull->vertex_count++;
  mdl_copy3(hull->vertices[apex], point);
  bool sound = rim.count > 0;
  for (size_t i = 0; sound && i < rim.count; i++) {
    sound = add_face(hull, rim.edges[i].from, rim.edges[i].to, apex);
  }
  return sound;
}

static const face *nearest_face(const polytope *hull) {
  const face *nearest = hull->faces;
  for (size_t i = 1; i < hull->face_count; i++) {
    nearest = hull->faces[i].offset < nearest->offset ? &hull->faces[i] : nearest;
  }
  return nearest;
}

// Every direction that is tried gives a move that parts the shapes, so stopping early is safe.
void mdl_expand_polytope(mdl_difference *difference, mdl_simplex start) {
  polytope hull;
  bool growing = grow_to_tetrahedron(difference, &start) && start_polytope(&hull, &start);
  while (growing) {
    const face *nearest = nearest_face(&hull);
    double point[3];
    mdl_difference_support(point, difference, nearest->normal);
    growing = difference->best.depth > difference->min_depth &&
              height_over(nearest, point) > MDL_DEPTH_TOLERANCE &&
              hull.vertex_count < MAX_VERTICES && add_vertex(&hull, point);
  }
}
