// Strings around a unit sphere or cylinder at the origin.
#include "derive/mechanics/wrap.h"

#include "base/linalg.h"
#include "derive/expect.h"

static const double left[3] = {-2, 0, 0};
static const double right[3] = {2, 0, 0};

static mdl_obstacle obstacle(bool cylinder, const double *side) {
  return (mdl_obstacle){.pose = {.quat = {1}, .mat = {1, 0, 0, 0, 1, 0, 0, 0, 1}},
                        .radius = 1,
                        .cylinder = cylinder,
                        .side = side};
}

LOOP_TEST(side_picks_the_way_round, 2) {
  const double sense = _i ? -1 : 1;
  const mdl_obstacle post = obstacle(true, (const double[3]){0, 3 * sense, 0});
  mdl_arc arc;
  ck_assert(mdl_wrap_around(&arc, &post, left, right));
  EXPECT_REALS(&arc.length, MDL_PI / 3);
  EXPECT_REALS(arc.ends[0], -0.5, sense * sqrt(0.75), 0);
  EXPECT_REALS(arc.ends[1], 0.5, sense * sqrt(0.75), 0);
}

TEST(string_climbs_a_cylinder_evenly) {
  const double flat_length = 2 * sqrt(3) + MDL_PI / 3;
  const mdl_obstacle post = obstacle(true, NULL);
  mdl_arc arc;
  ck_assert(mdl_wrap_around(&arc, &post, left, (const double[3]){2, 0, flat_length}));
  EXPECT_REALS(&arc.length, sqrt(2) * MDL_PI / 3);
  EXPECT_REALS(&arc.ends[0][2], sqrt(3));
}

TEST(sphere_is_passed_in_the_plane_of_its_centre) {
  const mdl_obstacle ball = obstacle(false, NULL);
  const double end[3] = {2 * cos(0.2), 0, 2 * sin(0.2)};
  mdl_arc arc;
  ck_assert(mdl_wrap_around(&arc, &ball, left, end));
  EXPECT_REALS(&arc.length, MDL_PI / 3 - 0.2);
  EXPECT_REALS(arc.ends[0], -0.5, 0, sqrt(0.75));
  ck_assert(mdl_wrap_around(&arc, &ball, left, right));
  EXPECT_REALS(&arc.length, MDL_PI / 3);
}

TEST(clear_string_wraps_only_to_reach_its_side) {
  const double start[3] = {-2, 2, 0};
  const double end[3] = {2, 2, 0};
  mdl_obstacle post = obstacle(true, NULL);
  mdl_arc arc;
  ck_assert(!mdl_wrap_around(&arc, &post, start, end));
  post.side = (const double[3]){0, -3, 0};
  ck_assert(mdl_wrap_around(&arc, &post, start, end));
  EXPECT_REALS(&arc.length, 1.5 * MDL_PI - 2 * acos(1 / sqrt(8)));
}

TEST(end_inside_the_obstacle_runs_straight) {
  const mdl_obstacle post = obstacle(true, NULL);
  mdl_arc arc;
  ck_assert(!mdl_wrap_around(&arc, &post, left, (const double[3]){0.5, 0, 0}));
}

TEST(ring_holds_the_string_at_its_rim) {
  const mdl_obstacle ring = obstacle(true, (const double[3]){0, 0, 0});
  mdl_arc arc;
  ck_assert(!mdl_wrap_around(&arc, &ring, left, right));
  ck_assert(mdl_wrap_around(&arc, &ring, (const double[3]){-2, 2, 0}, (const double[3]){2, 2, 0}));
  EXPECT_REALS(&arc.length, 0);
  EXPECT_WITHIN(1e-6, arc.ends[0], 0, 1, 0);
}
