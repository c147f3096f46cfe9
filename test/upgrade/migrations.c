// Obsolete MJCF: the error that it gets, and the text that it is upgraded to.
#include "support/allocator.h"
#include "support/command.h"
#include "support/files.h"
#include "support/mjcf.h"

#define MJCF(contents) "<mujoco>" contents "</mujoco>"
#define TWO_GEOMS(first)                     \
  "<worldbody><geom name='a' size='1'" first \
  "/><body><joint/><geom name='b' size='1'/></body></worldbody>"
#define PAIRED "<contact>\n  <pair geom1='a' geom2='b'></pair>\n</contact>"
#define TEXTURE "<texture name='t' type='2d' builtin='flat' width='1' height='1'/>"

// The old text, the version in its error, and the new text.
static const char *const migrations[][3] = {
    {MJCF("<!-- kept -->\r\n<option  apirate='1'\r\n timestep = '1'/>"), "removed in MuJoCo 3.3.7",
     MJCF("<!-- kept -->\r\n<option\r\n timestep = '1'/>")},
    {MJCF("<option mpr_iterations='9' mpr_tolerance='1'/>"), "renamed in MuJoCo 3.2.3",
     MJCF("<option ccd_iterations='9' ccd_tolerance='1'/>")},
    {MJCF("<compiler convexhull='true'angle='radian' exactmeshinertia='false'/>"), "3.2.5",
     MJCF("<compiler angle='radian'/>")},
    {MJCF("\n  <compiler exactmeshinertia='true'/>"), "3.2.5",
     MJCF("\n  <default><mesh inertia=\"exact\"/></default>\n  <compiler/>")},
    {MJCF("<option><flag sensornoise='enable'/></option>"), "3.1.4",
     MJCF("<option><flag/></option>")},
    {MJCF("<option><flag passive='disable'/></option>"), "3.3.6",
     MJCF("<option><flag spring=\"disable\" damper=\"disable\"/></option>")},
    {MJCF("<option collision='all'/>"), "3.0.0", MJCF("<option/>")},
    {MJCF("<option collision='dynamic'/>" TWO_GEOMS("") PAIRED), "3.0.0",
     MJCF("<option/>" TWO_GEOMS("") "<contact>\n</contact>")},
    {MJCF("<option collision='predefined'/>" TWO_GEOMS(" contype='2'") PAIRED), "3.0.0",
     MJCF("<default><geom contype=\"0\" conaffinity=\"0\"/></default><option/>" TWO_GEOMS("")
              PAIRED)},
    {MJCF("<default class='top'/><worldbody><body childclass='top'><site "
          "class='top'/></body></worldbody>"),
     "3.2.0",
     MJCF("<default class='main'/><worldbody><body childclass='main'><site "
          "class='main'/></body></worldbody>")},
    {MJCF("<default><joint actuatorforcerange='-1 1'/></default>"), "3.0.0",
     MJCF("<default><joint actuatorfrcrange='-1 1'/></default>")},
    {WORLD("<camera orthographic='true'/>"), "3.5.0",
     WORLD("<camera projection=\"orthographic\"/>")},
    {MJCF("<extension><required plugin='mujoco.pid'><instance name='i'/></required></extension>"),
     "2.3.3",
     MJCF("<extension><plugin plugin='mujoco.pid'><instance name='i'/></plugin></extension>")},
    {MJCF("<asset>" TEXTURE "<material name='m'><orm texture='t'/></material></asset>"), "3.2.5",
     MJCF("<asset>" TEXTURE
          "<material name='m'><layer texture='t' role=\"orm\"/></material></asset>")},
    {"<?xml version='1.0' encoding='latin1'?><mujoco model='\xe9'><option apirate='1'/></mujoco>",
     "3.3.7", "<?xml version='1.0' encoding='UTF-8'?><mujoco model='\u00e9'><option/></mujoco>"},
    {MJCF("<default class='a'/><default class='b'/><worldbody><site class='b'/></worldbody>"),
     "3.2.0",
     MJCF("<default class='main'/><default class='main'/><worldbody><site "
          "class='main'/></worldbody>")},
};

static mdl_bytes *upgrade(const char *xml, mdl_diags *diags) {
  mdl_bytes *text =
      mdl_upgrade_memory(xml, strlen(xml), test_scratch_path("model.xml"), NULL, diags);
  ASSERT_OK(diags, text);
  return text;
}

LOOP_TEST(only_what_is_obsolete_changes, MDL_COUNT_OF(migrations)) {
  const mdl_diags *errors = test_errors(migrations[_i][0]);
  ASSERT_DIAG(errors, "obsolete", migrations[_i][1], 0);
  ASSERT_DIAG(errors, "obsolete", "'modelc upgrade' does this", 0);
  ck_assert_ptr_null(test_find_diag(errors, "unknown-name", "", 0));
  mdl_diags *diags = mdl_diags_new();
  mdl_bytes *text = upgrade(migrations[_i][0], diags);
  ck_assert_str_eq(text->data, migrations[_i][2]);
  ASSERT_DIAG(diags, "upgraded", "", 0);
  ASSERT_OK(diags, !mdl_diags_errors(diags));
  test_spec(text->data);
  mdl_bytes_free(text);
  mdl_diags_free(diags);
}

