// What a flexcomp expands to, and what is refused.
#include <math.h>
#include <string.h>

#include "compile/rig.h"
#include "support/allocator.h"
#include "support/command.h"
#include "support/files.h"

// The flexcomp is on line 2.
#define COMP(attributes, children) \
  WORLD("\n<flexcomp name='f' " attributes ">" children "</flexcomp>")
#define SHEET "count='2 3 1' spacing='1 1 1' "
#define TRIANGLE "type='direct' point='0 0 0  1 0 0  0 1 0' "
#define APART "<contact selfcollide='none'/>"

static const struct {
  const char *xml;
  int dim;
  int vertices;
  int elements;
  int dofs;
} shapes[] = {
    {COMP("dim='1' count='4 1 1'", ""), 1, 4, 3, 12},
    {COMP("type='circle' dim='1' count='5 1 1'", ""), 1, 4, 4, 12},
    {COMP(SHEET "dof='2d'", ""), 2, 6, 4, 12},
    {COMP("type='square' dim='3' count='3 3 1'", ""), 2, 9, 8, 27},
    {COMP("type='disc' count='3 3 1' rigid='true'", ""), 2, 9, 8, 0},
    {COMP("dim='3' count='2 2 3'", ""), 3, 12, 12, 36},
    {COMP("type='box' dim='2' count='3 3 3'", ""), 2, 25, 40, 75},
    {COMP("type='cylinder' dim='3' count='3 3 3'", ""), 3, 27, 48, 81},
    {COMP("type='ellipsoid' dim='3' count='3 3 3' dof='radial'", ""), 3, 27, 48, 26},
    {COMP("dim='3' count='4 4 4' dof='trilinear'", APART), 3, 64, 162, 24},
    {COMP("dim='3' count='2 2 2' dof='quadratic' cellcount='2 1 1'", APART), 3, 8, 6, 135},
};

LOOP_TEST(each_type_and_dof_has_its_counts, MDL_COUNT_OF(shapes)) {
  const mdl_model *m = test_model(shapes[_i].xml);
  ck_assert_int_eq(m->flex_dim[0], shapes[_i].dim);
  ck_assert_int_eq(m->nflexvert, shapes[_i].vertices);
  ck_assert_int_eq(m->nflexelem, shapes[_i].elements);
  ck_assert_int_eq(m->nv, shapes[_i].dofs);
}

TEST(a_sheet_shares_its_mass_among_placed_bodies) {
  const mdl_model *m =
      test_model(COMP(SHEET "mass='3' inertiabox='3' pos='0 0 2' euler='0 0 90'", ""));
  ASSERT_VALUES(m->body_pos + 3, 1, -0.5, 2, 0, -0.5, 2);
  ASSERT_VALUES(m->body_mass, 0, 0.5, 0.5);
  ASSERT_VALUES(m->body_inertia + 3, 3, 3, 3);
  ASSERT_VALUES(m->flex_elem, 0, 3, 4, 0, 4, 1);
  ASSERT_VALUES(m->jnt_axis, 1, 0, 0, 0, 1, 0, 0, 0, 1);
  ck_assert_str_eq(m->names + m->name_bodyadr[6], "f_5");
  ck_assert(m->flex_centered[0]);
}

TEST(round_shapes_lie_on_their_surfaces) {
  const mdl_model *egg = test_model(COMP("type='ellipsoid' count='3 3 3' spacing='1 2 4'", ""));
  for (int64_t body = 1; body < egg->nbody; body++) {
    const double *p = egg->body_pos + 3 * body;
    ck_assert_double_eq_tol(hypot(hypot(p[0], p[1] / 2), p[2] / 4), 1, 1e-12);
  }
  const mdl_model *ring =
      test_model(COMP("type='circle' dim='1' count='7 1 1' spacing='1 1 1'", ""));
  ASSERT_VALUES(ring->body_pos + 3, 1, 0, 0, 0.5, sqrt(3) / 2, 0);
}

TEST(pinned_points_stay_on_the_parent) {
  const mdl_model *m =
      test_model(COMP("count='3 3 1' spacing='1 1 1'",
                      "<pin id='0' grid='2 2'/><pin range='2 3' gridrange='1 2 2 2'/>"));
  ASSERT_VALUES(m->flex_vertbodyid, 0, 1, 0, 0, 2, 0, 3, 4, 0);
  ASSERT_VALUES(m->flex_vert, -1, -1, 0, 0, 0, 0, -1, 1, 0);
}

TEST(pinning_everything_makes_it_rigid) {
  const mdl_model *m = test_model(COMP(SHEET, "<edge equality='true'/><pin range='0 5'/>"));
  ck_assert(m->flex_rigid[0] && m->nbody == 1 && m->neq == 0);
}

