// Properties of the exact hull on seeded shapes, and its agreement with qhull.
#include <string.h>

#include "asset/mesh/hull_outside.h"
#include "asset/mesh/polygons_cells.h"
#include "asset/mesh/samples.h"
#include "support/allocator.h"

enum { MOST_POINTS = 600, SEEDS = 6 };

typedef struct cloud {
  uint64_t random;
  size_t count;
  float *points;
} cloud;

static cloud new_cloud(test_env *env, size_t capacity, uint64_t seed) {
  return (cloud){.random = seed, .points = MDL_NEW(&env->arena, float, 3 * capacity)};
}

static int32_t below(cloud *c, size_t bound) {
  c->random = c->random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
  return (int32_t)((c->random >> 33) % bound);
}

// From -1 to 1.
static double real(cloud *c) { return below(c, 1 << 30) * 0x1p-29 - 1; }

static void add(cloud *c, double x, double y, double z) {
  mdl_narrow3(c->points + 3 * c->count++, (const double[]){x, y, z});
}

static void add_rim(cloud *c, size_t sides, double radius, double z) {
  for (size_t i = 0; i < sides; i++) {
    const double angle = 2 * MDL_PI * (double)i / (double)sides;
    add(c, radius * cos(angle), radius * sin(angle), z);
  }
}

static void add_random_point(cloud *c, bool on_sphere) {
  double p[3];
  for (size_t k = 0; k < 3; k++) {
    p[k] = real(c);
  }
  mdl_divide3(p, p, on_sphere ? mdl_norm3(p) : 1);
  add(c, p[0], p[1], p[2]);
}

static void make_scatter(cloud *c) {
  for (int32_t i = 4 + below(c, MOST_POINTS - 4); i > 0; i--) {
    add_random_point(c, false);
  }
}

static void make_sphere(cloud *c) {
  for (int32_t i = 4 + below(c, MOST_POINTS / 2); i > 0; i--) {
    add_random_point(c, true);
  }
}

// With vertices inside its caps, and halfway up its edges.
static void make_cylinder(cloud *c) {
  const size_t sides = 3 + (size_t)below(c, MOST_POINTS / 6);
  for (int z = -1; z <= 1; z++) {
    add_rim(c, sides, 1, z);
    add_rim(c, sides / 2, 0.4, z);
  }
}

// Rounding leaves its flat sides uneven, and its straight edges crooked.
static void make_tilted_cylinder(cloud *c) {
  make_cylinder(c);
  double quat[4] = {1, 0.3, 0.5, real(c)};
  mdl_normalize(quat, 4);
  for (size_t i = 0; i < c->count; i++) {
    double p[3];
    mdl_widen3(p, c->points, i);
    mdl_quat_rotate(p, quat, p);
    mdl_narrow3(c->points + 3 * i, p);
  }
}

// Its last tips are added late, and see so many faces that their cones are shared out in parts.
static void make_lens(cloud *c) {
  add_rim(c, MOST_POINTS / 3, 1, 0);
  add(c, 0, 0, -1);
  while (c->count < MOST_POINTS / 2) {
    const double x = real(c) / 2;
    const double y = real(c) / 2;
    add(c, x, y, 1e-7 * real(c));
  }
}

// The shapes below have small whole coordinates, so the checks on them need no tolerance.
static void make_lattice(cloud *c) {
  const int32_t side = 2 + below(c, 7);
  const int32_t shear = below(c, 3);
  for (int32_t i = 0; i < side * side * side; i++) {
    const int32_t z = i / side / side;
    add(c, i % side + shear * z, i / side % side - shear * (i % side), z);
  }
}

static void make_lattice_ball(cloud *c) {
  const int32_t square = 1 + below(c, 25);
  for (int32_t i = 0; i < 11 * 11 * 11; i++) {
    const int32_t p[3] = {i % 11 - 5, i / 11 % 11 - 5, i / 121 - 5};
    if (p[0] * p[0] + p[1] * p[1] + p[2] * p[2] <= square) {
      add(c, p[0], p[1], p[2]);
    }
  }
}

// Far from the origin, and most of them several times.
static void make_duplicates(cloud *c) {
  const size_t side = 3 + (size_t)below(c, 4);
  while (c->count < 200) {
    const int32_t x = below(c, side);
    const int32_t y = below(c, side);
    add(c, 1e7 + x, y, below(c, side));
  }
}

