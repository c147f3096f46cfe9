// The builtin shapes, with MuJoCo's numbering of vertices and faces. Their symmetry leaves the
// principal frame to rounding, so the formulas are evaluated in MuJoCo's order and precision.
#include "asset/mesh/builtin.h"

#include <float.h>

#include "base/elementary.h"
#include "base/linalg.h"
#include "base/number.h"

enum {
  MAX_PARAMS = 5,
  ICOSAHEDRON_VERTICES = 12,
  ICOSAHEDRON_FACES = 20,
  MAX_SPHERE_DEGREE = 6,
  HALF_TURN_DEGREES = 180,
  FOVEA_POWER = 5,
};

// Arrays being filled, with the counts so far.
typedef struct shape_builder {
  mdl_heap *heap;
  mdl_mesh_data *data;
  float *vertices;
  float *normals;
  int32_t *faces;
} shape_builder;

static void put_floats(float *out, double x, double y, double z) {
  out[0] = (float)x;
  out[1] = (float)y;
  out[2] = (float)z;
}

static int32_t add_vertex(shape_builder *b, double x, double y, double z) {
  put_floats(b->vertices + 3 * b->data->vertex_count, x, y, z);
  return (int32_t)b->data->vertex_count++;
}

static void add_normal(shape_builder *b, const double normal[3]) {
  put_floats(b->normals + 3 * b->data->normal_count++, normal[0], normal[1], normal[2]);
}

static void add_face(shape_builder *b, int32_t first, int32_t second, int32_t third) {
  const int32_t face[3] = {first, second, third};
  memcpy(b->faces + 3 * b->data->face_count++, face, sizeof face);
}

static mdl_shape_size sphere_size(const double *params) {
  const double faces = ICOSAHEDRON_FACES * mdl_pow(4, trunc(params[0]));
  return (mdl_shape_size){faces / 2 + 2, faces};
}

// The edges from one vertex to later ones that already have a midpoint.
typedef struct split_edges {
  size_t count;
  int32_t ends[MAX_SPHERE_DEGREE];
  int32_t midpoints[MAX_SPHERE_DEGREE];
} split_edges;

static int32_t midpoint(shape_builder *b, split_edges *table, int32_t from, int32_t to) {
  split_edges *edges = &table[from < to ? from : to];
  const int32_t end = from < to ? to : from;
  for (size_t i = 0; i < edges->count; i++) {
    if (edges->ends[i] == end) {
      return edges->midpoints[i];
    }
  }
  float p[3];
  for (size_t k = 0; k < 3; k++) {
    p[k] = (b->vertices[3 * (size_t)from + k] + b->vertices[3 * (size_t)to + k]) / 2;
  }
  const float length = sqrtf(p[0] * p[0] + p[1] * p[1] + p[2] * p[2]);
  const int32_t added = add_vertex(b, p[0] / length, p[1] / length, p[2] / length);
  edges->ends[edges->count] = end;
  edges->midpoints[edges->count++] = added;
  return added;
}

static bool quarter_faces(shape_builder *b) {
  const size_t count = b->data->face_count;
  split_edges *table = mdl_heap_array(b->heap, b->data->vertex_count, sizeof *table);
  if (!table) {
    return false;
  }
  // From the last quarter of the new array, each old face is read before it is overwritten.
  const int32_t *old = memcpy(b->faces + 3 * (3 * count), b->faces, 3 * count * sizeof *old);
  b->data->face_count = 0;
  for (size_t i = 0; i < count; i++) {
    const int32_t corners[3] = {old[3 * i], old[3 * i + 1], old[3 * i + 2]};
    int32_t middles[3];
    for (size_t k = 0; k < 3; k++) {
      middles[k] = midpoint(b, table, corners[k], corners[(k + 1) % 3]);
    }
    for (size_t k = 0; k < 3; k++) {
      add_face(b, corners[k], middles[k], middles[(k + 2) % 3]);
    }
    add_face(b, middles[0], middles[1], middles[2]);
  }
  mdl_heap_free(b->heap, table);
  return true;
}

