// Depths against closed forms, and each of MuJoCo's contact filters.
#include <math.h>

#include "base/linalg.h"
#include "check/collision/convex.h"
#include "support/mjcf.h"
#include "support/test.h"

#define CUBE                                                                                  \
  "<asset><mesh name='cube' vertex='-1 -1 -1 1 -1 -1 -1 1 -1 1 1 -1 -1 -1 1 1 -1 1 -1 1 1 1 " \
  "1 1'/><hfield name='ramp' nrow='2' ncol='2' size='10 10 20 1' elevation='0 1 0 1'/></asset>"
#define TWO(fixed, pose, moving)                                                         \
  "<mujoco>" CUBE "<worldbody><geom " fixed "/><body " pose "><freejoint/><geom " moving \
  "/></body></worldbody></mujoco>"
#define ROOT_2 1.4142135623730951
#define BOX "type='box' size='1 1 1'"
#define MESH "type='mesh' mesh='cube'"
#define PLANE "type='plane' size='1 1 1'"
#define CAPSULE "type='capsule' size='.5 1'"
#define CYLINDER "type='cylinder' size='1 2'"

static const struct {
  double depth;
  const char *xml;
} depths[] = {
    {0.5, TWO("size='1'", "pos='1.5 0 0'", "size='1'")},
    {2, TWO("size='1'", "", "size='1'")},
    {1, TWO(CAPSULE, "euler='90 0 0'", CAPSULE)},
    {1, TWO(CAPSULE, "pos='0 0 .5'", CAPSULE)},
    {0.25, TWO(CAPSULE, "pos='.75 0 .5'", CAPSULE)},
    {0.1, TWO(BOX, "pos='.3 .2 1.9'", BOX)},
    {2, TWO(BOX, "", MESH)},
    {ROOT_2 - 1, TWO(MESH, "pos='2 0 0' euler='0 0 45'", MESH)},
    {0.6, TWO(BOX, "pos='0 .5 0'", "size='.1'")},
    {1 - ROOT_2 / 2, TWO(MESH, "pos='1.5 1.5 0'", "size='1'")},
    {0.01, TWO(CYLINDER, "pos='0 0 3.99'", CYLINDER)},
    {0.2, TWO(CYLINDER, "pos='1.08 1.44 .3'", CYLINDER)},
    {0.3, TWO(BOX, "pos='0 2.7 0'", "type='ellipsoid' size='1 2 3'")},
    {ROOT_2, TWO(PLANE, "pos='50 0 0' euler='45 0 0'", MESH)},
    {6.5, TWO(PLANE, "pos='0 0 -5'", CAPSULE)},
    {1 - ROOT_2 / 2, TWO("type='hfield' hfield='ramp'", "pos='0 3 11'", "size='1'")},
    {0, TWO(BOX, "pos='0 0 2'", BOX)},
    {0, TWO(BOX, "pos='1.8 1.8 0'", "size='1'")},
    {0, TWO("type='hfield' hfield='ramp'", "pos='-5 0 7'", "size='1'")},
};

static mdl_penetrations *find(const mdl_model *model, int32_t key, const double *qpos) {
  mdl_penetrations *list = mdl_model_penetrations(model, key, qpos, 1e-6, NULL, NULL);
  ck_assert_ptr_nonnull(list);
  return list;
}

static size_t count_at(const mdl_model *model, int32_t key, const double *qpos) {
  mdl_penetrations *list = find(model, key, qpos);
  const size_t count = mdl_penetrations_count(list);
  ck_assert_ptr_null(mdl_penetrations_get(list, count));
  mdl_penetrations_free(list);
  return count;
}

LOOP_TEST(the_depth_is_the_move_that_parts_two_geoms, MDL_COUNT_OF(depths)) {
  const mdl_model *model = test_model(depths[_i].xml);
  mdl_penetrations *list = find(model, MDL_REFERENCE_POSE, NULL);
  ck_assert_uint_eq(mdl_penetrations_count(list), depths[_i].depth > 0);
  const mdl_penetration *found = mdl_penetrations_get(list, 0);
  if (found) {
    ck_assert_double_eq_tol(found->depth, depths[_i].depth, 1e-6);
    double qpos[7];
    memcpy(qpos, model->qpos0, sizeof qpos);
    mdl_add_scaled3(qpos, qpos, found->normal, found->depth);
    ck_assert_uint_eq(count_at(model, MDL_REFERENCE_POSE, qpos), 0);
  }
  mdl_penetrations_free(list);
}

static double draw(uint64_t *seed) {
  *seed = *seed * 6364136223846793005U + 1442695040888963407U;
  return (double)(*seed >> 11) / (double)(UINT64_C(1) << 52) - 1;
}

// A third of the poses lie on a grid, where faces coincide and the searches meet their ties.
static mdl_world_pose draw_pose(uint64_t *seed, bool on_grid) {
  mdl_world_pose pose = {.quat = {1, round(draw(seed))}};
  for (size_t i = 0; i < 3; i++) {
    pose.pos[i] = on_grid ? round(draw(seed)) / 2 : draw(seed);
    pose.quat[1 + i] = on_grid ? pose.quat[1 + i] : 2 * draw(seed);
  }
  mdl_normalize(pose.quat, 4);
  mdl_quat_to_matrix(pose.mat, pose.quat);
  return pose;
}

static double move_along(mdl_shape shapes[2], double direction[3]) {
  double back[3];
  mdl_normalize(direction, 3);
  mdl_scale3(back, direction, -1);
  return mdl_shape_reach(&shapes[0], direction) + mdl_shape_reach(&shapes[1], back);
}