TEST(unused_points_go_with_their_pins_and_texture) {
  const mdl_model *m =
      test_model(COMP("type='direct' point='9 9 9  0 0 0  1 0 0  0 1 0' "
                      "element='1 2 3' scale='2 3 1' texcoord='0 1 2 3 4 5 6 7'",
                      "<pin id='2'/>"));
  ASSERT_VALUES(m->flex_elem, 0, 1, 2);
  ASSERT_VALUES(m->flex_vertbodyid, 1, 0, 2);
  ASSERT_VALUES(m->flex_vert, 0, 0, 0, 2, 0, 0);
  ASSERT_VALUES(m->flex_texcoord, 2, 3, 4, 5, 6, 7);
}

TEST(a_material_brings_texture_coordinates) {
  const mdl_model *m = test_model(
      "<mujoco><asset><material name='m'/></asset><worldbody>"
      "<flexcomp name='f' " SHEET "material='m'/></worldbody></mujoco>");
  ASSERT_VALUES(m->flex_texcoord, 0, 0, 0, 0.5, 0, 1, 1, 0);
  ck_assert_int_eq(m->flex_matid[0], 0);
}

TEST(sliders_take_the_class_as_written_and_equalities_take_none) {
  const mdl_model *m = test_model(
      "<mujoco><default><equality active='false' solimp='.5'/><default class='c'>"
      "<joint range='-30 30' pos='1 0 0'/></default></default><worldbody>"
      "<body name='b' childclass='c'><flexcomp name='f' " SHEET
      "><edge equality='vert' solref='.25'/></flexcomp></body></worldbody></mujoco>");
  ASSERT_VALUES(m->jnt_range, -30, 30);
  ASSERT_VALUES(m->jnt_pos, 0, 0, 0);
  ASSERT_VALUES(m->eq_solref, 0.25, 1);
  ASSERT_VALUES(m->eq_solimp, 0.9);
  ck_assert(m->eq_active0[0] && m->eq_type[0] == MDL_EQ_FLEXVERT);
}

TEST(quadratic_nodes_weigh_by_simpsons_rule) {
  const mdl_model *m = test_model(COMP("dim='3' count='2 2 2' dof='quadratic' mass='216'", APART));
  ASSERT_VALUES(m->body_mass + 1, 1, 4, 1, 4, 16, 4);
  ck_assert_str_eq(m->names + m->name_bodyadr[6], "f_0_1_2");
}

TEST(empty_cells_have_no_bodies_or_equalities) {
  const mdl_model *m = test_model(
      COMP("type='direct' dim='3' dof='trilinear' cellcount='5 1 1' element='0 1 2 3  4 5 6 7' "
           "point='0 0 0  .5 0 0  0 1 0  0 0 1  5 0 0  4.5 0 0  5 1 0  5 0 1'",
           APART "<edge equality='strain'/>"));
  ck_assert(m->nbody == 17 && m->neq == 2);
  ASSERT_VALUES(m->eq_data + 11, 4, 0, 0);
  ASSERT_VALUES(m->flex_nodebodyid + 7, 8, 0);
  ASSERT_VALUES(m->flex_node + 24, 2, 0, 0);
  ck_assert(m->flex_stiffness[0] == 18 && m->flex_stiffness[576] == 0);
}

TEST(a_closed_surface_fills_the_cells_inside) {
  const mdl_model *m = test_model(COMP("type='box' count='9 9 9' dof='trilinear' cellcount='3 3 3'",
                                       APART "<edge equality='strain'/>"));
  ck_assert_int_eq(m->neq, 25);  // this box has no lid, so the outside reaches in
  test_scratch_text("box.obj",
                    "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\n"
                    "v 0 1 1\nf 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n");
  m = test_model(COMP("type='mesh' file='box.obj' dof='trilinear' cellcount='3 3 3'",
                      APART "<edge equality='strain'/>"));
  ck_assert_int_eq(m->neq, 27);
}

TEST(a_mesh_gives_lines_triangles_or_tetrahedra) {
  test_scratch_text("a.obj",
                    "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvt 0 0\nvt 1 1\n"
                    "f 1/1 3/2 2/1\nf 2/2 3/1 4/2\n");
  test_scratch_text("line.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3\n");
  ASSERT_VALUES(test_model(COMP("type='mesh' file='line.obj' dim='1'", ""))->flex_elem, 0, 1, 1, 2);
  ASSERT_VALUES(test_model(COMP("type='mesh' file='a.obj'", ""))->flex_elemtexcoord, 0, 1, 0, 1, 0,
                1);
  const mdl_model *solid =
      test_model(COMP("type='mesh' file='a.obj' dim='3' origin='.1 .1 -1'", ""));
  ck_assert(solid->nflexelem == 1 && solid->nflexvert == 4);
  ASSERT_DIAG(test_errors(COMP("type='mesh' file='a.obj' dim='3' origin='9 9 -1'", "")),
              "bad-value", "turned away", 2);
}

TEST(a_plugin_is_shared_by_the_bodies) {
  const char *saved = test_saved(
      "<mujoco><extension><plugin plugin='a.b'/></extension><worldbody><flexcomp name='f' " SHEET
      "><plugin plugin='a.b'/></flexcomp></worldbody></mujoco>");
  ck_assert_ptr_nonnull(strstr(saved, "<instance name=\"flexcomp_f\""));
  ck_assert_ptr_nonnull(strstr(strstr(saved, "name=\"f_5\""), "instance=\"flexcomp_f\""));
}

