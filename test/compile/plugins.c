// Plugin instances under the built-in registry.
#include <string.h>

#include "compile/rig.h"

#define DECLARE(plugins) "<extension>" plugins "</extension>"
#define PID "<plugin plugin='mujoco.pid'/>"
#define CABLE "<plugin plugin='mujoco.elasticity.cable'/>"
#define GRID "<plugin plugin='mujoco.sensor.touch_grid'/>"
#define SET(key, value) "<config key='" key "' value='" value "'/>"
#define SERVO(attributes, config) \
  "<actuator><plugin joint='hinge' " attributes ">" config "</plugin></actuator>"
#define OWN_PID(config) RIG(DECLARE(PID) SERVO("plugin='mujoco.pid'", config))
#define TOUCH(attributes, config)                                                            \
  "<sensor><plugin plugin='mujoco.sensor.touch_grid' objtype='site' objname='b' " attributes \
  ">" config "</plugin></sensor>"
#define OWN_GRID(config) RIG(DECLARE(GRID) TOUCH("", config))
#define DONUT(attributes, bodies)                                                      \
  "<mujoco>\n<extension><plugin plugin='acme.sdf.donut'><instance name='i'/></plugin>" \
  "</extension><asset><mesh name='ring' " attributes                                   \
  "><plugin instance='i'/></mesh>"                                                     \
  "</asset><worldbody>" bodies "</worldbody></mujoco>"
#define RING "<geom type='sdf' mesh='ring'><plugin instance='i'/></geom>"
#define SPRUNG(geoms) "<body><joint type='slide' springdamper='1 1'/>" geoms "</body>"

TEST(declared_instances_lead_and_bodies_come_last) {
  const mdl_model *m = test_model(RIG(
      "<worldbody><body>" CABLE
      "</body></worldbody>" TOUCH("", SET("size", "5 3") SET("fov", "45 45") SET("nchannel", "2"))
          SERVO("plugin='mujoco.pid' actdim='1'", SET("ki", "1.50") SET("kp", "4e1"))
              SERVO("instance='shared'", "") DECLARE(
                  GRID CABLE "<plugin plugin='mujoco.pid'><instance name='shared'/></plugin>")));
  ASSERT_VALUES(m->plugin, 0, 0, 7, 1);
  ASSERT_VALUES(m->actuator_plugin, 1, 0);
  ASSERT_VALUES(m->sensor_plugin, 2);
  ASSERT_VALUES(m->body_plugin, -1, -1, -1, -1, 3);
  ASSERT_VALUES(m->sensor_dim, 30);
  ASSERT_VALUES(m->sensor_needstage, MDL_STAGE_ACC);
  ASSERT_VALUES(m->plugin_attradr, 0, 5, 17);
  ck_assert_mem_eq(m->plugin_attr + 5,
                   "4e1\0"
                   "1.50\0\0\0",
                   12);
  ck_assert_str_eq(m->names + m->name_pluginadr[0], "shared");
  ck_assert_str_eq(m->names + m->name_pluginadr[1], "");
}

TEST(repeated_declarations_are_merged_without_reordering_instances) {
  const char *saved = test_saved(
      "<mujoco><extension><plugin plugin='p'/><plugin plugin='q'/><plugin plugin='q'/>"
      "<plugin plugin='p'><instance name='a'/></plugin><plugin plugin='p'><instance name='b'/>"
      "</plugin></extension></mujoco>");
  ck_assert_ptr_nonnull(
      strstr(saved,
             "<extension>\n    <plugin plugin=\"q\"/>\n    <plugin plugin=\"p\">\n"
             "      <instance name=\"a\"/>\n      <instance name=\"b\"/>\n"
             "    </plugin>\n  </extension>"));
}

static void assert_only_saved(const char *xml, const char *kept, const char *refusal) {
  ck_assert_ptr_nonnull(strstr(test_saved(xml), kept));
  mdl_diags *diags = mdl_diags_new();
  ck_assert_ptr_null(mdl_spec_compile(test_spec(xml), diags));
  ASSERT_DIAG(diags, "plugin", refusal, 2);
  ASSERT_DIAG_COUNT(diags, 1);
  mdl_diags_free(diags);
}

TEST(an_unknown_plugin_is_saved_with_its_text_untouched) {
  assert_only_saved(RIG(DECLARE("<plugin plugin='acme.drive'/>")
                            SERVO("plugin='acme.drive'", SET("gain", " 1.50  x"))),
                    "value=\" 1.50  x\"", "'acme.drive' is not in the registry");
}

TEST(a_missing_shape_is_saved_and_the_probe_does_without_it) {
  assert_only_saved(DONUT("", RING SPRUNG("<geom size='1' mass='3'/>") "<body>" RING "</body>"),
                    "stiffness=\"3\"", "plugin 'acme.sdf.donut'");
  assert_only_saved(DONUT("", "<body><freejoint/>" RING "</body>"), "mesh=\"ring\"",
                    "plugin 'acme.sdf.donut'");
}

TEST(what_has_no_effect_earns_a_warning) {
  const mdl_diags *diags = test_warnings(
      "<mujoco><extension><plugin plugin='mujoco.elasticity.cable'><instance name='i'/></plugin>"
      "</extension>\n<worldbody><body><geom size='1'/><plugin plugin='mujoco.elasticity.cable'/>"
      "<plugin instance='i'><config key='bend' value='1'/></plugin></body></worldbody></mujoco>");
  ASSERT_DIAG(diags, "surprise", "instance 'i' has its own", 2);
  ASSERT_DIAG(diags, "surprise", "only the last one counts", 2);
}