static const char *const remains[][2] = {
    {MJCF("<equality><distance geom1='a' geom2='b'/></equality>"), "2.2.2"},
    {WORLD("<composite type='box' count='3 3 3'/>"), "<flexcomp> of type box"},
    {WORLD("<composite type='particle'/>"), "<replicate>"},
    {MJCF("<extension><plugin plugin='mujoco.elasticity.shell'/></extension>"), "elastic2d"},
    {MJCF("<option collision='some'/>"), "never took this value"},
    {MJCF("<option mpr_tolerance='1' ccd_tolerance='2'/>"), "given too"},
    {MJCF("<compiler discardvisual='true'/><option collision='predefined'/>"), "discardvisual"},
    {MJCF("<default class='top'><default class='main'/></default>"), "inner class"},
    {MJCF("<compiler coordinate='global'/><worldbody><frame/></worldbody>"), "macro"},
    {MJCF("<compiler coordinate='global'/><worldbody><site pos='x'/></worldbody>"),
     "other mistakes"},
    {MJCF("<option><flag passive='off'/></option>"), "never took this value"},
    {MJCF("<option><flag passive='disable' spring='enable'/></option>"), "given too"},
    {WORLD("<camera orthographic='yes'/>"), "never took this value"},
    {WORLD("<camera orthographic='true' projection='perspective'/>"), "given too"},
    {MJCF("<option collision='predefined'/><worldbody><flexcomp name='f'/></worldbody>"),
     "its classes do not reach"},
    {MJCF(
         "<compiler coordinate='global'/><default><site type='box' fromto='0 0 0 1 0 0'/></default>"
         "<worldbody><body pos='0 0 1' euler='10 20 30'><site/></body></worldbody>"),
     "move it to the element"},
};

LOOP_TEST(what_cannot_be_migrated_stays_and_is_listed, MDL_COUNT_OF(remains)) {
  ASSERT_DIAG(test_errors(remains[_i][0]), "obsolete", "in MuJoCo", 1);
  mdl_diags *diags = mdl_diags_new();
  mdl_bytes *text = upgrade(remains[_i][0], diags);
  ck_assert_str_eq(text->data, remains[_i][0]);
  ASSERT_DIAG_COUNT(diags, 1);
  ASSERT_DIAG(diags, "obsolete", remains[_i][1], 1);
  mdl_bytes_free(text);
  mdl_diags_free(diags);
}

TEST(included_files_change_only_in_place) {
  static const char model[] =
      MJCF("<compiler coordinate='global'/><option apirate='1'/><include file='parts/leg.xml'/>");
  test_scratch_text("a.xml", model);
  test_scratch_text("parts/leg.xml", WORLD("<body pos='0 0 2'><site pos='0 0 3'/></body>"));
  const test_outcome alone = test_command("modelc upgrade a.xml");
  ASSERT_STATUS(alone, 2);
  ASSERT_CONTAINS(alone.out, "<compiler coordinate='global'/><option/>");
  ASSERT_CONTAINS(alone.err, "'parts/leg.xml'; 'modelc upgrade --write'");
  const test_outcome all = test_command("modelc upgrade -w a.xml && head -qn1 a.xml parts/leg.xml");
  ASSERT_STATUS(all, 0);
  ck_assert_str_eq(all.out, MJCF("<compiler/><option/><include file='parts/leg.xml'/>") "\n" WORLD(
                                "<body pos='0 0 2'><site pos='0 0 1'/></body>") "\n");
  ASSERT_CONTAINS(all.err, "'a.xml' is rewritten");
  ASSERT_CONTAINS(all.err, "'parts/leg.xml' is rewritten");
}

TEST(a_file_that_is_included_twice_is_not_rewritten) {
  static const char part[] = "<mujoco><camera orthographic='true'/></mujoco>";
  const char *path = test_scratch_text("part.xml", part);
  test_scratch_text("pair.xml", MJCF("<include file='part.xml'/><include file='part.xml'/>"));
  test_scratch_text("a.xml", WORLD("<include file='pair.xml'/>"));
  const test_outcome run = test_command("modelc upgrade -w a.xml");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, "must change, but is included twice");
  ck_assert_str_eq(test_read_file(path, NULL), part);
}

TEST(the_command_copies_a_current_model_and_refuses_what_is_no_model) {
  ASSERT_STATUS(
      test_command("modelc upgrade $MODELS/includes.xml >a && cmp a $MODELS/includes.xml"), 0);
  ck_assert_str_eq(test_command("printf '<mujoco/>' | modelc upgrade -").out, "<mujoco/>");
  ASSERT_CONTAINS(test_command("modelc upgrade $MODELS/gripper.urdf").err, "[not-a-model]");
  ASSERT_STATUS(test_command("modelc upgrade -w a -o b"), 2);
}

static bool upgrade_all_kinds(const mdl_options *options, void *path) {
  static const char xml[] = MJCF(
      "<compiler coordinate='global'/><option collision='predefined' mpr_tolerance='1'/>"
      "<default class='top'/><worldbody><body><geom size='1' pos='1 2 3'/></body></worldbody>");
  mdl_diags *diags = mdl_diags_new();
  mdl_bytes *text = mdl_upgrade_memory(xml, strlen(xml), path, options, diags);
  const bool upgraded = text != NULL;
  ASSERT_OK(diags, upgraded || test_find_diag(diags, "no-memory", "", 0));
  for (size_t i = 0; i < mdl_diags_count(diags); i++) {
    const mdl_diag *diag = mdl_diags_get(diags, i);
    ASSERT_OK(diags, diag->severity != MDL_ERROR || strcmp(diag->code, "no-memory") == 0);
  }
  mdl_bytes_free(text);
  mdl_diags_free(diags);
  return upgraded;
}

TEST(every_refused_allocation_fails_the_upgrade_and_blames_no_element) {
  test_each_allocation(upgrade_all_kinds, (void *)test_scratch_path("model.xml"));
}
