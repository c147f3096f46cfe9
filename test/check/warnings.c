// Each warning of mdl_check, and the nearest case that must stay quiet.
#include <stdio.h>

#include "support/allocator.h"
#include "support/files.h"
#include "support/mjcf.h"

#define MODEL(before, body, after) \
  "<mujoco>" before "<worldbody><body name='b'>" body "</body></worldbody>" after "</mujoco>"
#define BALL "<geom size='.1'/>"
#define RADIAN "<compiler angle='radian'/>"
#define HINGE BALL "<joint name='j' range='-90 90'/>"
#define INERTIAL(pos, moment) \
  BALL "<joint/><inertial pos='" pos "' mass='1' diaginertia='" moment " " moment " " moment "'/>"
#define MESH(more) "<asset><mesh name='m' vertex='0 0 0 50 0 0 0 50 0 0 0 50' " more "/></asset>"
#define SERVO(range) "<actuator><position name='a' joint='j' ctrlrange='" range "'/></actuator>"
#define KEY(values) "<keyframe><key name='k' " values "/></keyframe>"

static const struct {
  const char *code;
  const char *text;
  const char *xml;
} suspects[] = {
    {"angle-unit", "write 89.9544 for 1.57", MODEL("", BALL "<joint range='0 1.57'/>", "")},
    {"angle-unit", "comes from this class",
     MODEL("<default><joint range='-1 1'/></default>", BALL "<joint/>", "")},
    {"angle-unit", "write 1.5708 for 90", MODEL(RADIAN, HINGE, "")},
    {"angle-unit", "'euler' looks like radians", MODEL("", "<site euler='0 1.57 0'/>", "")},
    {"angle-unit", "'axisangle' looks like degrees",
     MODEL(RADIAN, "<site axisangle='0 0 1 45'/>", "")},
    {"angle-unit", "'ctrlrange' looks like degrees", MODEL("", HINGE, SERVO("-90 90"))},
    {"inertia-mismatch", "its mass 1.22474 m from the centre, but its geoms reach 0.1 m",
     MODEL("", INERTIAL("0 0 0", "1"), "")},
    {"inertia-mismatch", "its mass 0.00122474 m", MODEL("", INERTIAL("0 0 0", "1e-6"), "")},
    {"inertia-mismatch", "lies 29.9 m outside", MODEL("", INERTIAL("0 0 30", ".004"), "")},
    {"mesh-scale", "0.001 0.001 0.001",
     MODEL(MESH(""), "<joint/><geom type='mesh' mesh='m'/>", "")},
    {"unused-asset", "mesh 'm'", MODEL(MESH(""), BALL, "")},
    {"unused-asset", "material 'x'", MODEL("<asset><material name='x'/></asset>", BALL, "")},
    {"unused-class", "class 'a', or those inside it",
     MODEL("<default><default class='a'><default class='b'/></default></default>", BALL, "")},
    {"no-effect", "'density' has no effect",
     MODEL("", "<geom size='1' mass='1' density='5'/>", "")},
    {"no-effect", "has an <inertial>",
     MODEL("", INERTIAL("0 0 0", ".004") "<frame><geom size='.1' mass='2'/></frame>", "")},
    {"no-effect", "'limited' is false", MODEL("", BALL "<joint limited='false' range='0 9'/>", "")},
    {"no-effect", "'axis'", MODEL("", BALL "<joint type='ball' axis='1 0 0'/>", "")},
    {"no-effect", "no stiffness", MODEL("", BALL "<joint springref='30'/>", "")},
    {"no-effect", "'fromto' sets",
     MODEL("", "<geom type='capsule' size='1' fromto='0 0 0 1 0 0' euler='0 0 30'/>", "")},
    {"no-effect", "'target'", MODEL("", "<camera target='b'/>", "")},
    {"no-effect", "'biastype' is none",
     MODEL("", HINGE, "<actuator><general joint='j' biasprm='0 -1'/></actuator>")},
    {"key-range", "key 'k' sets joint 'j' to 2, outside its range of -1.5708 to 1.5708",
     MODEL("", HINGE, KEY("qpos='2'"))},
    {"key-range", "'qpos' is in radians", MODEL("", HINGE, KEY("qpos='45'"))},
    {"key-range", "to 3.14159",
     MODEL("", BALL "<joint type='ball' range='0 60'/>", KEY("qpos='0 1 0 0'"))},
    {"key-range", "actuator 'a' to 3", MODEL("", HINGE, SERVO("-1 1") KEY("ctrl='3'"))},
    {"no-effect", "a free joint lies at", MODEL("", BALL "<joint type='free' pos='1 0 0'/>", "")},
    {"no-effect", "'stiffness' has no effect, because 'springdamper' replaces it",
     MODEL("", BALL "<joint springdamper='1 1' stiffness='2'/>", "")},
    {"no-effect", "'damping' has no effect",
     MODEL("", BALL "<joint springdamper='1 1' damping='2'/>", "")},
    {"no-effect", "'inertiafromgeom' is false",
     MODEL("<compiler inertiafromgeom='false'/>", "<geom size='1' mass='1'/>", "")},
    {"no-effect", "outside 'inertiagrouprange'",
     MODEL("<compiler inertiagrouprange='1 2'/>", "<geom size='1' density='5'/>", "")},
    {"no-effect", "neither targetbody", MODEL("", "<light target='b'/>", "")},
    {"no-effect", "'forcelimited' is false",
     MODEL("", HINGE,
           "<actuator><motor joint='j' forcelimited='false' forcerange='0 1'/></actuator>")},
};