TEST(directives_cannot_do_without_the_shape) {
  ASSERT_DIAG(test_errors(DONUT("", SPRUNG("<body>" RING "</body>"))), "plugin",
              "'springdamper' depends on", 2);
  ASSERT_DIAG(test_errors(DONUT("", "<geom type='box' mesh='ring'/>")), "plugin",
              "fitting a primitive", 2);
  ASSERT_DIAG(test_errors(DONUT("scale='2 2 2'", "")), "conflict", "cannot have a 'scale'", 2);
}

TEST(a_misspelt_plugin_gets_the_nearest_name) {
  assert_only_saved(RIG(DECLARE("<plugin plugin='mujoco.pdi'/>")), "mujoco.pdi",
                    "did you mean 'mujoco.pid'?");
}

TEST(a_plugin_that_loses_its_body_gets_a_warning) {
  const mdl_diags *fused = test_warnings("<mujoco><compiler fusestatic='true'/>" DECLARE(
      CABLE) "<worldbody><body>\n" CABLE "</body></worldbody></mujoco>");
  ASSERT_DIAG(fused, "dropped", "fusestatic removes its body", 2);
  const mdl_diags *rigid = test_warnings(
      "<mujoco>" DECLARE(CABLE) "<worldbody><flexcomp name='f' count='2 2 1' rigid='true'>\n" CABLE
                                "</flexcomp></worldbody></mujoco>");
  ASSERT_DIAG(rigid, "dropped", "a rigid flexcomp has no bodies", 2);
}

#define SHARED(name, config) \
  DECLARE("<plugin plugin='" name "'><instance name='i'>" config "</instance></plugin>")

TEST(a_touch_grid_without_a_sensor_is_warned_of) {
  const char *xml = RIG(SHARED("mujoco.sensor.touch_grid", SET("size", "2 2") SET("fov", "9 9")));
  ASSERT_DIAG(test_warnings(xml), "surprise", "no sensor uses", 2);
}

#define PARTED_LINKS                                          \
  "<worldbody><body><plugin instance='i'/><body name='gap'/>" \
  "</body><body><plugin instance='i'/></body></worldbody>"

TEST(the_bodies_of_a_cable_follow_each_other) {
  const char *xml = RIG(SHARED("mujoco.elasticity.cable", "") PARTED_LINKS);
  ASSERT_DIAG(test_errors(xml), "plugin", "but body 'gap' comes before", 2);
}

static const test_mistake mistakes[] = {
    {RIG(SERVO("plugin='mujoco.pid'", "")), "plugin", "is not declared"},
    {RIG(SERVO("", "")), "missing", "'plugin' or of an 'instance'"},
    {RIG(SERVO("instance='i'", "")), "unknown-name", "named 'i'"},
    {RIG(DECLARE(CABLE) SERVO("plugin='mujoco.elasticity.cable'", "")), "plugin",
     "cannot be used by actuator"},
    {RIG(DECLARE("<plugin plugin='mujoco.pid'><instance name='i'/></plugin>")), "plugin",
     "drives none"},
    {RIG(DECLARE(CABLE "<plugin plugin='mujoco.pid'><instance name='i'/></plugin>")
             SERVO("plugin='mujoco.elasticity.cable' instance='i'", "")),
     "conflict", "belongs to plugin 'mujoco.pid'"},
    {OWN_PID(SET("slewmx", "1")), "plugin", "did you mean 'slewmax'"},
    {OWN_PID(SET("kp", "1") SET("kp", "2")), "duplicate-name", "configured twice"},
    {OWN_PID(SET("ki", "1") SET("slewmax", "1")), "plugin", "set actdim=\"2\""},
    {OWN_PID(SET("ki", "1") SET("imax", "-1")), "plugin", "same sign"},
    {OWN_PID(SET("slewmax", "-1")), "plugin", "cannot be negative"},
    {OWN_GRID(SET("fov", "9 9")), "plugin", "'size' must be two"},
    {OWN_GRID(SET("size", "2 2") SET("fov", "9 100")), "plugin", "'fov' must be two"},
    {OWN_GRID(SET("size", "99999 99999") SET("fov", "9 9")), "plugin", "more values than"},
    {OWN_GRID(SET("nchannel", "7")), "plugin", "from 1 to 6"},
    {RIG(DECLARE(GRID) "<sensor><plugin plugin='mujoco.sensor.touch_grid'>" SET("size", "2 2")
             SET("fov", "9 9") "</plugin></sensor>"),
     "plugin", "needs a site"},
    {OWN_GRID(SET("gamma", "2")), "plugin", "from 0 to 1"},
    {RIG(DECLARE(GRID)
             TOUCH("reftype='joint' refname='ball'", SET("size", "2 2") SET("fov", "9 9"))),
     "bad-reference", "a reference must be"},
    {RIG(DECLARE("<plugin plugin='mujoco.elasticity.cable'><instance name='i'>" SET(
         "bend", "stiff") "</instance></plugin>")),
     "plugin", "must be numbers"},
    {OWN_PID(SET("", "1")), "missing", "'key' cannot be empty"},
    {RIG(DECLARE(PID) SERVO("plugin='mujoco.pit'", "")), "plugin", "did you mean 'mujoco.pid'?"},
};

MISTAKES_TEST(mistakes_are_located, mistakes)