// Two poles and two pentagons: a cap on each pentagon, and a band of triangles between them.
static void add_icosahedron_faces(shape_builder *b) {
  enum { SIDES = 5, TOP = 0, BOTTOM = 3 };
  static const int32_t upper[SIDES] = {1, 5, 11, 10, 7};
  static const int32_t lower[SIDES] = {9, 4, 2, 6, 8};
  for (size_t i = 0; i < SIDES; i++) {
    add_face(b, TOP, upper[(SIDES + 2 - i) % SIDES], upper[(SIDES + 1 - i) % SIDES]);
  }
  for (size_t i = 0; i < SIDES; i++) {
    add_face(b, upper[i], upper[(i + 1) % SIDES], lower[i]);
  }
  for (size_t i = 0; i < SIDES; i++) {
    add_face(b, BOTTOM, lower[i], lower[(i + 1) % SIDES]);
  }
  for (size_t i = 0; i < SIDES; i++) {
    add_face(b, lower[(i + 1) % SIDES], lower[i], upper[(i + 1) % SIDES]);
  }
}

static bool make_sphere(shape_builder *b, const double *params) {
  const float golden = (float)((1 + sqrt(5)) / 2);
  const double radius = sqrt(1.0 + golden * golden);
  // The corners of a golden rectangle in each coordinate plane.
  for (size_t i = 0; i < ICOSAHEDRON_VERTICES; i++) {
    double p[3] = {0};
    p[i / 4] = (i & 1 ? 1 : -1) / radius;
    p[(i / 4 + 1) % 3] = (i & 2 ? -golden : golden) / radius;
    add_vertex(b, p[0], p[1], p[2]);
  }
  add_icosahedron_faces(b);
  bool ok = true;
  for (int level = 0; ok && level < (int)params[0]; level++) {
    ok = quarter_faces(b);
  }
  return ok;
}

static mdl_shape_size hemisphere_size(const double *params) {
  const double rings = trunc(params[0]) + 1;
  return (mdl_shape_size){2 + 2 * rings * (rings + 1), 4 * rings * (rings + 1)};
}

// Ring 0 is the pole, and ring n has 4 n vertices; `step` may go once round.
static int32_t ring_vertex(int32_t ring, int32_t step) {
  return ring ? 1 + 2 * ring * (ring - 1) + step % (4 * ring) : 0;
}

// One level of a square pyramid, pushed out onto the sphere, and the faces above it.
static void add_ring(shape_builder *b, int32_t ring, int32_t rings) {
  static const double compass[] = {1, 0, -1, 0, 1, 0};
  const double reach = (double)ring / rings;
  for (int32_t side = 0; side < 4; side++) {
    const double from[2] = {reach * compass[side], reach * compass[(side + 3) % 4]};
    const double to[2] = {reach * compass[side + 1], reach * compass[side]};
    for (int32_t i = 0; i < ring; i++) {
      const double p[3] = {from[0] + i * ((to[0] - from[0]) / ring),
                           from[1] + i * ((to[1] - from[1]) / ring), 1 - reach};
      const double length = mdl_norm3(p);
      add_vertex(b, p[0] / length, p[1] / length, p[2] / length);
      const int32_t above = side * (ring - 1) + i;
      const int32_t ahead = ring_vertex(ring, side * ring + i + 1);
      add_face(b, ring_vertex(ring - 1, above), ring_vertex(ring, side * ring + i), ahead);
      if (i + 1 < ring) {
        add_face(b, ring_vertex(ring - 1, above), ahead, ring_vertex(ring - 1, above + 1));
      }
    }
  }
}

static bool make_hemisphere(shape_builder *b, const double *params) {
  const int32_t rings = (int32_t)params[0] + 1;
  add_vertex(b, 0, 0, 1);
  for (int32_t ring = 1; ring <= rings; ring++) {
    add_ring(b, ring, rings);
  }
  const int32_t centre = add_vertex(b, 0, 0, 0);
  for (int32_t step = 0; step < 4 * rings; step++) {
    add_face(b, ring_vertex(rings, step), centre, ring_vertex(rings, step + 1));
  }
  return true;
}

static mdl_shape_size cone_size(const double *params) {
  return (mdl_shape_size){trunc(params[0]) + (params[1] > 0 ? trunc(params[0]) : 1), 0};
}

