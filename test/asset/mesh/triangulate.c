// Cutting the concave polygons of OBJ files into triangles.
#include "base/buffer.h"
#include "support/files.h"
#include "support/mjcf.h"

enum { CORNERS = 6 };

// An L of area 3 and outline 8, all of which can be seen from the origin.
static const double outline[CORNERS][2] = {{-0.5, -0.5}, {1.5, -0.5}, {1.5, 0.5},
                                           {0.5, 0.5},   {0.5, 1.5},  {-0.5, 1.5}};

// A shell weighs its area, to which triangles that overlap or stick out would add.
static const char shell[] =
    "<mujoco><asset><mesh file='prism.obj' inertia='shell'/></asset><worldbody><body>"
    "<geom type='mesh' mesh='prism' density='1'/></body></worldbody></mujoco>";

// A prism of height 1 over the outline, whose faces start at corner `first`.
static void write_prism(int first, double shift_x, double shift_y) {
  test_env *env = test_env_new(NULL);
  mdl_buffer text = {.heap = &env->heap};
  for (int i = 0; i < 2 * CORNERS; i++) {
    const double *corner = outline[(first + i) % CORNERS];
    mdl_buffer_format(&text, "v %g %g %d\n", corner[0] + shift_x, corner[1] + shift_y, i / CORNERS);
  }
  mdl_buffer_string(&text, "f 6 5 4 3 2 1\nf 7 8 9 10 11 12\n");
  for (int i = 1; i <= CORNERS; i++) {
    const int next = i % CORNERS + 1;
    mdl_buffer_format(&text, "f %d %d %d %d\n", i, next, next + CORNERS, i + CORNERS);
  }
  test_scratch_write("prism.obj", text.data, text.size);
  mdl_buffer_free(&text);
  test_env_free(env);
}

LOOP_TEST(triangles_cover_a_concave_face_once, CORNERS) {
  write_prism(_i, 0, 0);
  const mdl_model *m = test_model(shell);
  ck_assert_int_eq(m->mesh_facenum[0], 2 * (CORNERS - 2) + 2 * CORNERS);
  ck_assert_double_eq_tol(m->body_mass[1], 2 * 3 + 8, 1e-5);
}

TEST(the_triangles_that_mujoco_loses_far_from_the_origin_are_counted) {
  write_prism(0, -5, 2);
  ASSERT_DIAG(test_warnings(shell), "dropped", "leaves 3 triangles out", 1);
  ck_assert_int_eq(test_model(shell)->mesh_facenum[0], 2 * (CORNERS - 2) + 2 * CORNERS - 3);
}
