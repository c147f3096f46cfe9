// The arrays of a flex, against closed forms, and each mistake in one.
#include <math.h>

#include "compile/rig.h"

#define MOVER(name, pos)                                  \
  "<body name='" name "' pos='" pos                       \
  "'><geom size='.1'/><joint type='slide' axis='1 0 0'/>" \
  "<joint type='slide' axis='0 1 0'/><joint type='slide'/></body>"

// Bodies a to e have the ids 1 to 5. The flex is on line 2.
#define SCENE(flex, rest) \
  "<mujoco><worldbody>" MOVER("a", "0 0 0") MOVER("b", "1 0 0") MOVER("c", "0 1 0")                \
  MOVER("d", "0 0 1") MOVER("e", "1 1 0") "<body name='door'><joint/><geom size='1'/></body>"      \
  "</worldbody><deformable>\n<flex name='f' " flex "</flex></deformable>" rest "</mujoco>"
#define FLEX(attributes, children) SCENE(attributes ">" children, "")
#define TRIANGLE "body='a b c' element='0 1 2' "
#define SQUARE "body='a b c e' element='0 1 2  1 3 2' "
#define TETRAHEDRON "dim='3' body='a b c d' element='0 1 2 3' "
#define APART "<contact selfcollide='none'/>"
#define CAGED "body='a a a' vertex='0 0 0  1 0 0  0 1 1' element='0 1 2' dof='trilinear' "
#define CAGE "node='a d c c b b e e' nodecoord='0 0 0 0 0 0 0 0 0 0 0 1 0 0 0 0 0 1 0 0 0 0 0 1' "

// A lattice of cells that measure 1 by 2 by 4.
#define BRICK(dof, children)                                                                     \
  WORLD("<flexcomp name='f' dim='3' count='2 2 2' spacing='1 2 4' dof='" dof "'>" APART children \
        "</flexcomp>")

enum { CELL_DOFS = 24 };

#define ROPE(name, equality) \
  "<flexcomp name='" name "' dim='1' count='3 1 1'><edge equality='" equality "'/></flexcomp>"

TEST(jacobians_that_mujoco_lays_over_each_other_are_warned_of) {
  const char *parted = WORLD(ROPE("a", "true") ROPE("b", "false") "\n" ROPE("c", "true"));
  ASSERT_DIAG(test_warnings(parted), "surprise", "mixes up the forces", 2);
  const char *together = WORLD(ROPE("a", "true") ROPE("c", "true") ROPE("b", "false"));
  ck_assert_ptr_null(strstr(test_render(test_warnings(together)), "mixes up the forces"));
}

TEST(a_line_has_ends_and_pairs) {
  const mdl_model *m = test_model(FLEX("dim='1' body='a b e' element='0 1  2 1'", ""));
  ASSERT_VALUES(m->flex_edge, 0, 1, 1, 2);
  ASSERT_VALUES(m->flex_shell, 0, 2);
  ASSERT_VALUES(m->flex_evpair, 1, 0, 0, 2);
  ASSERT_VALUES(m->flex_vertbodyid, 1, 2, 5);
}

TEST(a_square_has_edges_a_border_and_a_box) {
  const mdl_model *m = test_model(FLEX(SQUARE, ""));
  ASSERT_VALUES(m->flex_edge, 1, 2, 0, 2, 0, 1, 2, 3, 1, 3);
  ASSERT_VALUES(m->flex_elemedge, 0, 1, 2, 3, 0, 4);
  ASSERT_VALUES(m->flex_shell, 0, 1, 2, 0, 1, 3, 3, 2);
  ASSERT_VALUES(m->flex_evpair, 1, 0, 0, 3);
  ASSERT_VALUES(m->flex_edgeflap, -1, -1);
  ASSERT_VALUES(m->flex_size, 0.5, 0.5, 0);
  ASSERT_VALUES(m->flex_vert0, 0, 0, 0.5, 1, 0, 0.5);
  ck_assert(m->nbvhdynamic == 3 && m->flex_bvhadr[0] == m->nbvhstatic);
  ck_assert(m->flex_stiffnessadr[0] == -1 && m->flex_texcoordadr[0] == -1);
}

TEST(tetrahedra_are_turned_but_their_texture_is_not) {
  const mdl_model *m = test_model(FLEX(TETRAHEDRON "texcoord='0 0 0 1 1 0 1 1'", ""));
  ASSERT_VALUES(m->flex_elem, 0, 2, 1, 3);
  ASSERT_VALUES(m->flex_elemtexcoord, 0, 1, 2, 3);
  ASSERT_VALUES(m->flex_shell, 0, 2, 1, 0, 1, 3, 0, 3, 2, 2, 3, 1);
}

TEST(only_active_layers_enter_the_tree) {
  const mdl_model *m =
      test_model(WORLD("<flexcomp name='f' dim='3' count='4 4 4' rigid='true'>"
                       "<contact activelayers='2'/></flexcomp>"));
  int64_t active = 0;
  for (int64_t element = 0; element < m->nflexelem; element++) {
    active += m->flex_elemlayer[element] < 2;
  }
  ck_assert(active > 0 && active < m->nflexelem);
  ck_assert_int_eq(m->flex_bvhnum[0], 2 * active - 1);
}