static bool make_cone(shape_builder *b, const double *params) {
  const int32_t sides = (int32_t)params[0];
  const bool pointed = !(params[1] > 0);
  for (int32_t i = 0; i < (pointed ? sides : 2 * sides); i++) {
    const double angle = 2 * i * MDL_PI / sides;
    const double radius = i < sides ? 1 : params[1];
    add_vertex(b, radius * mdl_cos(angle), radius * mdl_sin(angle), i < sides ? -1 : 1);
  }
  if (pointed) {
    add_vertex(b, 0, 0, 1);
  }
  return true;
}

static double signed_power(double base, double exponent) {
  return copysign(mdl_pow(fabs(base), exponent), base);
}

static void add_on_superellipse(shape_builder *b, double radius, double angle, double exponent,
                                double z) {
  add_vertex(b, radius * signed_power(mdl_cos(angle), exponent),
             radius * signed_power(mdl_sin(angle), exponent), z);
}

// Cover the quadrilateral with these corners, in order, by cutting off the first.
static void add_quad(shape_builder *b, int32_t first, int32_t second, int32_t third, int32_t last) {
  add_face(b, first, second, last);
  add_face(b, second, third, last);
}

static mdl_shape_size supersphere_size(const double *params) {
  const double on_rings = trunc(params[0]) * (trunc(params[0]) - 1);
  return (mdl_shape_size){on_rings + 2, 2 * on_rings};
}

static bool make_supersphere(shape_builder *b, const double *params) {
  const int32_t n = (int32_t)params[0];
  const int32_t south = add_vertex(b, 0, 0, -1);
  for (int32_t ring = 1; ring < n; ring++) {
    const double latitude = ring * MDL_PI / n - MDL_PI / 2;
    for (int32_t i = 0; i < n; i++) {
      add_on_superellipse(b, signed_power(mdl_cos(latitude), params[2]),
                          2 * i * MDL_PI / n - MDL_PI, params[1],
                          signed_power(mdl_sin(latitude), params[2]));
    }
  }
  const int32_t north = add_vertex(b, 0, 0, 1);
  for (int32_t band = 0; band < n; band++) {
    const int32_t upper = 1 + band * n;
    const int32_t lower = upper - n;
    for (int32_t i = 0; i < n; i++) {
      const int32_t next = (i + 1) % n;
      if (band == 0) {
        add_face(b, south, upper + next, upper + i);
      } else if (band == n - 1) {
        add_face(b, lower + i, lower + next, north);
      } else {
        add_quad(b, lower + i, lower + next, upper + next, upper + i);
      }
    }
  }
  return true;
}

static mdl_shape_size supertorus_size(const double *params) {
  const double vertices = trunc(params[0]) * trunc(params[0]);
  return (mdl_shape_size){vertices, 2 * vertices};
}

static bool make_supertorus(shape_builder *b, const double *params) {
  const int32_t n = (int32_t)params[0];
  for (int32_t slice = 0; slice < n; slice++) {
    const int32_t here = slice * n;
    const int32_t ahead = (slice + 1) % n * n;
    for (int32_t i = 0; i < n; i++) {
      const double round_tube = 2 * MDL_PI * i / n;
      add_on_superellipse(b, 1 + params[1] * signed_power(mdl_cos(round_tube), params[2]),
                          2 * MDL_PI * slice / n, params[3],
                          params[1] * signed_power(mdl_sin(round_tube), params[2]));
      add_quad(b, here + i, ahead + i, ahead + (i + 1) % n, here + (i + 1) % n);
    }
  }
  return true;
}

static mdl_shape_size wedge_size(const double *params) {
  return (mdl_shape_size){trunc(params[0]) * trunc(params[1]), 0};
}

// Walks across a field of view whose cells narrow towards the middle.
typedef struct cell_walk {
  double edge;  // from -1 to 1
  double step;
  double half_angle;
  double focus;
} cell_walk;

static cell_walk start_walk(double cells, double degrees, double focus) {
  return (cell_walk){-1, 2 / trunc(cells), degrees * MDL_PI / HALF_TURN_DEGREES, focus};
}

static double edge_angle(const cell_walk *walk) {
  const double x = walk->edge;
  return walk->half_angle * (walk->focus * mdl_pow(x, FOVEA_POWER) + (1 - walk->focus) * x);
}

static double next_cell_angle(cell_walk *walk) {
  const double before = edge_angle(walk);
  walk->edge += walk->step;
  return (before + edge_angle(walk)) / 2;
}

