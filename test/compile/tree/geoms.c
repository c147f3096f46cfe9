// The shapes, bounds and masses of single geoms.
#include <stdio.h>
#include <zlib.h>

#include "compile/expect.h"

#define ONE_GEOM(attributes) WORLD("<body><geom density='1' " attributes "/></body>")
#define SHELL(attributes) ONE_GEOM("shellinertia='true' " attributes)

static const struct {
  const char *xml;
  double mass;
  double moments[3];  // per unit of mass
} primitives[] = {
    {ONE_GEOM("size='3'"), 36 * MDL_PI, {3.6, 3.6, 3.6}},
    {ONE_GEOM("type='box' size='1 2 3'"), 48, {13 / 3.0, 10 / 3.0, 5 / 3.0}},
    {ONE_GEOM("type='ellipsoid' size='1 2 3'"), 8 * MDL_PI, {2.6, 2, 1}},
    {ONE_GEOM("type='cylinder' size='2 3'"), 24 * MDL_PI, {4, 4, 2}},
    {ONE_GEOM("type='capsule' size='3 2'"), 72 * MDL_PI, {941 / 120.0, 941 / 120.0, 4.05}},
    {SHELL("size='3'"), 36 * MDL_PI, {6, 6, 6}},
    {SHELL("type='box' size='3 3 3'"), 216, {10, 10, 10}},
    {SHELL("type='cylinder' size='2 1'"), 16 * MDL_PI, {13 / 6.0, 13 / 6.0, 3}},
    {SHELL("type='capsule' size='3 3'"), 72 * MDL_PI, {15.75, 15.75, 7.5}},
};

LOOP_TEST(primitives_have_their_mass_and_moments, MDL_COUNT_OF(primitives)) {
  const mdl_model *m = test_model(primitives[_i].xml);
  const double mass = primitives[_i].mass;
  const double *moments = primitives[_i].moments;
  EXPECT_VALUES(m->body_mass, 0, mass);
  EXPECT_VALUES(m->body_inertia + 3, mass * moments[0], mass * moments[1], mass * moments[2]);
}

TEST(an_ellipsoid_shell_is_approximated_as_in_mujoco) {
  const mdl_model *m = test_model(SHELL("type='ellipsoid' size='1 2 3'"));
  EXPECT_VALUES(m->body_mass, 0, 48.9719333337173);
  EXPECT_VALUES(m->body_inertia + 3, 180.75103342533112, 140.68307422101498, 81.02634166926146);
}

TEST(bounds_follow_the_type) {
  const mdl_model *m = test_model(
      "<mujoco><asset><hfield name='h' nrow='2' ncol='2' size='2 3 6 1'/></asset><worldbody>"
      "<geom type='capsule' size='1 2'/><geom type='cylinder' size='3 4'/>"
      "<geom type='box' size='1 2 2'/><geom type='ellipsoid' size='1 4 2'/>"
      "<geom type='hfield' hfield='h'/><geom type='plane' size='0 0 1'/></worldbody></mujoco>");
  EXPECT_VALUES(m->geom_rbound, 3, 5, 3, 4, 7, 0);
  EXPECT_VALUES(m->geom_dataid, -1, -1, -1, -1, 0, -1);
  EXPECT_VALUES(m->geom_aabb, 0, 0, 0, 1, 1, 3, 0, 0, 0, 3, 3, 4);
  EXPECT_VALUES(m->geom_aabb + 24, 0, 0, 2.5, 2, 3, 3.5, 0, 0, -5e9, 1e10, 1e10, 5e9);
  EXPECT_VALUES(m->geom_size + 12, 2, 3, 2);
}

TEST(a_mesh_geom_takes_the_frame_mass_and_material_of_its_mesh) {
  const mdl_model *m = test_model(
      "<mujoco><asset><material name='a'/><material name='b'/><mesh name='m' material='b'"
      " vertex='0 0 0 2 0 0 0 4 0 2 4 0 0 0 6 2 0 6 0 4 6 2 4 6'/></asset><worldbody><body>"
      "<geom type='mesh' mesh='m' pos='1 0 0' density='1' surfacevel='0 0 0 0 0 1'/></body>"
      "<body><geom type='mesh' mesh='m' material='a'/></body></worldbody></mujoco>");
  EXPECT_VALUES(m->geom_pos, 2, 2, 3);
  EXPECT_VALUES(m->geom_size, 1, 2, 3);
  EXPECT_VALUES(m->geom_surfacevel, -2, 1, 0, 0, 0, 1);
  EXPECT_VALUES(m->geom_matid, 1, 0);
  EXPECT_VALUES(m->body_inertia + 3, 208, 160, 80);
}

