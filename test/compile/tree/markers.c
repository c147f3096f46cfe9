// Sites, cameras and lights.
#include "compile/expect.h"

TEST(a_site_keeps_the_sizes_that_its_type_does_not_use) {
  const mdl_model *m = test_model(WORLD("<body><site size='2' quat='0 0 0 3' group='4'/></body>"));
  EXPECT_VALUES(m->site_size, 2, 0.005, 0.005);
  EXPECT_VALUES(m->site_quat, 0, 0, 0, 1);
  EXPECT_VALUES(m->site_bodyid, 1);
  EXPECT_VALUES(m->site_matid, -1);
}

TEST(a_sensor_size_gives_intrinsics_and_the_field_of_view) {
  const mdl_model *m = test_model(
      WORLD("<camera resolution='400 200' sensorsize='4 2' focal='3 9' focalpixel='0 100'"
            " principalpixel='50 -25'/><camera fovy='30'/>"));
  EXPECT_VALUES(m->cam_intrinsic, 3, 1, 0.5, -0.25, 0.01, 0.01, 0, 0);
  ck_assert_double_eq_tol(m->cam_fovy[0], 90, 1e-5);
  ck_assert(m->cam_fovy[1] == 30);
}

TEST(a_light_finds_its_target_and_texture) {
  const mdl_model *m = test_model(MODEL_WITH(
      "", "<light dir='3 0 -4' mode='targetbody' target='b'/><light texture='t'/><body name='b'/>",
      "<asset><texture name='t' builtin='flat' width='1' height='1'/></asset>"));
  EXPECT_VALUES(m->light_dir, 0.6, 0, -0.8);
  EXPECT_VALUES(m->light_targetbodyid, 1, -1);
  EXPECT_VALUES(m->light_texid, -1, 0);
}

static const complaint mistakes[] = {
    {WORLD("<site type='plane'/>"), "bad-value", "a site must be"},
    {WORLD("<site type='cylinder' size='1 0'/>"), "bad-value", "half length of a cylinder"},
    {WORLD("<camera fovy='180'/>"), "bad-value", "below 180"},
    {WORLD("<camera principal='0 1'/>"), "missing", "'principal' needs a positive 'sensorsize'"},
    {WORLD("<camera sensorsize='1 1' resolution='0 1'/>"), "bad-value", "positive resolution"},
    {WORLD("<camera target='b'/>"), "unknown-name", "no body named 'b'"},
    {WORLD("<light dir='0 0 0'/>"), "bad-value", "'dir' is too short"},
    {WORLD("<light softness='2'/>"), "bad-value", "from 0 to 1"},
};

COMPLAINT_TEST(mistakes, test_errors)

static const complaint surprises[] = {
    {WORLD("<camera mode='targetbody'/>"), "surprise", "without a 'target'"},
};

COMPLAINT_TEST(surprises, test_warnings)
