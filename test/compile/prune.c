// What fusestatic and discardvisual take out, and what they keep.
#include "compile/expect.h"
#include "model/names.h"

#define FUSED(bodies, rest) MODEL_WITH("fusestatic='true'", bodies, rest)
#define DISCARDED(bodies, rest) MODEL_WITH("discardvisual='true'", bodies, rest)
#define LINK(contents) "<body><joint/><geom size='1' mass='5'/>" contents "</body>"
#define VISUAL "contype='0' conaffinity='0' "
#define TETRAHEDRON "vertex='0 0 0 1 0 0 0 1 0 0 0 1'"

TEST(fusing_composes_poses_and_sums_masses) {
  const mdl_model *m = test_model(
      FUSED(LINK("<body pos='0 0 1' quat='0 1 0 0'><body pos='0 0 -3'><geom size='1' mass='15'/>"
                 "<site pos='0 1 0'/><body pos='0 0 1'><joint/><geom size='1' "
                 "mass='2'/></body></body></body>"),
            ""));
  ck_assert_int_eq(m->nbody, 3);
  EXPECT_VALUES(m->body_parentid, 0, 0, 1);
  EXPECT_VALUES(m->body_mass, 0, 20, 2);
  EXPECT_VALUES(m->body_ipos + 3, 0, 0, 3);
  EXPECT_VALUES(m->body_inertia + 3, 68, 68, 8);
  EXPECT_VALUES(m->body_pos + 6, 0, 0, 3);
  EXPECT_VALUES(m->body_quat + 8, 0, 1, 0, 0);
  EXPECT_VALUES(m->site_pos, 0, -1, 4);
}

TEST(fused_geoms_follow_those_of_their_host) {
  const mdl_model *m = test_model(
      FUSED("<geom size='2'/>" LINK(
                "<body><geom size='3'/></body>") "<body><geom name='last' size='4'/></body>",
            ""));
  EXPECT_VALUES(m->geom_rbound, 2, 4, 1, 3);
  EXPECT_VALUES(m->geom_bodyid, 0, 0, 1, 1);
  EXPECT_VALUES(m->body_geomadr, 0, 2);
  EXPECT_VALUES(m->body_mass, 0);
  ck_assert_int_eq(mdl_entity_find(m, MDL_ENTITY_GEOM, "last"), 1);
}

TEST(inner_nodes_keep_the_geoms_of_earlier_trees_as_in_mujoco) {
  const mdl_model *m =
      test_model(FUSED("<geom size='1'/><body pos='3 0 0'><geom size='1'/></body>"
                       "<body pos='-3 0 0'><geom size='1'/></body>",
                       ""));
  EXPECT_VALUES(m->bvh_nodeid, 0, 2, 1, 0, 1);
}

TEST(fusing_can_bring_a_free_joint_to_the_top) {
  const mdl_model *m = test_model(
      FUSED("<body pos='1 0 0'><body pos='0 2 0'><freejoint/><geom size='1'/></body></body>", ""));
  EXPECT_VALUES(m->qpos0, 1, 2, 0, 1, 0, 0, 0);
}

TEST(bodies_that_are_needed_are_not_fused) {
  const mdl_model *m = test_model(
      FUSED("<body name='seen'/><body name='felt'><site name='s'/></body><body mocap='true'/>"
            "<body name='idle'/><camera target='seen'/>",
            "<sensor><force site='s'/></sensor>"));
  ck_assert_int_eq(m->nbody, 4);
  ck_assert_int_eq(mdl_entity_find(m, MDL_ENTITY_BODY, "idle"), -1);
}

TEST(a_reference_to_the_last_body_stops_fusing_as_in_mujoco) {
  const mdl_model *m = test_model(
      FUSED("<body name='a'/><body name='b'/><body/><body name='c'/><camera target='c'/>", ""));
  ck_assert_int_eq(m->nbody, 3);
  ck_assert_int_eq(mdl_entity_find(m, MDL_ENTITY_BODY, "b"), 1);
  EXPECT_VALUES(m->cam_targetbodyid, 2);
}

TEST(discarded_geoms_still_give_mass_and_margin) {
  const mdl_model *m =
      test_model(DISCARDED(
          "<body><geom " VISUAL "type='mesh' mesh='seen' mass='2' margin='3' material='gone'/>"
          "<geom type='mesh' mesh='felt' mass='5' material='paint'/></body>",
          "<asset><mesh name='seen' " TETRAHEDRON "/><mesh name='felt' " TETRAHEDRON "/>"
          "<material name='paint' texture='t'/><texture name='t' builtin='flat' width='1' "
          "height='1'/></asset>"));
  ck_assert_int_eq(m->ngeom, 1);
  ck_assert_int_eq(m->nmesh, 1);
  ck_assert_int_eq(m->nmat + m->ntex, 0);
  ck_assert_str_eq(mdl_entity_name(m, MDL_ENTITY_MESH, 0), "felt");
  EXPECT_VALUES(m->geom_dataid, 0);
  EXPECT_VALUES(m->geom_matid, -1);
  EXPECT_VALUES(m->body_mass, 0, 7);
  EXPECT_VALUES(m->body_margin, 0, 3);
}

TEST(geoms_that_something_names_are_not_discarded) {
  const mdl_model *m =
      test_model(DISCARDED("<geom " VISUAL "size='1'/><geom name='a' " VISUAL "size='2'/>"
                           "<geom name='b' " VISUAL "size='3'/><body><geom name='c' " VISUAL
                           "size='4'/></body>",
                           "<contact><pair geom1='a' geom2='c'/></contact>"
                           "<sensor><framepos objtype='geom' objname='b'/></sensor>"));
  ck_assert_int_eq(m->ngeom, 3);
  EXPECT_VALUES(m->geom_rbound, 2, 3, 4);
}

static const complaint mistakes[] = {
    {FUSED("<body name='b'/>", "<sensor><framepos objtype='xbody' objname='b'/></sensor>"),
     "bad-reference", "fusestatic removes body 'b'"},
    {DISCARDED("<light texture='t'/>",
               "<asset><texture name='t' builtin='flat' width='1' height='1'/></asset>"),
     "bad-reference", "discardvisual removes texture 't'"},
    {FUSED("<body><joint/><body><inertial pos='1 0 0' mass='1'/></body></body>", ""), "bad-inertia",
     "leaves a principal moment of 0"},
};

COMPLAINT_TEST(mistakes, test_errors)

static const complaint surprises[] = {
    {FUSED("<body pos='1 0 0'><camera name='c'/></body>", ""), "surprise",
     "camera 'c' is left behind"},
    {FUSED("<body><freejoint align='true'/><geom size='1' pos='1 0 0'/><light/></body>", ""),
     "surprise", "is aligned"},
    {FUSED(LINK("<body gravcomp='1'><geom size='1'/></body>"), ""), "surprise", "gravcomp of 0"},
    {FUSED(LINK("<body><site name='s'/></body>"), "<sensor><torque site='s'/></sensor>"),
     "surprise", "give the body a name"},
    {FUSED(LINK("<site name='a'/>") "<body><site name='b'/></body>",
           "<sensor><gyro site='a'/></sensor>"),
     "surprise", "mistakes site 'b' for it"},
};

COMPLAINT_TEST(surprises, test_warnings)