static const struct {
  void (*make)(cloud *c);
  bool is_whole;
} shapes[] = {{make_scatter, false},         {make_sphere, false},   {make_cylinder, false},
              {make_tilted_cylinder, false}, {make_lens, false},     {make_lattice, true},
              {make_lattice_ball, true},     {make_duplicates, true}};

static void shuffle(cloud *c) {
  for (size_t i = c->count - 1; i > 0; i--) {
    float *other = c->points + 3 * (size_t)below(c, i + 1);
    float kept[3];
    memcpy(kept, other, sizeof kept);
    memmove(other, c->points + 3 * i, sizeof kept);
    memcpy(c->points + 3 * i, kept, sizeof kept);
  }
}

static mdl_hull build(test_env *env, const cloud *c, bool in_qhull_order) {
  const mdl_hull_request request = {sample_label, c->points, c->count, -1, in_qhull_order};
  mdl_hull hull;
  ASSERT_OK(env->diags, mdl_hull_build(&env->context, &request, &hull));
  ck_assert((hull.twins == NULL) == in_qhull_order);
  return hull;
}

static double height(const cloud *c, const double normal[3], int32_t point, int32_t origin) {
  double p[3];
  double o[3];
  mdl_widen3(p, c->points, (size_t)point);
  mdl_widen3(o, c->points, (size_t)origin);
  mdl_sub3(p, p, o);
  return mdl_dot3(normal, p);
}

static int32_t end_of(const mdl_hull *hull, size_t edge) {
  return hull->faces[edge - edge % 3 + (edge + 1) % 3];
}

static bool is_closed(const mdl_hull *hull) {
  bool ok = hull->face_count == 2 * hull->vertex_count - 4;
  for (size_t edge = 0; edge < 3 * hull->face_count; edge++) {
    const size_t twin = (size_t)hull->twins[edge];
    ok = ok && (size_t)hull->twins[twin] == edge && hull->faces[twin] == end_of(hull, edge);
  }
  return ok;
}

// Each edge is in the list of its start once, and the lists hold nothing else.
static bool lists_its_edges(const mdl_hull *hull) {
  size_t listed = 0;
  bool ok = true;
  for (size_t rank = 0; rank < hull->vertex_count; rank++) {
    const int32_t *list = hull->neighbours + hull->neighbour_starts[rank];
    for (size_t edge = 0; edge < 3 * hull->face_count; edge++) {
      size_t found = 0;
      for (size_t i = 0; hull->faces[edge] == hull->vertices[rank] && list[i] >= 0; i++) {
        found += hull->vertices[list[i]] == end_of(hull, edge);
      }
      ok = ok && found == (hull->faces[edge] == hull->vertices[rank]);
    }
    for (; *list >= 0; list++) {
      listed++;
    }
  }
  return ok && listed == 3 * hull->face_count;
}

static double distance(const cloud *c, int32_t from, int32_t to) {
  double a[3];
  double b[3];
  mdl_widen3(a, c->points, (size_t)from);
  mdl_widen3(b, c->points, (size_t)to);
  mdl_sub3(a, a, b);
  return mdl_norm3(a);
}

static bool lists_the_furthest_first(const cloud *c, const mdl_hull *hull) {
  bool ok = true;
  for (size_t rank = 0; rank < hull->vertex_count; rank++) {
    const int32_t *list = hull->neighbours + hull->neighbour_starts[rank];
    const double first = distance(c, hull->vertices[rank], hull->vertices[*list]);
    while (*++list >= 0) {
      ok = ok && distance(c, hull->vertices[rank], hull->vertices[*list]) <= first * (1 + 1e-6);
    }
  }
  return ok;
}

// No face is degenerate, and no point is more than `slack` above one, as a volume.
static bool encloses(const cloud *c, const mdl_hull *hull, double slack) {
  bool ok = true;
  for (const int32_t *face = hull->faces; face < hull->faces + 3 * hull->face_count; face += 3) {
    double normal[3];
    mdl_face_area_normal(normal, c->points, face);
    ok = ok && mdl_norm3(normal) > 0;
    for (int32_t point = 0; point < (int32_t)c->count; point++) {
      ok = ok && height(c, normal, point, face[0]) <= slack;
    }
  }
  return ok;
}

