// The constants of flexes, on a model whose arrays are filled in directly.
#include <string.h>

#include "derive/arrays.h"
#include "derive/derive.h"
#include "derive/expect.h"

enum { VERTICES = 4, EDGES = 5, BENDING_WIDTH = 17, DIAGONAL_EDGE = 2 };

static void add_point_mass(mdl_model *m, int body) {
  m->body_jntadr[body] = 3 * (body - 1);
  m->body_jntnum[body] = 3;
  m->body_mass[body] = 2;
  for (int axis = 0; axis < 3; axis++) {
    const int joint = m->body_jntadr[body] + axis;
    m->jnt_type[joint] = MDL_JOINT_SLIDE;
    m->jnt_bodyid[joint] = body;
    m->jnt_qposadr[joint] = joint;
    m->jnt_dofadr[joint] = joint;
    MDL_AT(m->jnt_axis, 3, joint)[axis] = 1;
  }
}

// A unit square of two triangles. Vertex 0 is on the world, and the others are point masses of 2.
static mdl_model *square(test_env *env) {
  static const int edges[EDGES][2] = {{0, 1}, {0, 2}, {1, 2}, {1, 3}, {2, 3}};
  static const int triangles[] = {0, 1, 2, 1, 3, 2};
  mdl_model *m = mdl_model_new(&env->context);
  m->nbody = m->nflexvert = VERTICES;
  m->njnt = m->nq = m->nv = 9;
  m->nflex = 1;
  m->nflexedge = EDGES;
  m->nflexelemdata = MDL_COUNT_OF(triangles);
  m->nflexbending = (int64_t)EDGES * BENDING_WIDTH;
  ck_assert(mdl_model_allocate(m));
  for (int i = 0; i < VERTICES; i++) {
    MDL_AT(m->body_pos, 3, i)[0] = MDL_AT(m->flex_vert0, 3, i)[0] = i & 1;
    MDL_AT(m->body_pos, 3, i)[1] = MDL_AT(m->flex_vert0, 3, i)[1] = i >> 1;
    MDL_AT(m->body_quat, 4, i)[0] = MDL_AT(m->body_iquat, 4, i)[0] = 1;
    m->body_mocapid[i] = -1;
    m->body_simple[i] = 1;
    m->flex_vertbodyid[i] = i;
    if (i) {
      add_point_mass(m, i);
    }
  }
  m->flex_dim[0] = 2;
  m->flex_vertnum[0] = VERTICES;
  m->flex_edgenum[0] = EDGES;
  m->flex_bendingadr[0] = -1;
  m->flex_size[0] = m->flex_size[1] = m->flex_size[2] = 0.5;
  memcpy(m->flex_edge, edges, sizeof edges);
  memcpy(m->flex_elem, triangles, sizeof triangles);
  memset(m->flex_edgeflap, -1, sizeof edges);
  return m;
}

static test_env *env;

static mdl_model *begin(void) {
  env = test_env_new(NULL);
  return square(env);
}

static bool derive(mdl_model *m) {
  return mdl_derive(&env->context, m, &(mdl_derive_settings){.memory = 1});
}

static void end(mdl_model *m) {
  mdl_model_free(m);
  test_env_free(env);
}

TEST(idle_edges_reserve_room_but_get_no_rows) {
  mdl_model *m = begin();
  ASSERT_OK(env->diags, derive(m));
  ck_assert_int_eq(m->nJfe, 24);
  ck_assert_int_eq(m->nJfv, 33);
  EXPECT_INTS(m->flexedge_J_rownnz, 0, 0, 0, 0, 0);
  EXPECT_REALS(m->flexedge_length0, 1, 1, sqrt(2), 1, 1);
  EXPECT_REALS(m->flexedge_invweight0, 0, 0, 0.5, 0.5, 0.5);
  EXPECT_INTS(m->tree_sleep_policy, MDL_SLEEP_AUTO_NEVER);
  EXPECT_REALS(&m->stat.meansize, (2 * sqrt(2) + 1) / 3);
  end(m);
}

TEST(constrained_edges_get_rows_and_weights) {
  mdl_model *m = begin();
  m->flex_edgeequality[0] = MDL_FLEX_EQUALITY_TRUE;
  m->body_simple[3] = 0;
  ASSERT_OK(env->diags, derive(m));
  EXPECT_INTS(m->flexedge_J_rowadr, 0, 3, 6, 12, 18);
  EXPECT_INTS(m->flexedge_J_colind + 12, 0, 1, 2, 6, 7, 8);
  EXPECT_REALS(m->flexedge_invweight0, 0.5, 0.5, 0.5, 1, 1);
  EXPECT_INTS(m->tree_sleep_policy, MDL_SLEEP_AUTO_ALLOWED);
  end(m);
}