TEST(fluid_coefficients_are_mujocos) {
  const mdl_model *m = test_model(
      WORLD("<geom type='ellipsoid' size='1 2 3' fluidshape='ellipsoid'/><geom size='1'/>"));
  EXPECT_VALUES(m->geom_fluid, 1, 0.5, 0.25, 1.5, 1, 1, 34.21892335102306, 9.16196968609334,
                4.656001295402553, 3.9141901451870416, 35.59983762595037, 9.632561918504692);
  ck_assert(mdl_all_zero(m->geom_fluid + 12, 12));
}

TEST(a_body_sums_up_its_geoms_for_collision) {
  const mdl_model *m = test_model(WORLD(
      "<body/><body><geom size='1' contype='0' conaffinity='0' margin='0.5' gap='0.25'/>"
      "<geom size='1' pos='3 0 0' contype='2'/><geom size='1' pos='-3 0 0' contype='4'/></body>"));
  EXPECT_VALUES(m->body_geomadr, -1, -1, 0);
  EXPECT_VALUES(m->body_contype, 0, 0, 6);
  EXPECT_VALUES(m->body_margin, 0, 0, 0.75);
  EXPECT_VALUES(m->body_bvhadr, -1, -1, 0);
  ck_assert_int_eq(m->nbvh, 3);
  ck_assert_int_eq(m->bvh_nodeid[1] * m->bvh_nodeid[2], 2);
}

// The checksum is that of MuJoCo 3.12.0's tree.
TEST(a_turned_grid_keeps_its_tree_though_rounding_breaks_ties) {
  char xml[20000] = "<mujoco><worldbody><frame euler='0 0 45'>";
  for (int i = 0; i < 300; i++) {
    const size_t used = strlen(xml);
    (void)snprintf(xml + used, sizeof xml - used,
                   "<geom type='box' size='.04 .04 .04' pos='%de-1 %de-1 0'/>%s",
                   50 + 33 * (i / 15), 33 * (i % 15),
                   i == 299 ? "</frame></worldbody></mujoco>" : "");
  }
  const mdl_model *m = test_model(xml);
  ck_assert_int_eq(m->nbvh, 599);
  ck_assert_uint_eq(crc32(0, (const Bytef *)m->bvh_nodeid, 599 * sizeof *m->bvh_nodeid),
                    0xd75351a5);
}

TEST(a_plane_may_ride_on_a_mocap_body) {
  const mdl_model *m = test_model(
      WORLD("<body/><body mocap='true'><body><geom type='plane' size='1 1 1'/></body></body>"));
  EXPECT_VALUES(m->body_mocapid, -1, -1, 0, -1);
  ck_assert_int_eq(m->nmocap, 1);
}

static const complaint mistakes[] = {
    {ONE_GEOM(""), "bad-value", "radius of a sphere"},
    {ONE_GEOM("type='capsule' size='1'"), "bad-value", "half length of a capsule"},
    {ONE_GEOM("type='box' size='1 1 -1'"), "bad-value", "z half size"},
    {ONE_GEOM("type='plane' size='1 1'"), "bad-value", "grid spacing"},
    {ONE_GEOM("size='1' condim='2'"), "bad-value", "1, 3, 4 or 6"},
    {ONE_GEOM("size='1' mass='-1'"), "bad-inertia", "mass cannot be negative"},
    {WORLD("<body><geom size='1' density='-1'/></body>"), "bad-inertia", "density"},
    {ONE_GEOM("type='mesh'"), "missing", "'mesh'"},
    {ONE_GEOM("type='hfield'"), "missing", "'hfield'"},
    {ONE_GEOM("type='mesh' mesh='m'"), "unknown-name", "no mesh named 'm'"},
    {ONE_GEOM("size='1' material='m'"), "unknown-name", "no material named 'm'"},
    {ONE_GEOM("size='1' hfield='h'"), "conflict", "type=\"hfield\""},
    {MODEL_WITH("", "<geom type='mesh' mesh='m' shellinertia='true'/>",
                "<asset><mesh name='m' vertex='0 0 0 1 0 0 0 1 0 0 0 1'/></asset>"),
     "conflict", "inertia=\"shell\""},
    {WORLD("<body><joint/><geom size='1'/><body><geom type='plane' size='1 1 1'/></body></body>"),
     "bad-tree", "a plane cannot"},
};

COMPLAINT_TEST(mistakes, test_errors)

static const complaint surprises[] = {
    {ONE_GEOM("size='1e-6' mass='1'"), "surprise", "this mass is ignored"},
};

COMPLAINT_TEST(surprises, test_warnings)
