// What flexes compile to in MuJoCo 3.13 and later. Numbers that have no closed form here are those
// of the release that the test names.
#include "compile/rig.h"
#include "support/command.h"

#define MODEL(head, bodies) "<mujoco>" head "<worldbody>" bodies "</worldbody></mujoco>"
#define FLEX(attributes, children) "<flexcomp name='f' " attributes ">" children "</flexcomp>"
#define ALONE(attributes, children) MODEL("", FLEX(attributes, children))
#define ELASTIC(more) "<elasticity young='1000' poisson='.25' thickness='.1' " more "/>"
#define BOTH "elastic2d='both' "
#define APART "<contact selfcollide='none'/>"

#define TETRAHEDRON "type='direct' dim='3' point='0 0 0  1 0 0  0 1 0  0 0 1' element='0 1 2 3' "
#define FLAP "type='direct' dim='2' point='0 0 0  1 0 0  0 1 0  1 1 .5' element='0 1 2  1 3 2' "
#define CELL TETRAHEDRON "dof='trilinear' mass='1' "
#define SHEET(side) "count='" side " " side " 1' spacing='.1 .1 .1' dim='2' "
#define LINE "count='5 1 1' spacing='.1 .1 .1' dim='1' "

static const mdl_model *model_in(const char *release, const char *xml) {
  test_release(release);
  return test_model(xml);
}

TEST(a_tetrahedron_gets_the_textbook_constants) {
  const char *xml = ALONE(TETRAHEDRON, ELASTIC(""));
  ck_assert_int_eq(model_in("3.14", xml)->nflexstiffness, 21);
  ck_assert_int_eq(model_in("3.17", xml)->nflexstiffness, 24);
  ASSERT_VALUES(model_in("3.17", xml)->flex_stiffness, 200, -100.0 / 3, 100);
  ASSERT_VALUES(model_in("4.1", xml)->flex_stiffness, 500.0 / 3, -100.0 / 3, 200.0 / 3);
}

TEST(a_folded_sheet_gets_the_rigidity_of_a_plate_and_a_rest_term) {
  const char *xml = ALONE(FLAP, ELASTIC(BOTH));
  const mdl_model *m = model_in("3.17", xml);
  ASSERT_VALUES(m->flex_stiffness, 2.5, -2.5, -2.5);
  ASSERT_VALUES(m->flex_bending, 0.121099772061848);
  ASSERT_VALUES(m->flex_bending + 16, 0);
  m = model_in("4.1", xml);
  ASSERT_VALUES(m->flex_stiffness, 10, -10, -10);
  ASSERT_VALUES(m->flex_bending, 0.215288483665508);
  ASSERT_VALUES(m->flex_bending + 16, -0.106545716807864);
}

TEST(the_bending_factor_couples_coordinates) {
  ck_assert_int_eq(model_in("3.14", ALONE(FLAP, ELASTIC(BOTH)))->nefm0L, 30);
  ck_assert_int_eq(model_in("4.1", ALONE(FLAP, ELASTIC(BOTH)))->nefm0L, 75);
}

TEST(a_cell_is_as_stiff_and_heavy_as_what_fills_it) {
  const char *xml = ALONE(CELL, ELASTIC("") APART);
  ASSERT_VALUES(model_in("3.14", xml)->flex_stiffness, -400.0 / 3, -50, -50);
  const mdl_model *m = model_in("3.17", xml);
  ASSERT_VALUES(m->flex_stiffness, -2000.0 / 9, -200.0 / 3, -200.0 / 3);
  ASSERT_VALUES(m->body_mass + 1, 0.125, 0.125);
  m = model_in("4.1", xml);
  ASSERT_WITHIN(0, 1e-12, m->flex_stiffness, -112.69852222222217, -40.317486666666646);
  ASSERT_VALUES(m->body_mass + 1, 0.389071557818162, 0.157284690625191, 0.157284690625191,
                0.041391257028706);
}