TEST(constrained_vertices_get_a_metric_and_face_up) {
  mdl_model *m = begin();
  m->flex_edgeequality[0] = MDL_FLEX_EQUALITY_VERT;
  m->flex_elem[1] = 2;
  m->flex_elem[2] = 1;
  ASSERT_OK(env->diags, derive(m));
  EXPECT_INTS(m->flex_vertedgeadr, 0, 2, 5, 8);
  EXPECT_INTS(m->flex_vertedge, 0, 1, 0, 2, 3, 1, 2, 4, 3, 4);
  EXPECT_INTS(m->flexvert_J_rowadr, 0, 6, 12, 21, 30, 39, 48, 57);
  EXPECT_REALS(m->flex_vertmetric, 0.5, 0, 0, 0.5, 1, 0.5, 0.5, 0.5);
  EXPECT_REALS(m->flex_vert0 + 9, 1, -1, 0);
  end(m);
}

TEST(constrained_vertices_must_be_level) {
  mdl_model *m = begin();
  m->flex_edgeequality[0] = MDL_FLEX_EQUALITY_VERT;
  m->flex_vert0[11] = 0.1;
  ck_assert(!derive(m));
  ASSERT_DIAG(env->diags, "bad-value", "flat and level", 0);
  end(m);
}

// Give the diagonal edge a stiffness between its two ends, which the time step scales by 3.
static void stiffen(mdl_model *m, double stiffness) {
  double *matrix = MDL_AT(m->flex_bending, BENDING_WIDTH, DIAGONAL_EDGE);
  matrix[0] = matrix[5] = stiffness;
  matrix[1] = matrix[4] = -stiffness;
  MDL_AT(m->flex_edgeflap, 2, DIAGONAL_EDGE)[0] = 0;
  MDL_AT(m->flex_edgeflap, 2, DIAGONAL_EDGE)[1] = 3;
  m->flex_bendingadr[0] = 0;
  m->flex_damping[0] = 2;
  m->opt.timestep = 1;
}

TEST(bending_is_factored_for_each_coordinate) {
  mdl_model *m = begin();
  stiffen(m, 1);
  m->dof_armature[5] = 4;
  ASSERT_OK(env->diags, derive(m));
  ck_assert_int_eq(m->nefm0L, 18);
  EXPECT_INTS(m->efm0_L_rownnz, 1, 1, 1, 2, 2, 2, 3, 3, 3);
  EXPECT_INTS(m->efm0_L_colind, 0, 1, 2, 0, 3, 1, 4, 2, 5, 0, 3, 6);
  EXPECT_REALS(m->efm0_L, sqrt(3.2), sqrt(3.2), 2, -3 / sqrt(5), sqrt(5), -3 / sqrt(5), sqrt(5), -1,
               3, 0, 0, sqrt(2));
  end(m);
}

TEST(bending_must_leave_a_positive_inertia) {
  mdl_model *m = begin();
  stiffen(m, -1);
  ck_assert(!derive(m));
  ASSERT_DIAG(env->diags, "bad-inertia", "bending stiffness", 0);
  end(m);
}

TEST(bending_needs_three_dofs_at_a_vertex) {
  mdl_model *m = begin();
  stiffen(m, 1);
  m->njnt = m->nq = m->nv = 8;
  m->body_jntnum[3] = 2;
  ck_assert(!derive(m));
  ASSERT_DIAG(env->diags, "conflict", "vertex 3 has 2", 0);
  end(m);
}

TEST(interpolated_nodes_reach_to_the_farthest) {
  mdl_model *m = begin();
  m->nflexnode = VERTICES;
  ck_assert(mdl_model_allocate(m));
  m->flex_interp[0] = 1;
  m->flex_nodenum[0] = VERTICES;
  memcpy(m->flex_nodebodyid, m->flex_vertbodyid, VERTICES * sizeof(int));
  ASSERT_OK(env->diags, derive(m));
  ck_assert_int_eq(m->nJfe, 0);
  EXPECT_REALS(&m->stat.meansize, sqrt(2));
  end(m);
}
