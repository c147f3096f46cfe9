// What the URDF reader says about mistakes, and about what it leaves out.
#include "read/urdf/robots.h"
#include "support/allocator.h"
#include "support/command.h"
#include "support/files.h"

#define LINK(contents) ROBOT("<link name='a'>\n" contents "</link>")

// Each has one error, on line 2.
static const char *const mistakes[][3] = {
    {ROBOT("\n<link/>"), "missing", "'name'"},
    {ROBOT("<link name='a'/>\n<link name='a'/>"), "duplicate-name", "link named 'a'"},
    {ROBOT("<link name='base'/>" SOLID("b") "\n" JOINT("j", "fixed", "bose", "b", "")),
     "unknown-name", "did you mean 'base'"},
    {ROBOT(SOLID("b") "\n" JOINT("j", "fixed", "world", "b", "")), "unknown-name", "add <link"},
    {ROBOT(SOLID("a") "\n<joint name='j' type='fixed'><child link='a'/></joint>"), "missing",
     "needs a <parent>"},
    {ROBOT(SOLID("a") SOLID("b") "\n" JOINT("j", "Fixed", "a", "b", "")), "bad-keyword",
     "letter case"},
    {ROBOT(SOLID("a") SOLID("b")
               JOINT("j", "fixed", "a", "b", "") "\n" JOINT("k", "fixed", "a", "b", "")),
     "bad-tree", "child of two joints"},
    {ROBOT(SOLID("c") SOLID("a") SOLID("b") JOINT("i", "fixed", "a", "c", "") "\n" JOINT(
         "j", "fixed", "a", "b", "") JOINT("k", "fixed", "b", "a", "")),
     "bad-tree", "closes a loop"},
    {ROBOT(SOLID("a") "<link name='world'/>\n" JOINT("j", "revolute", "a", "world", "")),
     "bad-tree", "the world"},
    {PAIR("fixed", "\n<origin xyz='0,5 0 0'/>"), "bad-number", "decimal comma"},
    {PAIR("fixed", "\n<origin rpy='0 0'/>"), "wrong-count", "3 values"},
    {PAIR("fixed", "<origin/>\n<origin/>"), "repeated-element", "only one <origin>"},
    {PAIR("fixed", "\n<origin xyz='${a} ${b} 0' rpy='${c} 0 0'/>"), "wrong-format",
     "'modelc xacro"},
    {ROBOT("\n<xacro:macro name='m'><link name='a'/></xacro:macro>"), "wrong-format", "xacro"},
    {LINK("<inertial>" INERTIA "</inertial>"), "missing", "needs a <mass>"},
    {LINK("<inertial><mass value=''/>" INERTIA "</inertial>"), "missing", "'value'"},
    {LINK("<inertial><mass value='1'/><inertia ixx='1' iyy='1' izz='1' ixy='2' ixz='0' iyz='0'/>"
          "</inertial>"),
     "bad-inertia", "moment is -1"},
    {LINK("<inertial><mass value='1'/></inertial>"), "missing", "needs an <inertia>"},
    {LINK("<collision/>"), "missing", "needs a <geometry>"},
    {LINK(SHAPE("collision", "<plane/>")), "missing", "<box>"},
    {LINK(SHAPE("collision", "<box size='1 0 1'/>")), "bad-value", "size of a <box>"},
    {PAIR("fixed", "\n<origin rpy='0 0 0' quat_xyzw='0 0 0 1'/>"), "conflict", "'quat_xyzw'"},
    {PAIR("fixed", "\n<origin quat_xyzw='0 0 0 0'/>"), "bad-value", "all zero"},
    {LINK("<inertial><mass value='1'/><inertia ixx='1' iyy='1' izz='2.1' ixy='0' ixz='0' iyz='0'/>"
          "</inertial>"),
     "bad-inertia", "<mujoco><compiler balanceinertia"},
    {ROBOT("<link name='a'/>\n<link name='b'/>" JOINT("j", "continuous", "a", "b", "")),
     "bad-inertia", "link 'b' has a joint"},
    {LINK(MESH("collision", "filename='a.DAE'")), "wrong-format", "run 'modelc import "},
    {LINK(MESH("collision", "filename=''")), "missing", "names no file"},
    {LINK(MESH("collision", "filename='gone.stl'")), "missing-file", "gone.stl"},
    {LINK(MESH("collision", "filename='package://arm/a.stl'")), "missing-file",
     "--package arm=DIR"},
    {LINK(MESH("collision", "filename='file://$(find arm)/a.stl'")), "wrong-format", "xacro"},
};

LOOP_TEST(each_mistake_is_located, MDL_COUNT_OF(mistakes)) {
  const mdl_diags *diags = test_errors(mistakes[_i][0]);
  ASSERT_DIAG(diags, mistakes[_i][1], mistakes[_i][2], 2);
  ck_assert_msg(mdl_diags_errors(diags) == 1, "%s", test_render(diags));
}

