// fusestatic and discardvisual from MuJoCo 3.16 on.
#include "support/mjcf.h"
#include "support/values.h"

#define MODEL(settings, bodies, rest) \
  "<mujoco><compiler " settings "/><worldbody>" bodies "</worldbody>" rest "</mujoco>"
#define FUSED(bodies, rest) MODEL("fusestatic='true'", bodies, rest)
#define BALL "<geom size='1' mass='1'/>"
#define LINK(attributes, contents)                                                 \
  "<body><joint/>" BALL "<body name='b' pos='2 0 0' " attributes ">" BALL contents \
  "</body></"                                                                      \
  "body>"
#define VISUAL "contype='0' conaffinity='0'"

TEST(a_fused_body_takes_its_mass_and_camera_along) {
  test_release("4.1");
  const mdl_model *m = test_model(FUSED(LINK("", "<camera pos='0 1 0'/>"), ""));
  ck_assert_int_eq(m->nbody, 2);
  ASSERT_VALUES(m->body_mass + 1, 2);
  ASSERT_VALUES(m->body_ipos + 3, 1, 0, 0);
  ASSERT_VALUES(m->cam_pos, 2, 1, 0);
}

TEST(a_stated_inertia_is_added_to_an_inferred_one) {
  test_release("4.1");
  const mdl_model *m =
      test_model(FUSED(LINK("", "<inertial pos='0 0 0' mass='3' diaginertia='1 1 1'/>"), ""));
  ASSERT_VALUES(m->body_mass + 1, 4);
  ASSERT_VALUES(m->body_ipos + 3, 1.5, 0, 0);
}

TEST(a_body_stays_if_fusing_would_change_the_model) {
  static const char *const models[] = {
      FUSED(LINK("fuse='false'", ""), ""),
      FUSED(LINK("gravcomp='1'", ""), ""),
      FUSED(LINK("", ""), "<option density='1'/>"),
      FUSED(LINK("", ""), "<sensor><framepos objtype='xbody' objname='b'/></sensor>"),
      FUSED(LINK("", "<site name='s'/>"), "<sensor><force site='s'/></sensor>"),
  };
  test_release("4.1");
  for (size_t i = 0; i < sizeof models / sizeof *models; i++) {
    ck_assert_int_eq(test_model(models[i])->nbody, 3);
  }
}

TEST(discarding_keeps_what_is_not_only_seen) {
  test_release("4.1");
  const mdl_model *m =
      test_model(MODEL(
          "discardvisual='true'",
          "<site type='mesh' mesh='m'/><geom size='1' fluidshape='ellipsoid' " VISUAL "/>"
          "<geom type='mesh' mesh='absent' margin='1' user='1' " VISUAL "/>",
          "<asset><mesh file='absent.stl'/><mesh name='m' builtin='sphere' params='0'/></asset>"));
  ck_assert(m->ngeom == 1 && m->nmesh == 1 && m->nuser_geom == 0);
  ASSERT_VALUES(m->body_margin, 0);
}

TEST(earlier_releases_discard_the_mesh_of_a_site) {
  test_release("3.14");
  ASSERT_DIAG(test_errors(MODEL("discardvisual='true'", "<site type='mesh' mesh='m'/>",
                                "<asset><mesh name='m' builtin='sphere' params='0'/></asset>")),
              "bad-reference", "discardvisual removes", 1);
}

TEST(discarding_may_not_change_an_inertia) {
  test_release("4.1");
  ASSERT_DIAG(test_errors(MODEL("discardvisual='true' inertiafromgeom='true'",
                                "<body><geom size='1' " VISUAL "/></body>", "")),
              "conflict", "would take the mass", 1);
}