// The energy that a flex's first element holds when all is scaled so that squared lengths double.
static double swelling_energy(const mdl_model *m, size_t edges) {
  const double *entry = m->flex_stiffness;
  double energy = 0;
  for (size_t row = 0; row < edges; row++) {
    for (size_t column = row; column < edges; column++) {
      const double lengths = m->flexedge_length0[m->flex_elemedge[row]] *
                             m->flexedge_length0[m->flex_elemedge[column]];
      energy += (row == column ? 1 : 2) * *entry++ * lengths * lengths;
    }
  }
  return energy;
}

// With both Lame constants 4, that is 4 d + 4 d^2 for each unit of volume in d dimensions.
TEST(elements_are_as_stiff_as_their_material) {
  const mdl_model *m = test_model(FLEX(TETRAHEDRON, "<elasticity young='10' poisson='.25'/>"));
  ck_assert_double_eq_tol(swelling_energy(m, 6), 48.0 / 6, 1e-12);
  m = test_model(
      FLEX(TRIANGLE, "<elasticity young='10' poisson='.25' thickness='4' elastic2d='stretch'/>"));
  ck_assert_double_eq_tol(swelling_energy(m, 3), 24.0 / 2, 1e-12);
}

TEST(a_flat_flap_bends_by_cotangents) {
  const mdl_model *m =
      test_model(FLEX(SQUARE, "<elasticity young='2' thickness='2' elastic2d='bend'/>"));
  ASSERT_VALUES(m->flex_edgeflap, 0, 3, 1, -1);
  ASSERT_VALUES(m->flex_bending, 4, 4, -4, -4, 4, 4, -4, -4, -4, -4, 4, 4, -4, -4, 4, 4, 0, 0);
}

TEST(a_cell_resists_stretching_but_not_moving) {
  const mdl_model *m = test_model(BRICK("trilinear", "<elasticity young='10' poisson='.25'/>"));
  double stretching = 0;
  for (size_t row = 0; row < CELL_DOFS; row++) {
    double moving = 0;
    for (size_t column = 0; column < CELL_DOFS; column++) {
      const double entry = m->flex_stiffness[row * CELL_DOFS + column];
      moving += entry;
      stretching -= m->flex_node0[row] * entry * m->flex_node0[column];
    }
    ck_assert_double_eq_tol(moving, 0, 1e-12);
  }
  ck_assert_double_eq_tol(stretching, 48 * 8, 1e-10);
  ASSERT_VALUES(m->flex_size, 0.5, 1, 2);
  ASSERT_VALUES(m->flex_vert0, 0, 0, 0, 0, 0, 1);
}

TEST(strain_modes_add_up_to_the_stiffness) {
  const double *modes = test_model(BRICK("trilinear", "<edge equality='strain'/>"))->flex_stiffness;
  const double *matrix =
      test_model(BRICK("trilinear", "<elasticity young='10' poisson='.3'/>"))->flex_stiffness;
  ck_assert_double_eq(modes[0], CELL_DOFS - 6);
  for (size_t i = 0; i < (size_t)CELL_DOFS * CELL_DOFS; i++) {
    double sum = 0;
    for (const double *mode = modes + 1; mode < modes + 1 + (size_t)modes[0] * CELL_DOFS;
         mode += CELL_DOFS) {
      sum += mode[i / CELL_DOFS] * mode[i % CELL_DOFS];
    }
    ck_assert_double_eq_tol(sum, -matrix[i], 1e-10);
  }
}

TEST(a_shell_has_patches_with_a_twist_and_hinges) {
  const mdl_model *m = test_model(
      BRICK("trilinear",
            "<edge equality='strain'/><elasticity young='12' thickness='1' elastic2d='bend'/>"));
  ck_assert(m->flex_interp[0] == -1 && m->neq == 6 && m->nflexstiffness == 864);
  ck_assert_double_eq(m->flex_stiffness[0], 6);
  // A plate of 2 by 4 with a rigidity of 10 / (12 * 0.91).
  const double twist = sqrt(10 / (12 * 0.91) * 0.7 * 4 / 8) / 2;
  ASSERT_VALUES(m->flex_stiffness + 61, twist, 0, 0, -twist, 0, 0, -twist, 0, 0, twist);
  ASSERT_VALUES(m->flex_bending, 12, 0, 2, 0, 0.5, 0.5, 0, 8.0 / 3, 1, -1, 0);
}

TEST(a_lattice_is_stored_along_its_own_axes) {
  const mdl_model *m =
      test_model(WORLD("<body name='b' euler='10 20 30'><flexcomp name='f' dim='3' count='2 2 2' "
                       "spacing='1 2 4' dof='quadratic'>" APART "</flexcomp></body>"));
  ASSERT_VALUES(m->flex_node0, -0.5, -1, -2, -0.5, -1, 0);
  ASSERT_VALUES(m->flex_vertbodyid, -1);
}