static const test_mistake mistakes[] = {
    {COMP("dim='4'", ""), "bad-value", "1, 2 or 3"},
    {COMP("count='2 0 1'", ""), "bad-value", "at least 1"},
    {COMP("dim='3' count='2 2 1' dof='radial'", ""), "bad-value", "at least 2"},
    {COMP("count='1 3 1'", ""), "bad-value", "too small"},
    {COMP("count='3 3 3'", ""), "bad-value", "third count"},
    {COMP("type='box' count='3 3 1'", ""), "bad-value", "2 points along"},
    {COMP("type='box' material='m'", ""), "missing", "needs 'texcoord'"},
    {COMP("dim='3' dof='trilinear' cellcount='1 0 1'", ""), "bad-value", "cell count"},
    {COMP(SHEET "radius='1'", ""), "bad-value", "twice the radius"},
    {COMP(SHEET "scale='1 0 1'", ""), "bad-value", "'scale' must be positive"},
    {COMP(SHEET "mass='0'", ""), "bad-value", "'mass' must be positive"},
    {COMP(SHEET "inertiabox='-1'", ""), "bad-value", "'inertiabox' must be positive"},
    {COMP(SHEET "pos='inf 0 0'", ""), "bad-value", "not finite"},
    {COMP(SHEET, "<edge equality='true'/><elasticity young='1'/>"), "conflict", "exclude"},
    {COMP(SHEET, "<pin id='6'/>"), "bad-value", "between 0 and 5"},
    {COMP(SHEET, "<pin grid='1 3'/>"), "bad-value", "between 0 and 2"},
    {COMP(SHEET, "<pin range='1'/>"), "wrong-count", "groups of 2"},
    {COMP(SHEET, "<pin gridrange='0 0 1'/>"), "wrong-count", "groups of 4"},
    {COMP(SHEET "type='square'", "<pin grid='0 0'/>"), "conflict", "need a grid"},
    {COMP("type='direct'", ""), "missing", "'point' and 'element'"},
    {COMP("type='direct' point='0 0' element='0 0 0'", ""), "wrong-count", "3 for each point"},
    {COMP(TRIANGLE "element='0 1'", ""), "wrong-count", "3 for each element"},
    {COMP(TRIANGLE "element='0 1 3'", ""), "bad-value", "names point 3"},
    {COMP("type='gmsh'", ""), "missing", "needs 'file'"},
    {COMP("type='gmsh' file='none.msh'", ""), "missing-file", "none.msh"},
    {COMP("type='mesh' file='a.msh'", ""), "wrong-format", "type=\"gmsh\""},
    {COMP("type='mesh' file='a.obj' dim='3'", ""), "missing", "needs 'origin'"},
    {WORLD("<body>\n<flexcomp name='f' " SHEET "/></body>"), "missing", "has a name"},
    {COMP("dim='3' count='2000 2000 2000'", ""), "limit", "max_"},
    {COMP("dim='3' count='2147483647 2147483647 2147483647' rigid='true'", ""), "limit", "max_"},
    {COMP("dim='3' count='200 200 200'", ""), "limit", "max_elements"},
    {COMP("dim='3' dof='quadratic' cellcount='2000000000 2000000000 2000'", ""), "limit", "max_"},
};

MISTAKES_TEST(mistakes_are_located, mistakes)

TEST(a_file_of_bare_points_is_refused) {
  test_scratch_text("points.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n");
  const mdl_diags *diags = test_errors(COMP("type='mesh' file='points.obj'", ""));
  ASSERT_DIAG(diags, "bad-asset", "'points.obj' has no faces or lines", 2);
}

TEST(a_pin_to_a_body_with_a_space_in_its_name_cannot_be_saved) {
  test_scratch_text("a.xml", WORLD("<body name='flag pole'><flexcomp name='f' " SHEET
                                   "><pin id='0'/></flexcomp></body>"));
  const test_outcome run = test_command("modelc load a.xml -o a.mjb; echo $?; modelc save a.xml");
  ASSERT_STATUS(run, 2);
  ck_assert_str_eq(run.out, "0\n");
  ASSERT_CONTAINS(run.err, "so it cannot name 'flag pole' [unsavable]");
}

TEST(surprises_earn_warnings) {
  const mdl_diags *diags = test_warnings(COMP(SHEET "quat='1 1 0 0' point='0 0 0'", ""));
  ASSERT_DIAG(diags, "surprise", "distorts", 2);
  ASSERT_DIAG(diags, "dropped", "only by the type direct", 2);
}

static const char *const models[] = {"models/flex_pins.xml", "models/flex_files.xml",
                                     "models/flex_interpolated.xml"};

static bool load(const mdl_options *options, void *index) {
  mdl_model *model = mdl_model_load(test_source_path(models[*(int *)index]), options, NULL);
  mdl_model_free(model);
  return model != NULL;
}

LOOP_TEST(each_allocation_may_fail, MDL_COUNT_OF(models)) { test_each_allocation(load, &_i); }