// A true corner is higher than every other along the sum of its faces' normals.
static bool has_only_corners(const cloud *c, const mdl_hull *hull) {
  bool ok = true;
  for (size_t rank = 0; rank < hull->vertex_count; rank++) {
    double outward[3] = {0};
    for (size_t edge = 0; edge < 3 * hull->face_count; edge++) {
      if (hull->faces[edge] == hull->vertices[rank]) {
        double normal[3];
        mdl_face_area_normal(normal, c->points, hull->faces + (edge - edge % 3));
        mdl_add3(outward, outward, normal);
      }
    }
    for (size_t i = 0; i < hull->vertex_count; i++) {
      ok = ok && (i == rank || height(c, outward, hull->vertices[i], hull->vertices[rank]) < 0);
    }
  }
  return ok;
}

static bool has_corners_of(const cloud *c, const mdl_hull *hull, const mdl_hull *other) {
  size_t found = 0;
  for (size_t i = 0; i < other->vertex_count; i++) {
    const float *p = c->points + 3 * (size_t)other->vertices[i];
    for (size_t k = 0; k < hull->vertex_count; k++) {
      const float *q = c->points + 3 * (size_t)hull->vertices[k];
      found += p[0] == q[0] && p[1] == q[1] && p[2] == q[2];
    }
  }
  return found == other->vertex_count;
}

static double volume_of(const cloud *c, const mdl_hull *hull) {
  double sum = 0;
  for (const int32_t *face = hull->faces; face < hull->faces + 3 * hull->face_count; face += 3) {
    double normal[3];
    mdl_face_area_normal(normal, c->points, face);
    sum += height(c, normal, face[0], 0);
  }
  return sum / 6;
}

LOOP_TEST(a_hull_is_sound_and_has_the_corners_of_qhulls, MDL_COUNT_OF(shapes)) {
  test_env *env = test_env_new(NULL);
  for (uint64_t seed = 0; seed < SEEDS; seed++) {
    cloud c = new_cloud(env, MOST_POINTS, seed);
    shapes[_i].make(&c);
    if (seed % 2) {
      shuffle(&c);
    }
    const mdl_hull ours = build(env, &c, false);
    const mdl_hull theirs = build(env, &c, true);
    ck_assert(is_closed(&ours));
    ck_assert(lists_its_edges(&ours) && lists_the_furthest_first(&c, &ours));
    ck_assert(encloses(&c, &ours, shapes[_i].is_whole ? 0 : 1e-13));
    ck_assert(!shapes[_i].is_whole || has_only_corners(&c, &ours));
    ck_assert(has_corners_of(&c, &ours, &theirs) && has_corners_of(&c, &theirs, &ours));
    ck_assert_double_eq_tol(volume_of(&c, &ours) / volume_of(&c, &theirs), 1, 1e-13);
    mdl_heap_free(&env->heap, ours.graph);
    mdl_heap_free(&env->heap, theirs.graph);
  }
  test_env_free(env);
}

LOOP_TEST(a_power_of_two_changes_nothing, MDL_COUNT_OF(shapes)) {
  static const float scales[] = {0x1p-40F, 0x1p100F};
  test_env *env = test_env_new(NULL);
  for (size_t i = 0; i < MDL_COUNT_OF(scales); i++) {
    cloud c = new_cloud(env, MOST_POINTS, i);
    shapes[_i].make(&c);
    const mdl_hull plain = build(env, &c, false);
    for (size_t k = 0; k < 3 * c.count; k++) {
      c.points[k] *= scales[i];
    }
    const mdl_hull scaled = build(env, &c, false);
    ck_assert_uint_eq(scaled.graph_size, plain.graph_size);
    ck_assert(memcmp(scaled.graph, plain.graph, plain.graph_size * sizeof(int32_t)) == 0);
    mdl_heap_free(&env->heap, plain.graph);
    mdl_heap_free(&env->heap, scaled.graph);
  }
  test_env_free(env);
}

TEST(noise_around_zero_makes_no_corners) {
  test_env *env = test_env_new(NULL);
  cloud c = new_cloud(env, MOST_POINTS, 1);
  make_lattice(&c);
  for (size_t k = 0; k < 3 * c.count; k++) {
    c.points[k] += (float)(1e-15 * real(&c));
  }
  const mdl_hull hull = build(env, &c, false);
  ck_assert_uint_gt(c.count, 8);
  ck_assert_uint_eq(hull.vertex_count, 8);
  mdl_heap_free(&env->heap, hull.graph);
  test_env_free(env);
}