TEST(empty_cells_get_no_vertices_and_no_bodies) {
  const mdl_model *m = model_in("4.1", ALONE(CELL "cellcount='2 2 2'", ELASTIC("")));
  ASSERT_VALUES(m->flex_cellempty, 0, 0, 0, 1, 0, 1, 1, 1);
  ASSERT_VALUES(m->flex_vertcell, 0, 4, 2, 1);
  ck_assert_int_eq(m->nbody, 21);
}

TEST(pins_of_a_lattice_name_nodes) {
  const mdl_model *m = model_in("4.1", ALONE(CELL, "<pin id='7'/>"));
  ASSERT_VALUES(m->flex_nodebodyid, 1, 2, 3, 4, 5, 6, 7, 0);
}

static const struct {
  const char *xml;
  int values;
} yielding[] = {
    {ALONE(TETRAHEDRON, ELASTIC("")), 0},
    {ALONE(TETRAHEDRON, ELASTIC("yield='.1'")), 6},
    {ALONE(TETRAHEDRON "rigid='true'", ELASTIC("yield='.1'")), 0},
    {ALONE(CELL "cellcount='2 1 1'", ELASTIC("yield='.1'")), 2 * 6},
    {ALONE(FLAP, ELASTIC(BOTH "yield='.1'")), 2 * 3 + 5},
    {ALONE(FLAP, ELASTIC(BOTH "yield='.1 0'")), 2 * 3},
    {ALONE(FLAP, ELASTIC(BOTH "yield='0 .1'")), 5},
    {ALONE(FLAP, ELASTIC("elastic2d='bend' yield='.1'")), 5},
};

LOOP_TEST(what_yields_has_a_plastic_state, MDL_COUNT_OF(yielding)) {
  const mdl_model *m = model_in("4.1", yielding[_i].xml);
  ck_assert_int_eq(m->nplastic, yielding[_i].values);
  ck_assert_int_eq(m->flex_plasticadr[0], yielding[_i].values ? 0 : -1);
}

#define PAINTS "<asset><material name='a'/><material name='b'/></asset>"

TEST(each_element_has_a_material) {
  ASSERT_VALUES(model_in("4.1", MODEL(PAINTS, FLEX(FLAP "material='b a'", "")))->flex_matid, 1, 0);
  ASSERT_VALUES(model_in("4.1", MODEL(PAINTS, FLEX(FLAP "material='b'", "")))->flex_matid, 1, 1);
  ASSERT_VALUES(model_in("4.1", ALONE(FLAP, ""))->flex_matid, -1, -1);
  ASSERT_CONTAINS(test_saved(MODEL(PAINTS, FLEX(FLAP "material='b a'", ""))), "material=\"b a\"");
}

TEST(vertices_with_few_neighbours_are_eliminated_first) {
  const char *sheet = ALONE(SHEET("3"), ELASTIC(BOTH));
  ASSERT_VALUES(model_in("4.1", sheet)->efmC_perm, 0, 3, 9, 12, 15, 24, 21, 18, 6);
  ck_assert_int_eq(model_in("3.17", sheet)->nefmCvert, 0);
  ASSERT_VALUES(model_in("3.17", ALONE(LINE, ELASTIC("")))->efmC_perm, 12, 9, 6, 3, 0);
}

TEST(the_default_memory_follows_the_mesh) {
  ck_assert_int_eq(model_in("3.14", ALONE(SHEET("20"), ""))->narena, 128 << 20);
  ck_assert_int_eq(model_in("4.1", ALONE(SHEET("20"), ""))->narena, 42 << 20);
}

TEST(frames_move_and_turn_a_flexcomp) {
  const char *xml = MODEL("", "<frame pos='1 2 3' euler='0 0 90'>" FLEX(FLAP, "") "</frame>");
  ASSERT_VALUES(model_in("3.17", xml)->body_pos + 3, 0, 0, 0, 1, 0, 0);
  ASSERT_VALUES(model_in("4.1", xml)->body_pos + 3, 1, 2, 3, 1, 3, 3);
}