static const char *const sound[] = {
    MODEL("", HINGE "<site euler='0 2 90'/>", SERVO("-1.6 1.6") KEY("qpos='1.6' ctrl='1'")),
    MODEL("", BALL "<joint range='-5 5'/><joint type='slide' range='-1.57 1.57'/>", ""),
    MODEL(RADIAN, BALL "<joint range='-31.4159 31.4159'/><site euler='0 3.14 0'/>", ""),
    MODEL("", BALL "<joint range='20 40'/>", KEY("time='1'")),
    MODEL("", INERTIAL("0 0 .05", ".004") "<geom size='.1' density='0' mass='0'/>", ""),
    MODEL(MESH("scale='.001 .001 .001'"), "<joint/><geom type='mesh' mesh='m'/>", ""),
    MODEL(MESH(""), "<geom type='box' mesh='m'/>", ""),
    MODEL("<default><default class='a'><default class='b'><site material='x'/></default></default>"
          "</default><asset><texture type='skybox' builtin='flat' width='2'/>"
          "<texture name='t' builtin='flat' width='2'/><material name='x' texture='t'/></asset>",
          "<site class='b'/>", ""),
    "<mujoco><asset><material name='for others'/></asset></mujoco>",
    MODEL("", BALL "<joint springdamper='1 1' stiffness='0 2' damping='0 2'/>", ""),
    MODEL("", "<light mode='targetbody' target='b'/>", ""),
};

static mdl_diags *checked(const char *xml) {
  mdl_diags *diags = mdl_diags_new();
  ASSERT_OK(diags, mdl_check_memory(xml, strlen(xml), test_scratch_path("m.xml"), NULL, diags));
  return diags;
}

TEST(each_suspect_gets_its_warning_alone) {
  for (size_t i = 0; i < MDL_COUNT_OF(suspects); i++) {
    mdl_diags *diags = checked(suspects[i].xml);
    ASSERT_DIAG(diags, suspects[i].code, suspects[i].text, 1);
    ASSERT_DIAG_COUNT(diags, 1);
    mdl_diags_free(diags);
  }
}

TEST(sound_models_are_quiet) {
  for (size_t i = 0; i < MDL_COUNT_OF(sound); i++) {
    mdl_diags *diags = checked(sound[i]);
    ASSERT_DIAG_COUNT(diags, 0);
    mdl_diags_free(diags);
  }
}

TEST(an_included_library_may_have_spares) {
  test_scratch_text("lib.xml",
                    "<mujoco><default><default class='c'/></default>"
                    "<asset><material name='x'/></asset></mujoco>");
  mdl_diags *diags = checked(MODEL("<include file='lib.xml'/>", BALL, ""));
  ASSERT_DIAG_COUNT(diags, 0);
  mdl_diags_free(diags);
}

TEST(a_model_asset_is_used_by_attaching_it) {
  test_scratch_text("part.xml", MODEL("", BALL, ""));
  mdl_diags *diags = checked(MODEL(
      "<asset><model name='used' file='part.xml'/><model name='spare' file='part.xml'/></asset>",
      "<attach model='used' body='b' prefix='p'/>", ""));
  ASSERT_DIAG(diags, "unused-asset", "'spare'", 1);
  ASSERT_DIAG_COUNT(diags, 1);
  mdl_diags_free(diags);
}

TEST(ignored_warnings_leave_room_for_others) {
  char xml[16384] = "<mujoco><asset>";
  size_t size = strlen(xml);
  for (int i = 0; i < 300; i++) {
    size += (size_t)snprintf(xml + size, sizeof xml - size, "<material name='m%d'/>", i);
  }
  (void)snprintf(xml + size, sizeof xml - size, "%s",
                 "</asset><worldbody><body>" HINGE
                 "</body></worldbody>" KEY("qpos='9'") "</mujoco>");
  mdl_diags *diags = mdl_diags_new();
  ck_assert(mdl_diags_ignore(diags, "unused-asset"));
  ck_assert(!mdl_diags_ignore(diags, "unknown-name"));
  ck_assert(mdl_check_memory(xml, strlen(xml), "m.xml", NULL, diags));
  ASSERT_DIAG(diags, "key-range", "joint 'j'", 1);
  ASSERT_DIAG_COUNT(diags, 1);
  mdl_diags_free(diags);
}

static bool use_tools(const mdl_options *options, void *user) {
  const char *path = user;
  mdl_deps *deps = mdl_deps_find(path, options, NULL);
  mdl_bytes *text = deps ? mdl_bytes_load(path, options, NULL) : NULL;
  mdl_bytes *tidy = text ? mdl_format(text->data, text->size, path, 0, options, NULL) : NULL;
  const bool ok = tidy && mdl_check(path, options, NULL);
  mdl_bytes_free(tidy);
  mdl_bytes_free(text);
  mdl_deps_free(deps);
  return ok;
}

TEST(the_tools_survive_each_refused_allocation) {
  test_scratch_text("part.xml", "<mujoco>" BALL "</mujoco>");
  const char *path = test_scratch_text("m.xml", MODEL("", "<include file='part.xml'/>", ""));
  test_each_allocation(use_tools, (void *)path);
}