// Shears keep a determinant of -1, 0 or 1 while its entries grow far beyond what doubles resolve.
TEST(the_side_of_a_plane_is_exact_to_one_step_of_the_grid) {
  cloud c = {.random = 1};
  for (int trial = 0; trial < 300; trial++) {
    const int side = trial % 3 - 1;
    double p[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, side}};
    while (fmax(fmax(mdl_norm3(p[0]), mdl_norm3(p[1])), mdl_norm3(p[2])) < 0x1p43) {
      const int32_t to = below(&c, 3);
      const int32_t from = (to + 1 + below(&c, 2)) % 3;
      (below(&c, 2) ? mdl_add3 : mdl_sub3)(p[to], p[to], p[from]);
    }
    const double origin[3] = {0x1p44, -0x1p44, trial};
    for (size_t i = 0; i < 3; i++) {
      mdl_add3(p[i], p[i], origin);
    }
    const mdl_grid_plane plane = mdl_grid_plane_through(origin, p[0], p[1]);
    ck_assert(fabs(mdl_grid_height(&plane, p[2])) <= MDL_GRID_DOUBT &&
              mdl_grid_side(origin, p[0], p[1], p[2]) == side);
  }
}

// From one step of the grid to where single precision is sure, on both sides of the face.
TEST(a_face_is_given_just_the_points_above_it) {
  enum { POINTS = 3 + 2 * 80 };
  const double far = 0x1p44;
  mdl_grid_point points[POINTS] = {{{-far, -far, 0}}, {{far, -far, 0}}, {{0, far, 0}}};
  for (int i = 3; i < POINTS; i++) {
    mdl_set3(points[i].at, i, far / 2, (i % 2 ? 1 : -1) * floor(pow(1.3, (i - 3) >> 1)));
  }
  mdl_hull_face face = {.plane = mdl_grid_plane_through(points[0].at, points[1].at, points[2].at),
                        .corners = {0, 1, 2}};
  const mdl_hull_surface surface = {points, POINTS, &face, 1};
  test_env *env = test_env_new(NULL);
  mdl_outside outside;
  ck_assert(mdl_outside_init(&env->heap, &surface, POINTS, &outside));
  int32_t rest = mdl_outside_share(&outside, &surface, 0, 0, (const int32_t[]){0}, 1);
  int32_t above = mdl_outside_take(&outside, &face, MDL_HULL_NONE);
  for (int32_t point = 1; point < POINTS; point++) {
    int32_t *list = points[point].at[2] > 0 ? &above : &rest;
    ck_assert_int_eq(*list, point);
    *list = outside.next[point];
  }
  ck_assert_int_eq(face.top, POINTS - 2);
  mdl_heap_free(&env->heap, outside.rough);
  test_env_free(env);
}

static mdl_quickhull_status try_steps(test_env *env, const cloud *c, int64_t max_steps) {
  mdl_hull_surface surface = {.points = mdl_grid_snap(&env->heap, c->points, c->count),
                              .point_count = c->count};
  const mdl_quickhull_status status = mdl_quickhull(&env->heap, max_steps, &surface);
  mdl_heap_free(&env->heap, surface.points);
  mdl_heap_free(&env->heap, surface.faces);
  return status;
}

// A cylinder, a cone and a frustum, each finer than qhull is allowed to take on.
LOOP_TEST(a_fine_rim_takes_few_steps_for_each_point, 3) {
  enum { SIDES = 20000, STEPS_PER_POINT = 200 };
  test_env *env = test_env_new(NULL);
  cloud c = new_cloud(env, (size_t)2 * SIDES, 0);
  add_rim(&c, SIDES, 1, 0);
  add_rim(&c, _i == 1 ? 1 : SIDES, (const double[]){1, 0, 0.5}[_i], 0.1);
  ck_assert_int_eq(try_steps(env, &c, STEPS_PER_POINT * (int64_t)c.count), MDL_QUICKHULL_DONE);
  ck_assert_int_eq(try_steps(env, &c, 10 * (int64_t)c.count), MDL_QUICKHULL_DECLINED);
  test_env_free(env);
}

TEST(qhull_takes_over_what_is_flat_on_the_grid) {
  static const float thin[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0.25F, 0.25F, 1.4e-14F};
  test_env *env = test_env_new(NULL);
  const mdl_hull_request request = {sample_label, thin, 4, -1, false};
  mdl_hull hull;
  ASSERT_OK(env->diags, mdl_hull_build(&env->context, &request, &hull));
  ck_assert_ptr_null(hull.twins);
  ck_assert_uint_eq(hull.face_count, 4);
  mdl_heap_free(&env->heap, hull.graph);
  test_env_free(env);
}