static const char *const warnings[][3] = {
    {ROBOT(SOLID("a") SOLID("b")), "surprise", "'b' is a second root"},
    {ROBOT(SOLID("${side}_arm") SOLID("$(arg x)")), "unexpanded", "'${side}_arm' has a xacro"},
    {PAIR("revolute", "<limit effort='1' velocity='1'/>"), "surprise", "without 'lower'"},
    {PAIR("prismatic", ""), "surprise", "'j' has no <limit>"},
    {PAIR("revolute", "<mimic joint='gone'/>"), "dropped", "no joint is named 'gone'"},
    {PAIR("revolute", "<mimic joint='j'/>"), "dropped", "needs two joints"},
    {PAIR("revolute", "<limit lower='1' upper='1'/>"), "dropped", "empty or incomplete range"},
    {PAIR("fixed", "<origin xzy='1 2 3'/>"), "dropped", "'xzy' of <origin> (1)"},
    {ROBOT(SOLID("world")), "dropped", "<inertial> of the world (1)"},
    {ROBOT("<xacro:include filename='g'/>" SOLID("a")), "dropped", "if the macros matter"},
    {LINK("<collision name='n'><geometry><sphere radius='1'/></geometry></collision>"
          "<collision name='n'><geometry><sphere radius='1'/></geometry></collision>"),
     "dropped", "repeated name of a shape (1)"},
    {LINK(SHAPE("collision", "<sphere radius='1'/><box size='1 1 1'/>")), "dropped",
     "second shape of a <geometry> (1)"},
    {ROBOT("<mujoco><compiler discardvisual='false'/></mujoco><link "
           "name='l'><visual><geometry><sphere radius='1'/></geometry><material "
           "name='absent'/></visual></link>"),
     "dropped", "<material> without a colour (1)"},
    {ROBOT("<a/><b/><c/><d/><e/><f/><g/><h/><i/><j/><k/><l/><m/><n/><o/><p/><q/><r/><s/><t/><u/>"
           "<v/><w/><x/><y/><z/><link name='world'/>"),
     "dropped", "<x> (1), and 2 more kinds"},
};

LOOP_TEST(what_mujoco_tolerates_is_a_warning, MDL_COUNT_OF(warnings)) {
  ASSERT_DIAG(test_warnings(warnings[_i][0]), warnings[_i][1], warnings[_i][2], 0);
}

TEST(one_summary_lists_all_that_is_left_out) {
  const mdl_diags *diags = test_warnings(
      ROBOT("<gazebo><plugin/></gazebo><transmission/><gazebo/><link name='a'><visual/></link>"));
  ASSERT_DIAG_COUNT(diags, 1);
  ASSERT_DIAG(diags, "dropped",
              "left out: <gazebo> (2), <transmission> (1), <visual> (1), name and frame of a fixed "
              "link (1)",
              1);
  ASSERT_DIAG(diags, "dropped", "--keep-visuals", 1);
  ASSERT_DIAG_COUNT(test_warnings(ROBOT("<link name='world'/>")), 0);
}

#define WITH_MACRO(contents) "<robot name='r' xmlns:xacro='x'><xacro:arm/>" contents "</robot>"

TEST(what_a_macro_may_define_points_to_xacro) {
  const mdl_diags *no_link = test_errors(WITH_MACRO(SOLID("b") JOINT("j", "fixed", "a", "b", "")));
  ASSERT_DIAG(no_link, "unknown-name", "if a macro defines it", 1);
  const mdl_diags *no_parent =
      test_errors(WITH_MACRO(SOLID("b") "<joint name='j' type='fixed'><child link='b'/></joint>"));
  ASSERT_CONTAINS(mdl_diags_get(no_parent, 0)->message, "xacro");
}

TEST(a_chain_is_limited_like_nested_bodies) {
  test_scratch_text("r.urdf", ROBOT(SOLID("a") SOLID("b") SOLID("c") JOINT(
                                  "j", "fixed", "a", "b", "") JOINT("k", "fixed", "b", "c", "")));
  ASSERT_STATUS(test_command("modelc roundtrip r.urdf --max-depth 6"), 0);
  ASSERT_CONTAINS(test_command("modelc load r.urdf --max-depth 5").err, "[limit]");
}

static bool load_gripper(const mdl_options *options, void *path) {
  mdl_spec *spec = mdl_spec_load(path, options, NULL);
  const bool loaded = spec != NULL;
  mdl_spec_free(spec);
  return loaded;
}

TEST(every_refused_allocation_fails_the_load) {
  test_each_allocation(load_gripper, (void *)test_source_path("models/gripper.urdf"));
}