static bool make_wedge(shape_builder *b, const double *params) {
  cell_walk across = start_walk(params[0], params[2], params[4]);
  for (int32_t column = 0; column < (int32_t)params[0]; column++) {
    const double azimuth = next_cell_angle(&across);
    cell_walk up = start_walk(params[1], params[3], params[4]);
    for (int32_t row = 0; row < (int32_t)params[1]; row++) {
      const double elevation = next_cell_angle(&up);
      const double level = mdl_cos(elevation);
      const double rise = mdl_sin(elevation);
      double frame[3][3] = {{0},
                            {level * mdl_cos(azimuth), 0, level * mdl_sin(azimuth)},
                            {-rise * mdl_sin(azimuth), level, rise * mdl_cos(azimuth)}};
      add_vertex(b, frame[1][2], rise, -frame[1][0]);
      mdl_normalize(frame[1], 3);
      mdl_normalize(frame[2], 3);
      mdl_cross3(frame[0], frame[2], frame[1]);
      for (size_t k = 0; k < 3; k++) {
        add_normal(b, frame[k]);
      }
    }
  }
  return true;
}

static mdl_shape_size plate_size(const double *params) {
  const double columns = trunc(params[0]);
  const double rows = trunc(params[1]);
  return (mdl_shape_size){columns * rows, 2 * (columns - 1) * (rows - 1)};
}

