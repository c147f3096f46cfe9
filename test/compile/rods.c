// Rods: their hinges against closed forms, their twist joints, and each mistake in one.
#include "base/linalg.h"
#include "compile/rig.h"

#define IN_WORLD(bodies, rest) "<mujoco><worldbody>" bodies "</worldbody>" rest "</mujoco>"
#define ROD(shape, material, children)                                                            \
  "<flexcomp name='r' dim='1' mass='2' " shape "><elasticity young='1e6' " material "/>" children \
  "</flexcomp>"
#define STRAIGHT "count='5 1 1' spacing='.1 .1 .1' "
#define BOX "section='box' sectionsize='.01 .02' "

// E pi r^4 / 4 over the length of two edges, for a radius of 0.01.
static const double round_hinge = 1e6 * MDL_PI * 1e-8 / 4 / 0.2;

static const char *body_name(const mdl_model *m, int body) {
  return m->names + m->name_bodyadr[body];
}

TEST(an_open_rod_gets_a_twist_joint_for_each_edge) {
  test_release("4.1");
  const mdl_model *m = test_model(
      IN_WORLD(ROD(STRAIGHT "radius='.01'", "poisson='.25'", ""), "<keyframe><key/></keyframe>"));
  ck_assert_int_eq(m->nbody, 10);
  ck_assert_str_eq(body_name(m, 6), "r_twist_0");
  ck_assert_str_eq(body_name(m, 9), "r_twist");
  ASSERT_BITS(m->body_mass + 6, 1e-9);
  ASSERT_VALUES(m->body_inertia + 18, 2.5e-5, 2.5e-5, 2.5e-5);
  ASSERT_VALUES(m->flex_bending, 3, 0, 1, 2, -1, round_hinge, 0, 0, 16, round_hinge / 1.25, 0, 1);
  ck_assert_int_eq(m->nplastic, 27);
  ASSERT_BITS(m->flex_plasticadr, 0);
  ASSERT_BITS(m->flex_stiffnessadr, -1);
  ASSERT_BITS(m->efmC_perm, 6, 12, 9, 3, 0);
}

TEST(clamped_edges_do_not_twist_and_a_box_sets_the_radius) {
  test_release("4.1");
  const mdl_model *m =
      test_model(IN_WORLD(ROD(STRAIGHT, BOX "shear='3e5'", "<pin id='0 1 3 4'/>"), ""));
  ck_assert_int_eq(m->nbody, 4);
  ck_assert_str_eq(body_name(m, 2), "r_twist_1");
  ASSERT_BITS(m->flex_radius, 0.01);
  ASSERT_VALUES(m->flex_bending + 1, 0, 1, 2, -1, 0.4 / 3, 0.4, 0, 3, 0.1098625, -0.01);
  ASSERT_VALUES(m->flex_bending + 28, -1);
}

TEST(twist_bodies_stand_in_the_world_and_take_its_class) {
  test_release("4.1");
  const mdl_model *m =
      test_model(IN_WORLD("<frame pos='0 1 0'><body name='b' childclass='c'>" ROD(
                              "count='3 1 1'", "", "") "</body><body name='next'/></frame>",
                          "<default><joint armature='1'/><default class='c'><joint "
                          "armature='2'/></default></default>"));
  ASSERT_BITS(m->body_parentid, 0, 0, 1, 1, 1, 0, 0, 0);
  ck_assert_str_eq(body_name(m, 7), "next");
  ASSERT_VALUES(m->body_pos + 15, 0, 0, 0);
  ASSERT_BITS(m->dof_armature + 8, 2, 1, 1);
}

TEST(a_rod_is_followed_from_its_first_point_and_may_be_curved) {
  test_release("4.1");
#define BENT "type='direct' point='0 0 0  1 0 0  1 1 0  2 1 0' "
  const mdl_model *m = test_model(IN_WORLD(ROD(BENT "element='3 2  0 1  1 2'", "", ""), ""));
  ASSERT_VALUES(m->flex_bending, 2, 3, 2, 1, -1);
  ASSERT_VALUES(m->flex_bending + 7, 2, 13);
  ASSERT_BITS(test_model(IN_WORLD(ROD(BENT, "", ""), ""))->flex_elem, 0, 1, 1, 2, 2, 3);
}

