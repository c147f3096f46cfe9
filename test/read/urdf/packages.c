// Finding the meshes of a URDF, through the command line.
#include <stdio.h>

#include "read/urdf/robots.h"
#include "support/command.h"
#include "support/files.h"

#define WITH_MESH(filename) \
  ROBOT("<link name='a'>" MESH("collision", "filename='" filename "'") "</link>")

static const char corner[] =
    "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

// Where the mesh lies, what precedes and follows the command, and the path that is saved.
static const char *const layouts[][4] = {
    {"ws/top/arm/m/a.obj", "", "", "../m/a.obj"},
    {"ws/arm/m/a.obj", "", "", "../../../arm/m/a.obj"},
    {"ws/top/m/a.obj", "echo '<name>arm</name>' >ws/top/package.xml;", "", "../../m/a.obj"},
    {"far off/m/a.obj", "", "--package other=x --package 'arm=far off'",
     "../../../../far off/m/a.obj"},
    {"ros/arm/m/a.obj", "ROS_PACKAGE_PATH=none::ros", "", "../../../../ros/arm/m/a.obj"},
    {"ros/arm/m/a.obj", "ROS_PACKAGE_PATH=$PWD/ros/arm/", "", "../../../../ros/arm/m/a.obj"},
    {"ros/a/b/arm/m/a.obj", "ln -s .. ros/a/loop; ROS_PACKAGE_PATH=ros", "",
     "../../../../ros/a/b/arm/m/a.obj"},
    {"ros/a/b-1.0/m/a.obj",
     "echo '<package><!-- <name>x</name> --><name> arm </name></package>' >ros/a/b-1.0/package.xml;"
     "cp -r ros/a ros/0; touch ros/0/CATKIN_IGNORE; ROS_PACKAGE_PATH=ros",
     "", "../../../../ros/a/b-1.0/m/a.obj"},
    {"opt/share/arm/m/a.obj", "AMENT_PREFIX_PATH=$PWD/opt", "",
     "../../../../opt/share/arm/m/a.obj"},
};

LOOP_TEST(a_package_is_found_and_saved_as_a_relative_path, MDL_COUNT_OF(layouts)) {
  const char *const *layout = layouts[_i];
  test_scratch_text(layout[0], corner);
  test_scratch_text("ws/top/arm/urdf/r.urdf", WITH_MESH("package://arm/m/a.obj"));
  char text[512];
  (void)snprintf(
      text, sizeof text,
      "%s modelc save ws/top/arm/urdf/r.urdf %s -o r.xml && modelc load r.xml && cat r.xml",
      layout[1], layout[2]);
  const test_outcome run = test_command(text);
  ASSERT_STATUS(run, 0);
  (void)snprintf(text, sizeof text, "file=\"%s\"", layout[3]);
  ASSERT_CONTAINS(run.out, text);
  ASSERT_LACKS(run.out, "=\"/");
}

TEST(a_folder_of_another_name_is_not_taken_for_the_package) {
  test_scratch_text("m/a.obj", corner);
  test_scratch_text("package.xml", "<name>leg</name><depend>arm</depend>");
  ASSERT_DIAG(test_errors(WITH_MESH("package://arm/m/a.obj")), "missing-file", "package 'arm'", 1);
}

TEST(the_search_ends_at_a_root_that_is_a_backslash) {
  static const test_file table[] = {{"\\a\\r.urdf", WITH_MESH("package://arm/a.obj"), 0}, {0}};
  const mdl_files files = test_memory_files(table);
  const mdl_options options = {.size = sizeof options, .files = &files, .max_memory = 1 << 22};
  mdl_diags *diags = mdl_diags_new();
  ck_assert_ptr_null(mdl_spec_load(table[0].path, &options, diags));
  ASSERT_DIAG(diags, "missing-file", "package 'arm'", 1);
  ASSERT_OK(diags, !test_find_diag(diags, "limit", "", 0));
  mdl_diags_free(diags);
}

TEST(file_addresses_and_the_mesh_folder_work) {
  test_scratch_text("m/a.obj", corner);
  ASSERT_CONTAINS(test_saved(WITH_MESH("file://m/a.obj")), "file=\"m/a.obj\"");
#define UNDER_M(settings, address)                \
  ROBOT("<mujoco><compiler meshdir='m' " settings \
        "/></mujoco><link name='a'>" MESH("collision", "filename='" address "'") "</link>")
  ck_assert_int_eq(test_model(UNDER_M("", "package://m/a.obj"))->nmesh, 1);
  ck_assert_int_eq(test_model(UNDER_M("strippath='true'", "package://gone/a.obj"))->nmesh, 1);
  ASSERT_DIAG(test_errors(UNDER_M("", "package://gone/a.obj")), "missing-file", "strippath", 1);
}

TEST(the_flags_are_checked_and_leave_mjcf_alone) {
  ASSERT_CONTAINS(test_command("modelc load $MODELS/gripper.urdf --package arm").err, "NAME=DIR");
  ASSERT_STATUS(
      test_command("modelc save $MODELS/fuse_static.xml >a && modelc save --like-mujoco "
                   "--keep-fixed --keep-visuals --package a=b $MODELS/fuse_static.xml | cmp a"),
      0);
  ASSERT_STATUS(test_command("modelc roundtrip $MODELS/gripper.urdf --keep-visuals"), 0);
}

// The file's name, and its address before and after the scratch folder.
static const char *const addresses[][3] = {
    {"a b.obj", "file://", "a%20b.obj"},
    {"\xc3\xa9.obj", "file://localhost", "%C3%a9.obj"},
    {"a.obj", "file:", "a.obj"},
    {"a.obj", "FILE://", "a.obj"},
    {"50%.obj", "file://", "50%.obj"},
    {"a%20b.obj", "file://", "a%20b.obj"},
    {"p/a b.obj", "package://p/a%20b.obj", NULL},
    {"p/a%20b.obj", "package://p/a%20b.obj", NULL},
};

LOOP_TEST(an_address_is_a_uri, MDL_COUNT_OF(addresses)) {
  const char *const *address = addresses[_i];
  char xml[1024];
  test_scratch_text(address[0], corner);
  (void)snprintf(xml, sizeof xml, WITH_MESH("%s%s"), address[1],
                 address[2] ? test_scratch_path(address[2]) : "");
  ck_assert_int_eq(test_model(xml)->nmesh, 1);
}