TEST(no_direction_parts_two_shapes_sooner) {
  enum { SHAPES = 6, TRIALS = 540, DIRECTIONS = 300 };
  const mdl_model *model = test_model(
      "<mujoco>" CUBE "<worldbody><geom size='1'/><geom " CAPSULE "/><geom " CYLINDER "/><geom " BOX
      "/><geom " MESH "/><geom type='ellipsoid' size='.5 1 2'/></worldbody></mujoco>");
  uint64_t seed = 1;
  for (int32_t trial = 0; trial < TRIALS; trial++) {
    const bool on_grid = trial < TRIALS / 3;
    const mdl_world_pose poses[2] = {draw_pose(&seed, on_grid), draw_pose(&seed, on_grid)};
    mdl_shape shapes[2];
    ck_assert(mdl_shape_of_geom(&shapes[0], model, trial % SHAPES, &poses[0]) &&
              mdl_shape_of_geom(&shapes[1], model, trial / SHAPES % SHAPES, &poses[1]));
    mdl_overlap found = mdl_convex_overlap(&shapes[0], &shapes[1], -INFINITY);
    ck_assert_double_eq_tol(move_along(shapes, found.normal), found.depth, 1e-9);
    double least = INFINITY;
    for (int i = 0; i < DIRECTIONS; i++) {
      double direction[3];
      for (size_t k = 0; k < 3; k++) {
        direction[k] = draw(&seed) + (i % 2 ? 30 * found.normal[k] : 0);
      }
      least = fmin(least, move_along(shapes, direction));
    }
    ck_assert_msg(found.depth < least + 1e-4, "trial %d: %g, not %g", trial, least, found.depth);
  }
}

#define LINK(name, geom, inside) \
  "<body name='" name "'><joint/><geom name='" name "' size='1' " geom "/>" inside "</body>"
#define SCENE(bodies, rest) "<mujoco><worldbody>" bodies "</worldbody>" rest "</mujoco>"
#define SIBLINGS LINK("a", "", "") LINK("b", "", "")
#define FAMILY LINK("a", "", LINK("b", "", ""))
#define EXCLUDE "<contact><exclude body1='b' body2='a'/></contact>"
#define PAIR "<contact><pair geom1='b' geom2='a'/></contact>"

static const struct {
  size_t count;
  const char *xml;
} filters[] = {
    {1, SCENE(SIBLINGS, "")},
    {0, SCENE(SIBLINGS, EXCLUDE)},
    {1, SCENE(SIBLINGS, PAIR)},
    {1, SCENE(SIBLINGS, PAIR EXCLUDE)},
    {0, SCENE(SIBLINGS, PAIR "<option><flag contact='disable'/></option>")},
    {0, SCENE(LINK("a", "", "") LINK("b", "contype='2' conaffinity='2'", ""), "")},
    {1, SCENE(LINK("a", "", "") LINK("b", "contype='0'", ""), "")},
    {0, SCENE(FAMILY, "")},
    {1, SCENE(FAMILY, PAIR)},
    {1, SCENE(FAMILY, "<option><flag filterparent='disable'/></option>")},
    {0, SCENE(LINK("a", "", "<body><geom size='1'/>" LINK("b", "", "") "</body>"), "")},
    {1, SCENE(LINK("a", "", LINK("b", "", LINK("c", "", ""))), "")},
    {1, SCENE("<body><geom size='1'/>" LINK("a", "", "") "</body>", "")},
    {0, SCENE("<geom size='1'/><body mocap='true'><geom size='1'/></body>", "")},
    {0, SCENE("<geom size='1'/><body sleep='init'><joint/><geom size='1'/></body>",
              "<option><flag sleep='enable'/></option>")},
    {99, SCENE("<replicate count='100' offset='1.5 0 0'>" LINK("a", "", "") "</replicate>", "")},
};

LOOP_TEST(only_geoms_that_can_collide_count, MDL_COUNT_OF(filters)) {
  ck_assert_uint_eq(count_at(test_model(filters[_i].xml), MDL_REFERENCE_POSE, NULL),
                    filters[_i].count);
}

static const char reaching[] = SCENE(
    "<body mocap='true' pos='5 0 0'><geom size='1'/></body>"
    "<body><joint type='slide' axis='1 0 0'/><geom size='1'/></body>",
    "<keyframe><key qpos='4'/><key mpos='1 0 0'/></keyframe>");

TEST(a_pose_is_a_keyframe_or_any_positions) {
  const mdl_model *model = test_model(reaching);
  ck_assert_uint_eq(count_at(model, MDL_REFERENCE_POSE, NULL), 0);
  ck_assert_uint_eq(count_at(model, 0, NULL), 1);
  ck_assert_uint_eq(count_at(model, 1, NULL), 1);
  ck_assert_uint_eq(count_at(model, MDL_REFERENCE_POSE, (double[]){6}), 1);
  ck_assert_uint_eq(count_at(model, 1, (double[]){6}), 0);
}

TEST(a_wrong_request_is_refused) {
  const mdl_model *model = test_model(reaching);
  mdl_diags *diags = mdl_diags_new();
  ck_assert_ptr_null(mdl_model_penetrations(model, 2, NULL, 0, NULL, diags));
  ck_assert_ptr_null(mdl_model_penetrations(model, 0, (double[]){NAN}, 0, NULL, diags));
  ck_assert_ptr_null(mdl_model_penetrations(model, 0, NULL, -1, NULL, diags));
  ck_assert_uint_eq(mdl_diags_count(diags), 3);
  mdl_diags_free(diags);
}