// Each corner of the square is in two pairs, and the planes of all corners are one.
TEST(a_ring_holds_the_angles_between_its_hinges) {
  test_release("4.1");
  const mdl_model *m =
      test_model(IN_WORLD(ROD("type='circle' radius='.01' " STRAIGHT, "", ""), ""));
  ck_assert_int_eq(m->nplastic, 0);
  ASSERT_VALUES(m->flex_bending, 4, 3, 0, 1, 2, round_hinge / 2, round_hinge / 2, 2, 2, round_hinge,
                0);
}

TEST(the_first_rods_only_bend) {
  test_release("3.17");
  const mdl_model *m = test_model(IN_WORLD(ROD(STRAIGHT, BOX, ""), ""));
  ck_assert_int_eq(m->nbody, 6);
  ASSERT_BITS(m->flex_radius, 0.005);
  ASSERT_VALUES(m->flex_bending, 3, 0, 1, 2, 0.4 / 3, 1, 2, 3);
  ASSERT_DIAG(test_errors(IN_WORLD(ROD(BENT "element='0 1 1 2'", "", ""), "")), "release",
              "straight at rest", 1);
  test_release("3.14");
  ck_assert_int_eq(test_model(IN_WORLD(ROD(STRAIGHT, "", ""), ""))->nflexbending, 0);
}

#define WEIGHT "<inertial pos='0 0 0' mass='1' diaginertia='1 1 1'/>"
#define BEAD(name, x) "<body name='" name "' pos='" x " 0 0'><joint type='slide'/>" WEIGHT "</body>"
#define TWIST(joint) "<body><joint " joint "/>" WEIGHT "</body>"
#define RAW(twists, before, bodies, material)                                       \
  IN_WORLD(BEAD("a", "0") BEAD("b", "1") BEAD("c", "2") twists "",                  \
           "<deformable>" before "<flex name='r' dim='1' element='0 1 1 2' " bodies \
           "><elasticity young='1' " material "/></flex></deformable>")
#define ABC "body='a b c'"

TEST(a_joint_that_moves_a_geom_is_no_twist_joint) {
  test_release("4.1");
  const mdl_model *m =
      test_model(RAW("<body><joint name='r_twist'/><geom size='1'/></body>", "", ABC, ""));
  ck_assert_int_eq(m->nplastic, 0);
  ASSERT_VALUES(m->flex_bending + 8, -1);
}

#define BAD(shape, material, children) IN_WORLD("\n" ROD(shape, material, children), "")
static const test_mistake mistakes[] = {
    {BAD(STRAIGHT "radius='0'", "", ""), "bad-value", "positive 'radius'"},
    {BAD(STRAIGHT, "section='box'", ""), "bad-value", "two positive values"},
    {BAD(STRAIGHT "radius='.02'", BOX, ""), "conflict", "lesser value of 'sectionsize', 0.01"},
    {BAD(STRAIGHT "dof='2d'", BOX, ""), "conflict", "must twist"},
    {BAD(STRAIGHT "type='circle'", BOX, ""), "conflict", "one open line"},
    {BAD(STRAIGHT, "shear='-1'", ""), "bad-value", "shear"},
    {BAD(STRAIGHT, "yield='.1'", ""), "conflict", "cannot yield"},
    {BAD("type='direct' point='0 0 0  1 0 0  .5 0 0'", "", ""), "bad-value", "at vertex 1"},
    {BAD(STRAIGHT, "", "<edge equality='true' stiffness='1'/>"), "conflict",
     "'stiffness' of edges"},
    {RAW("", "\n", ABC, BOX), "missing", "named 'r_twist_0'"},
    {RAW(TWIST("name='r_twist_0'"), "\n", ABC, ""), "missing", "named 'r_twist'"},
    {RAW("\n" TWIST("name='r_twist_0' type='slide'"), "", ABC, ""), "bad-value", "must be a hinge"},
    {RAW(TWIST("name='r_twist'") "\n" TWIST("name='r_twist_0'"), "", ABC, ""), "bad-tree",
     "last joint before 'r_twist'"},
    {RAW("\n" TWIST("name='r_twist_0'"), "", "body='a a c' vertex='0 0 0 1 0 0 0 0 0'", ""),
     "conflict", "one body holds both"},
};

LOOP_TEST(each_mistake_in_a_rod_is_reported, MDL_COUNT_OF(mistakes)) {
  test_release("4.1");
  const mdl_diags *diags = test_errors(mistakes[_i].xml);
  ASSERT_DIAG(diags, mistakes[_i].code, mistakes[_i].text, 2);
  ASSERT_DIAG_COUNT(diags, 1);
}