TEST(nodes_may_be_offset_in_their_bodies) {
  const mdl_model *m = test_model(FLEX(CAGED CAGE, APART));
  ASSERT_VALUES(m->flex_node0 + 9, 0, 1, 1);
  ck_assert(!m->flex_centered[0] && !m->flex_rigid[0]);
}

static const test_mistake mistakes[] = {
    {FLEX(TRIANGLE "dim='0'", ""), "bad-value", "1, 2 or 3"},
    {FLEX("body='a b c' element='0 1'", ""), "wrong-count", "3 for each element"},
    {FLEX("body='a b c' element='0 1 3'", ""), "bad-value", "names vertex 3"},
    {FLEX("body='a b c' element='0 1 1'", ""), "bad-value", "twice"},
    {FLEX("body='a b' element='0 1 1'", ""), "wrong-count", "at least 3 vertices"},
    {FLEX("body='a b z' element='0 1 2'", ""), "unknown-name", "no body named 'z'"},
    {FLEX(TRIANGLE "material='m'", ""), "unknown-name", "no material named 'm'"},
    {FLEX(TRIANGLE "vertex='0 0'", ""), "wrong-count", "3 for each position"},
    {FLEX(TRIANGLE "vertex='0 0 0 0 0 0'", ""), "wrong-count", "one for all"},
    {FLEX(TRIANGLE "vertex='0 0 0 0 0 0 0 0 inf'", ""), "bad-value", "position 2"},
    {FLEX(TRIANGLE "texcoord='0 0'", ""), "wrong-count", "2 for each"},
    {FLEX(TRIANGLE "texcoord='0 0' elemtexcoord='0 0 1'", ""), "bad-value", "coordinate 1"},
    {FLEX(TRIANGLE "texcoord='0 0' elemtexcoord='0 0 0 0'", ""), "wrong-count", "4 indices"},
    {FLEX(TRIANGLE, "<edge stiffness='1'/>"), "conflict", "dimension 1"},
    {FLEX(TRIANGLE, "<elasticity elastic2d='bend'/>"), "bad-value", "positive 'thickness'"},
    {FLEX(TRIANGLE, "<elasticity young='1' poisson='.5'/>"), "bad-value", "below 0.5"},
    {FLEX(TRIANGLE, "<contact passive='true'/>"), "conflict", "implicit integrator"},
    {FLEX(TETRAHEDRON, "<elasticity elastic2d='both' thickness='1'/>"), "conflict", "dimension 2"},
    {FLEX(TETRAHEDRON, "<contact activelayers='0'/>"), "bad-value", "active layer"},
    {FLEX("body='a b door' element='0 1 2'", "<elasticity elastic2d='bend' thickness='1'/>"),
     "bad-reference", "body 'door' has 1"},
    {FLEX(CAGED CAGE, ""), "conflict", "collide with itself"},
    {FLEX(CAGED CAGE, "<contact selfcollide='none' internal='true'/>"), "conflict", "internal"},
    {FLEX(CAGED CAGE "cellcount='1 0 1'", APART), "bad-value", "cell count"},
    {FLEX(CAGED "node='a'", APART), "wrong-count", "need 8"},
    {FLEX(CAGED "node='a d c c b b e e' nodecoord='0 0 1'", APART), "wrong-count", "for 8 nodes"},
    {FLEX(CAGED "node='a d e c b b e e'", APART), "bad-value", "rectangular grid"},
    {FLEX(TRIANGLE "dof='trilinear' " CAGE, APART), "wrong-count", "needs 'vertex'"},
    {FLEX("body='a a a' vertex='0 0 0 1 0 0 0 1 0' element='0 1 2' node='a'", APART), "conflict",
     "trilinear or quadratic"},
    {SCENE(CAGED CAGE ">" APART, "<equality><flexstrain flex='f' cell='0 0 1'/></equality>"),
     "bad-value", "value 3 of 'cell'"},
    {SCENE("body='a a a' element='0 1 2'>", "<equality><flex flex='f'/></equality>"),
     "bad-reference", "one body"},
};

LOOP_TEST(mistakes_are_located, MDL_COUNT_OF(mistakes)) {
  const mdl_diags *diags = test_errors(mistakes[_i].xml);
  ASSERT_DIAG(diags, mistakes[_i].code, mistakes[_i].text, 2);
  ck_assert_msg(mdl_diags_errors(diags) == 1, "%s", test_render(diags));
}

TEST(loose_and_flattened_flexes_earn_warnings) {
  ASSERT_DIAG(test_warnings(FLEX(TRIANGLE, "")), "surprise", "nothing holds", 2);
  ASSERT_DIAG(
      test_warnings(FLEX("dim='3' body='a b c e' element='0 1 2 3'", "<elasticity young='1'/>")),
      "surprise", "no extent", 2);
}