// MuJoCo finds no second contact with a plane for a corner that has only near neighbours.
TEST(every_corner_of_a_cap_has_the_hub_for_a_neighbour) {
  enum { SIDES = 64 };
  test_env *env = test_env_new(NULL);
  cloud c = new_cloud(env, (size_t)2 * SIDES, 0);
  add_rim(&c, SIDES, 1, 0);
  add_rim(&c, SIDES, 1, 1);
  const mdl_hull hull = build(env, &c, false);
  int32_t within_cap[2 * SIDES] = {0};
  size_t hubs = 0;
  for (size_t edge = 0; edge < 3 * hull.face_count; edge++) {
    const int32_t from = hull.faces[edge];
    hubs += from / SIDES == end_of(&hull, edge) / SIDES && ++within_cap[from] == SIDES - 1;
  }
  ck_assert_uint_eq(hubs, 2);
  mdl_heap_free(&env->heap, hull.graph);
  test_env_free(env);
}

// The sides have crooked runs of corners, which rounding has made of straight edges.
TEST(the_first_three_vertices_of_a_polygon_give_its_normal) {
  test_env *env = test_env_new(NULL);
  for (uint64_t seed = 0; seed < SEEDS; seed++) {
    cloud c = new_cloud(env, MOST_POINTS, seed);
    make_tilted_cylinder(&c);
    const mdl_hull hull = build(env, &c, false);
    mdl_polygons polygons;
    ck_assert(mdl_polygons_merge(&env->heap,
                                 &(mdl_mesh_data){.vertices = c.points, .vertex_count = c.count},
                                 &hull, &polygons));
    double worst = 0;
    const int32_t *outline = polygons.vertices;
    for (size_t i = 0; i < polygons.count; outline += polygons.sizes[i++]) {
      double normal[3];
      mdl_face_area_normal(normal, c.points, outline);
      mdl_divide3(normal, normal, mdl_norm3(normal));
      for (int32_t point = 0; point < (int32_t)c.count; point++) {
        worst = fmax(worst, height(&c, normal, point, outline[0]));
      }
    }
    ck_assert_double_lt(worst, 1e-3);
    mdl_heap_free(&env->heap, hull.graph);
    mdl_heap_free(&env->heap, polygons.sizes);
    mdl_heap_free(&env->heap, polygons.vertices);
  }
  test_env_free(env);
}

// Of every size; some along an axis or near a pole, and some without area.
TEST(many_faces_get_the_cells_that_each_gets_alone) {
  enum { FACES = 30001 };
  static const double flattenings[] = {1, 1, 1, 0, 4e-4, 1e-30};
  test_env *env = test_env_new(NULL);
  cloud c = new_cloud(env, (size_t)3 * FACES, 1);
  int32_t *faces = MDL_NEW(&env->arena, int32_t, (size_t)3 * FACES);
  int32_t *cells = MDL_NEW(&env->arena, int32_t, FACES);
  for (size_t face = 0; face < FACES; face++) {
    const double size = face % 4 ? 1 : ldexp(1, below(&c, 160) - 60);
    const double flattening = flattenings[below(&c, MDL_COUNT_OF(flattenings))];
    const size_t axis = (size_t)below(&c, 3);
    for (size_t corner = 3 * face; corner < 3 * face + 3; corner++) {
      faces[corner] = (int32_t)corner;
      for (size_t k = 0; k < 3; k++) {
        c.points[3 * corner + k] = (float)(real(&c) * size * (k == axis ? flattening : 1));
      }
    }
  }
  mdl_direction_cells(c.points, faces, FACES, cells);
  size_t wrong = 0;
  for (size_t face = 0; face < FACES; face++) {
    wrong += cells[face] != mdl_direction_cell(c.points, faces + 3 * face);
  }
  ck_assert_uint_eq(wrong, 0);
  test_env_free(env);
}

static bool build_with(const mdl_options *options, void *user) {
  const cloud *c = user;
  test_env *env = test_env_new(options);
  const mdl_hull_request request = {sample_label, c->points, c->count, -1, false};
  mdl_hull hull;
  const bool ok = mdl_hull_build(&env->context, &request, &hull);
  mdl_heap_free(&env->heap, hull.graph);
  test_env_free(env);
  return ok;
}

TEST(every_allocation_of_a_growing_hull_may_fail) {
  enum { POINTS = 2100 };
  test_env *env = test_env_new(NULL);
  cloud c = new_cloud(env, POINTS, 1);
  while (c.count < POINTS) {
    add_random_point(&c, true);
  }
  test_each_allocation(build_with, &c);
  test_env_free(env);
}