TEST(a_replicated_flex_gives_way_to_its_copies) {
  const char *xml =
      MODEL("", "<replicate count='2'><body name='h'>" FLEX(FLAP, "") "</body></replicate>");
  ASSERT_VALUES(model_in("4.1", xml)->flex_vertbodyid, 2, 3, 4, 5, 7, 8, 9, 10);
  ck_assert_int_eq(model_in("4.1", xml)->nflex, 2);
}

TEST(fusestatic_keeps_a_body_that_a_flex_is_pinned_to) {
  const char *xml = MODEL("<compiler fusestatic='true'/>",
                          "<body name='h'>" FLEX(FLAP, "<pin id='0'/>") "</body>");
  ASSERT_VALUES(model_in("3.17", xml)->flex_vertbodyid, 1, 2, 3, 4);
}

#define MESH(attributes) "<asset><mesh name='m' " attributes "/></asset>"

TEST(a_flexcomp_takes_the_tetrahedra_of_a_builtin_mesh) {
  const mdl_model *m = model_in(
      "4.1", MODEL(MESH("builtin='grid' params='3 2 2  1 1 1'"), FLEX("mesh='m' dim='3'", "")));
  ck_assert_int_eq(m->nflexvert, 12);
  ck_assert_int_eq(m->nflexelem, 12);
  ASSERT_VALUES(m->body_pos + 3, -1, -0.5, -0.5, -1, -0.5, 0.5);
}

#define OPTION(attributes) "<option " attributes "/>"
#define DISCRETE "integrator='discrete' "
#define BAD(head, attributes, children) MODEL(head, "\n" FLEX(attributes, children))
#define HOST(attributes, contents) \
  "<body name='h' " attributes "><geom size='1'/>" contents "</body>"
#define IPC "<option " DISCRETE "><flag ipc='enable'/></option>"
#define PINNED "\n" FLEX(FLAP, "<pin id='0'/>")
static const test_mistake mistakes[] = {
    {BAD(OPTION("integrator='implicit'"), TETRAHEDRON, ELASTIC("")), "conflict", "cannot step"},
    {BAD(OPTION(DISCRETE "solver='PGS'"), TETRAHEDRON, ELASTIC("")), "conflict", "PGS or noslip"},
    {BAD(OPTION(DISCRETE), LINE, "<edge damping='1'/>"), "conflict", "damping of edges"},
    {BAD("", FLAP, "<contact passive='true'/>"), "conflict", "need the discrete"},
    {BAD("", TETRAHEDRON, ELASTIC("yield='-1'")), "bad-value", "cannot be negative"},
    {BAD("", TETRAHEDRON, ELASTIC("yield='1 1'")), "conflict", "is for bending"},
    {BAD("", FLAP, ELASTIC("yield='1 1 1'")), "wrong-count", "1 or 2 numbers"},
    {BAD(PAINTS, FLAP "material='a b a'", ""), "wrong-count", "material"},
    {BAD("<default><joint damping='1'/></default>", FLAP, ""), "conflict", "cannot have damping"},
    {MODEL("", HOST("", "<joint/>\n" FLEX(FLAP, ""))), "bad-tree", "nothing of this flex"},
    {MODEL("", HOST("mocap='true'", "\n" FLEX(TETRAHEDRON, ELASTIC("") "<pin id='0'/>"))),
     "bad-reference", "mocap body"},
    {MODEL(IPC, HOST("", "<joint/>" PINNED)), "conflict", "a joint that turns"},
    {MODEL(IPC, HOST("", "<joint type='slide'/>" PINNED)), "conflict", "free vertices"},
    {MODEL("\n" MESH("builtin='box' params='2 2 2'"), ""), "wrong-count", "3 counts and 3"},
    {MODEL("\n" MESH("builtin='box' params='2 2 2 1 1 1 1'"), ""), "bad-value", "must be 2 or 3"},
    {MODEL("\n" MESH("builtin='disc' params='2 2 2 1 1 1'"), ""), "bad-value", "count 3"},
};

LOOP_TEST(what_mujoco_4_1_refuses_is_reported, MDL_COUNT_OF(mistakes)) {
  test_release("4.1");
  ASSERT_DIAG(test_errors(mistakes[_i].xml), mistakes[_i].code, mistakes[_i].text, 2);
}