static bool make_plate(shape_builder *b, const double *params) {
  static const double frame[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  const int32_t columns = (int32_t)params[0];
  const int32_t rows = (int32_t)params[1];
  for (int32_t column = 0; column < columns; column++) {
    for (int32_t row = 0; row < rows; row++) {
      const int32_t here = add_vertex(b, (2 * column + 1) * (1.0 / columns) - 1,
                                      (2 * row + 1) * (1.0 / rows) - 1, -1);
      for (size_t k = 0; k < 3; k++) {
        add_normal(b, frame[k]);
      }
      if (column && row) {
        add_face(b, here - rows - 1, here - 1, here - rows);
        add_face(b, here, here - rows, here - 1);
      }
    }
  }
  return true;
}

typedef struct param_rule {
  const char *name;
  bool whole;  // the fraction is dropped
  double lowest;
  double highest;
  const char *range;
} param_rule;

typedef struct shape_rule {
  const char *name;
  mdl_shape_size (*size)(const double *params);
  bool (*make)(shape_builder *b, const double *params);
  bool has_frames;  // three normals at each vertex, which tactile sensors read
  param_rule params[MAX_PARAMS + 1];
} shape_rule;

static const shape_rule shape_rules[] = {
    [MDL_MESH_BUILTIN_SPHERE] =
        {"sphere", sphere_size, make_sphere, false, {{"subdivision", true, 0, 4, "from 0 to 4"}}},
    [MDL_MESH_BUILTIN_HEMISPHERE] = {"hemisphere",
                                     hemisphere_size,
                                     make_hemisphere,
                                     false,
                                     {{"resolution", true, 0, 10, "from 0 to 10"}}},
    [MDL_MESH_BUILTIN_CONE] = {"cone",
                               cone_size,
                               make_cone,
                               false,
                               {{"number of sides", true, 1, DBL_MAX, "at least 1"},
                                {"top radius", false, -DBL_MAX, FLT_MAX, "finite"}}},
    [MDL_MESH_BUILTIN_SUPERSPHERE] = {"supersphere",
                                      supersphere_size,
                                      make_supersphere,
                                      false,
                                      {{"resolution", true, 3, DBL_MAX, "at least 3"},
                                       {"east-west exponent", false, 0, INFINITY, "at least 0"},
                                       {"north-south exponent", false, 0, INFINITY, "at least 0"}}},
    [MDL_MESH_BUILTIN_SUPERTORUS] = {"supertorus",
                                     supertorus_size,
                                     make_supertorus,
                                     false,
                                     {{"resolution", true, 3, DBL_MAX, "at least 3"},
                                      {"tube radius", false, DBL_MIN, 1, "above 0 and at most 1"},
                                      {"tube exponent", false, DBL_MIN, INFINITY, "above 0"},
                                      {"ring exponent", false, DBL_MIN, INFINITY, "above 0"}}},
    [MDL_MESH_BUILTIN_WEDGE] = {"wedge",
                                wedge_size,
                                make_wedge,
                                true,
                                {{"horizontal resolution", true, 1, DBL_MAX, "at least 1"},
                                 {"vertical resolution", true, 1, DBL_MAX, "at least 1"},
                                 {"horizontal angle", false, DBL_MIN, 180,
                                  "above 0 and at most 180"},
                                 {"vertical angle", false, DBL_MIN, 90, "above 0 and at most 90"},
                                 {"foveation", false, 0, 1, "from 0 to 1"}}},
    [MDL_MESH_BUILTIN_PLATE] = {"plate",
                                plate_size,
                                make_plate,
                                true,
                                {{"resolution along x", true, 1, DBL_MAX, "at least 1"},
                                 {"resolution along y", true, 1, DBL_MAX, "at least 1"}}},
};

static bool check_params(mdl_diags *diags, mdl_loc loc, const shape_rule *shape,
                         const double *params, size_t count) {
  size_t wanted = 0;
  while (shape->params[wanted].name) {
    wanted++;
  }
  if (count != wanted) {
    return mdl_report(diags, MDL_E_WRONG_COUNT, loc, "a builtin %s takes %zu parameter%s, not %zu",
                      shape->name, wanted, wanted == 1 ? "" : "s", count);
  }
  bool ok = true;
  for (size_t i = 0; i < count; i++) {
    const param_rule *rule = &shape->params[i];
    const double value = rule->whole ? trunc(params[i]) : params[i];
    if (!(value >= rule->lowest && value <= rule->highest)) {
      ok = mdl_report(diags, MDL_E_BAD_VALUE, loc, "the %s of a builtin %s must be %s, not %s",
                      rule->name, shape->name, rule->range, mdl_show(params[i]).text);
    }
  }
  return ok;
}

static uint64_t to_count(double amount) { return (uint64_t)fmin(amount, (double)INT64_MAX); }

mdl_shape_size mdl_mesh_foresee(const mdl_context *context, mdl_mesh_builtin kind,
                                const double *params, size_t param_count) {
  mdl_shape_size size = {0};
  if (kind >= MDL_MESH_BUILTIN_GRID) {
    size = mdl_mesh_foresee_simplices(kind, params, param_count);
  } else if (check_params(NULL, (mdl_loc){0}, &shape_rules[kind], params, param_count)) {
    size = shape_rules[kind].size(params);
  }
  const double most = (double)context->options->max_asset_size;
  return size.vertices <= most && size.faces <= most ? size : (mdl_shape_size){0};
}

bool mdl_mesh_generate(const mdl_context *context, mdl_mesh_label label, mdl_mesh_builtin kind,
                       const double *params, size_t param_count, mdl_mesh_data *data) {
  *data = (mdl_mesh_data){0};
  if (kind >= MDL_MESH_BUILTIN_GRID) {
    return mdl_mesh_generate_simplices(context, label, kind, params, param_count, data);
  }
  const shape_rule *shape = &shape_rules[kind];
  if (!check_params(context->diags, label.loc, shape, params, param_count)) {
    return false;
  }
  const uint64_t vertices = to_count(shape->size(params).vertices);
  const uint64_t faces = to_count(shape->size(params).faces);
  if (!mdl_mesh_size_allowed(context, label.loc, vertices, "vertices") ||
      !mdl_mesh_size_allowed(context, label.loc, faces, "faces")) {
    return false;
  }
  mdl_heap *heap = context->heap;
  const size_t normals = shape->has_frames ? 3 * vertices : 0;
  shape_builder b = {.heap = heap, .data = data};
  b.vertices = mdl_mesh_data_own(data, mdl_heap_raw(heap, vertices, 3 * sizeof(float)));
  b.normals = mdl_mesh_data_own(data, mdl_heap_raw(heap, normals, 3 * sizeof(float)));
  b.faces = mdl_mesh_data_own(data, mdl_heap_raw(heap, faces, 3 * sizeof(int32_t)));
  if (!b.vertices || !b.normals || !b.faces || !shape->make(&b, params)) {
    mdl_mesh_data_free(heap, data);
    return false;
  }
  data->vertices = b.vertices;
  data->normals = b.normals;
  data->faces = b.faces;
  return true;
}
