// modelc import, on the example package and on small robots with one difficulty each.
#include <libmodel.h>
#include <stdio.h>
#include <stdlib.h>
// After stdio.h, which it needs.
#include <jpeglib.h>

#include "support/command.h"
#include "support/files.h"
#include "support/test.h"

#define WALKER "modelc import \"$MODELS\"/../examples/walker_description/urdf/walker.urdf.xacro "

static mdl_model *open_scene(const char *path) {
  mdl_model *model = mdl_model_load(test_scratch_path(path), NULL, NULL);
  ck_assert_ptr_nonnull(model);
  return model;
}

static const char *read_result(const char *path) {
  return test_read_file(test_scratch_path(path), NULL);
}

static double value_of(const mdl_model *model, const char *kind, const char *name,
                       const char *array, int column) {
  const int32_t id = mdl_model_element_id(model, kind, name);
  ck_assert_int_ge(id, 0);
  return mdl_model_doubles(model, array)[id * mdl_model_array(model, array).columns + column];
}

TEST(the_example_stands_on_the_floor_wherever_it_is_moved) {
  const test_outcome run =
      test_command(WALKER "payload:=1 -o a && " WALKER "payload:=1 -o b && diff -r a b && mv a c");
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(run.out, "13 links, 8 actuators, 5.8 kg, free base");
  mdl_model *model = open_scene("c/scene.xml");
  ck_assert_int_ge(mdl_model_element_id(model, "site", "rear_left_foot"), 0);
  ck_assert_int_ge(mdl_model_element_id(model, "sensor", "imu_gyro"), 0);
  ck_assert_int_eq(mdl_model_element_count(model, "mesh"), 2);
  ck_assert_int_eq(mdl_model_element_count(model, "exclude"), 1);
  ck_assert_double_eq_tol(value_of(model, "camera", "eye", "cam_fovy", 0), 90, 1e-9);
  ck_assert_double_eq(value_of(model, "actuator", "rear_left_shin", "actuator_forcerange", 1), 12);
  // Two segments of 0.14 at 0.6 rad, and the radius of the shin.
  ck_assert_double_eq_tol(value_of(model, "key", "home", "key_qpos", 2), 0.2441, 1e-4);
  ck_assert_double_eq_tol(value_of(model, "body", "trunk", "body_inertia", 2),
                          4 * (0.36 * 0.36 + 0.14 * 0.14) / 12, 1e-6);
  mdl_model_free(model);
  ASSERT_CONTAINS(read_result("c/README.md"), "modelc import walker.urdf.xacro payload:=1");
  ASSERT_CONTAINS(read_result("c/README.md"), "`trunk` has an inertia that is zero");
  // The DAE is in millimetres, and says that z is up.
  ASSERT_CONTAINS(
      test_command("awk '/^v /{printf \"%.5f %.5f %.5f\\n\", $2, $3, $4}' c/assets/trunk_?.obj")
          .out,
      "\n0.18000 0.07000 0.04000\n");
  ASSERT_CONTAINS(test_command(WALKER "-o c").err, "not an empty folder");
}

#define SHAPE(use, geometry) "<" use "><geometry>" geometry "</geometry></" use ">"
#define BALL SHAPE("collision", "<sphere radius='0.1'/>")
#define MASS(x, y, z)                                                                        \
  "<inertial><origin xyz='1 0 0'/><mass value='2'/><inertia ixx='" x "' iyy='" y "' izz='" z \
  "' ixy='0' ixz='0' iyz='0'/></inertial>"
#define JOINT(name, type, parent, rest)                                                  \
  "<joint name='" name "' type='" type "'><parent link='" parent "'/><child link='" name \
  "'/><axis xyz='0 1 0'/>" rest "</joint>"

static test_outcome import(const char *contents, const char *flags) {
  char text[4096];
  (void)snprintf(text, sizeof text, "<robot name='../r`'>%s</robot>", contents);
  test_scratch_text("r.urdf", text);
  (void)snprintf(text, sizeof text, "modelc import r.urdf -o out %s", flags);
  return test_command(text);
}

TEST(what_is_impossible_is_repaired_and_listed) {
  ASSERT_STATUS(import("<link name='base'>" BALL "</link><link name='arm'>" MASS("1", "1", "5") BALL
                       "</link><link name='twin'/>" JOINT(
                           "arm", "revolute", "base", "<limit lower='-1' upper='1' effort='1'/>")
                           JOINT("twin", "continuous", "base", "<mimic joint='arm' offset='0.5'/>"),
                       ""),
                0);
  mdl_model *model = open_scene("out/scene.xml");
  ck_assert_double_eq_tol(value_of(model, "body", "arm", "body_inertia", 0), 2, 1e-6);
  ck_assert_double_eq_tol(value_of(model, "body", "arm", "body_inertia", 2), 4, 1e-6);
  ck_assert_double_eq(value_of(model, "body", "base", "body_mass", 0), 0);
  ck_assert_double_eq(value_of(model, "body", "twin", "body_mass", 0), 0.0005);
  ck_assert_double_gt(value_of(model, "actuator", "arm", "actuator_forcerange", 1), 2 * 9.81);
  ck_assert_double_eq(value_of(model, "key", "home", "key_qpos", 1), 0.5);
  ck_assert_int_eq(mdl_model_element_count(model, "actuator"), 1);
  mdl_model_free(model);
  ASSERT_CONTAINS(read_result("out/r.xml"), "<exclude body1=\"base\" body2=\"arm\"/>");
  ASSERT_CONTAINS(read_result("out/README.md"), "# `` ../r` `` for MuJoCo");
  ASSERT_CONTAINS(read_result("out/README.md"), "it is widened");
}

TEST(a_mimic_without_a_leader_is_held_still) {
  ASSERT_STATUS(import("<link name='base'/><link name='tip'/>" JOINT("tip", "continuous", "base",
                                                                     "<mimic joint='gone'/>"),
                       ""),
                0);
  ASSERT_CONTAINS(read_result("out/r.xml"), "<joint joint1=\"tip\"");
}

TEST(wheels_and_floating_joints_have_their_equivalents) {
  ASSERT_STATUS(
      import("<link name='odom'/><link name='cart'>" MASS("1", "1", "1") BALL
             "</link><link name='wheel'>" MASS("1", "1", "1") "</link><link name='load'>" MASS(
                 "1", "1", "1") "</link>" JOINT("cart", "floating", "odom", "")
                 JOINT("wheel", "continuous", "cart", "") JOINT("load", "floating", "cart", ""),
             ""),
      0);
  const char *mjcf = read_result("out/r.xml");
  ASSERT_CONTAINS(mjcf, "<freejoint name=\"cart\"/>");
  ASSERT_CONTAINS(mjcf, "<velocity name=\"wheel\"");
  ASSERT_CONTAINS(mjcf, "load_TZ");
}

TEST(meshes_are_split_mirrored_and_thickened) {
  test_scratch_text("a.mtl", "newmtl red\nKd 1 0 0\nnewmtl tiled\nmap_Kd C:\\work\\tiles.png\n");
  test_scratch_text(
      "a.obj",
      "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nv 5 0 0\nv 6 0 0\nv 5 1 0\nvt 0 0\nvt 1 "
      "1\n"
      "usemtl red\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\nusemtl tiled\nf 5/1 6/2 7/1\n");
  ASSERT_STATUS(test_command("cp \"$MODELS\"/assets/tiles.png ."), 0);
  ASSERT_STATUS(
      import("<link name='a'>" SHAPE("visual", "<mesh filename='a.obj' scale='-1 1 1'/>")
                 SHAPE("collision", "<mesh filename='package://renamed/a.obj'/>") "</link>",
             ""),
      0);
  mdl_model *model = open_scene("out/r.xml");
  ck_assert_int_eq(mdl_model_element_count(model, "geom"), 4);
  ck_assert_int_eq(mdl_model_element_count(model, "texture"), 1);
  mdl_model_free(model);
  ASSERT_CONTAINS(read_result("out/r.xml"), "rgba=\"1 0 0 1\"");
  // The first face still looks down.
  ASSERT_CONTAINS(test_command("cat out/assets/a_[0-9].obj").out, "v 0 0 0\nv -1 0 0\nv 0 1 0\n");
}

TEST(one_run_reports_every_bad_file_and_leaves_nothing) {
  test_scratch_text("bad.dae", "<COLLADA><library_geometries>");
  const test_outcome run = import(
      "<link name='a'>" SHAPE("visual", "<mesh filename='gone.stl'/>")
          SHAPE("visual", "<mesh filename='package://p/gone.dae'/>") SHAPE(
              "collision", "<mesh filename='bad.dae'/>") "</link>\n" JOINT("b", "fixed", "a", ""),
      "");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, "gone.stl'");
  ASSERT_CONTAINS(run.err, "--package p=DIR");
  ASSERT_CONTAINS(run.err, "[bad-asset]");
  ASSERT_CONTAINS(run.err, "r.urdf:2:");
  ASSERT_STATUS(test_command("test ! -e out"), 0);
}

#define ARM(name)                                               \
  "<link name='" name "'>" MASS("1", "1", "1") "</link>" JOINT( \
      name, "revolute", "base", "<limit lower='-1' upper='1' effort='70'/>")

TEST(without_actuators_the_joints_keep_their_effort) {
  ASSERT_STATUS(import("<link name='base'/>" ARM("arm"), "--actuators none"), 0);
  ASSERT_CONTAINS(read_result("out/r.xml"), "actuatorfrcrange=\"-70 70\"");
  ASSERT_LACKS(read_result("out/r.xml"), "<actuator>");
}

TEST(home_joins_the_states_of_all_groups) {
  test_scratch_text(
      "poses.txt",
      "<robot><group_state name='home'><joint name='arm' value='0.5'/></group_state>"
      "<group_state name='home'><joint name='hand' value='0.7'/></group_state></robot>");
  ASSERT_STATUS(import("<link name='base'/>" ARM("arm") ARM("hand"), "--srdf poses.txt"), 0);
  ASSERT_CONTAINS(test_command("cat out/*.xml").out, "qpos=\"0.5 0.7\"");
}

TEST(an_argument_that_nothing_reads_is_reported) {
  ASSERT_CONTAINS(test_command(WALKER "paylod:=1 -o a").err, "does not use the argument 'paylod'");
  ASSERT_LACKS(test_command(WALKER "payload:=1 -o b").err, "does not use");
  ASSERT_CONTAINS(import("<link name='base'/>", "a:=1").err, "does not use the argument 'a'");
}

#define BLUE_MESH(file)                                       \
  "<link name='base'><visual><geometry><mesh filename='" file \
  "'/></geometry>"                                            \
  "<material name='blue'><color rgba='0 0 1 1'/></material></visual></link>"
#define TETRAHEDRON \
  "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nusemtl m\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"

TEST(an_obj_without_its_materials_has_the_colour_of_the_urdf) {
  test_scratch_text("m.obj", "mtllib gone.mtl\n" TETRAHEDRON);
  const test_outcome run = import(BLUE_MESH("m.obj"), "");
  ASSERT_CONTAINS(run.err, "gone.mtl");
  ASSERT_LACKS(run.err, "m.mtl");
  ASSERT_CONTAINS(read_result("out/r.xml"), "rgba=\"0 0 1 1\"");
}

TEST(a_gltf_names_its_files_with_percent_escapes) {
  const float points[] = {0, 0, 0, 1, 0, 0, 0, 2, 0};
  test_scratch_write("my points.bin", points, sizeof points);
  test_scratch_text(
      "m.gltf",
      "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"
      "\"nodes\": [{\"mesh\": 0, \"translation\": [4, 0, 0]}],"
      "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
      "\"buffers\": [{\"byteLength\": 36, \"uri\": \"my%20points.bin\"}],"
      "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
      "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3,"
      "\"type\": \"VEC3\"}]}");
  ASSERT_STATUS(import(BLUE_MESH("m.gltf"), ""), 0);
  ASSERT_CONTAINS(read_result("out/assets/m.obj"), "v 5 0 ");
}

TEST(a_ply_keeps_its_shape_and_the_colour_of_its_vertices) {
  test_scratch_text("m.ply",
                    "ply\nformat ascii 1.0\nelement vertex 4\n"
                    "property float x\nproperty float y\nproperty float z\n"
                    "property uchar red\nproperty uchar green\nproperty uchar blue\n"
                    "element face 4\nproperty list uchar int vertex_indices\nend_header\n"
                    "0 0 0 255 0 0\n1 0 0 255 0 0\n0 2 0 255 0 0\n0 0 3 255 0 0\n"
                    "3 0 2 1\n3 0 1 3\n3 0 3 2\n3 1 2 3\n");
  ASSERT_STATUS(import(BLUE_MESH("m.ply"), ""), 0);
  ASSERT_CONTAINS(read_result("out/r.xml"), "rgba=\"1 0 0 1\"");
  mdl_model *model = open_scene("out/scene.xml");
  ck_assert_int_eq(mdl_model_size(model, "nmeshface"), 4);
  ck_assert_double_eq_tol(value_of(model, "mesh", "m", "mesh_pos", 2), 0.75, 1e-6);
  mdl_model_free(model);
}

#define FACET(a, b, c) \
  "facet normal 0 0 0\nouter loop\nvertex " a "\nvertex " b "\nvertex " c "\nendloop\nendfacet\n"

// MuJoCo itself reads only binary STL.
TEST(an_ascii_stl_is_converted) {
  test_scratch_text("m.stl", "solid m\n" FACET("0 0 0", "0 2 0", "1 0 0")
                                 FACET("0 0 0", "1 0 0", "0 0 3") FACET("0 0 0", "0 0 3", "0 2 0")
                                     FACET("1 0 0", "0 2 0", "0 0 3") "endsolid m\n");
  ASSERT_STATUS(import(BLUE_MESH("m.stl"), ""), 0);
  ASSERT_STATUS(test_command("grep -r facet out/assets"), 1);
  mdl_model *model = open_scene("out/scene.xml");
  ck_assert_int_eq(mdl_model_size(model, "nmeshface"), 4);
  ck_assert_double_eq_tol(value_of(model, "mesh", "m", "mesh_pos", 2), 0.75, 1e-6);
  mdl_model_free(model);
}

static void write_orange_jpeg(const char *name, unsigned height) {
  struct jpeg_compress_struct encoder;
  struct jpeg_error_mgr errors;
  encoder.err = jpeg_std_error(&errors);
  jpeg_create_compress(&encoder);
  unsigned char *bytes = NULL;
  unsigned long size = 0;
  jpeg_mem_dest(&encoder, &bytes, &size);
  encoder.image_width = 1;
  encoder.image_height = height;
  encoder.input_components = 3;
  encoder.in_color_space = JCS_RGB;
  jpeg_set_defaults(&encoder);
  jpeg_start_compress(&encoder, TRUE);
  for (unsigned row = 0; row < height; row++) {
    (void)jpeg_write_scanlines(&encoder, &(JSAMPROW){(JSAMPLE[]){240, 120, 20}}, 1);
  }
  jpeg_finish_compress(&encoder);
  jpeg_destroy_compress(&encoder);
  test_scratch_write(name, bytes, size);
  free(bytes);
}

TEST(a_jpeg_texture_becomes_a_png) {
  write_orange_jpeg("peel.jpg", 5);
  test_scratch_text("m.mtl", "newmtl m\nKd 1 1 1\nmap_Kd peel.jpg\n");
  test_scratch_text("m.obj",
                    "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nvt 0 0\nvt 1 0\nvt 0 1\n"
                    "usemtl m\nf 1/1 3/2 2/3\nf 1/1 2/2 4/3\nf 1/1 4/2 3/3\nf 2/1 3/2 4/3\n");
  ASSERT_STATUS(import(BLUE_MESH("m.obj"), ""), 0);
  ASSERT_CONTAINS(read_result("out/r.xml"), "peel.png");
  mdl_model *model = open_scene("out/r.xml");
  const mdl_array pixels = mdl_model_array(model, "tex_data");
  ck_assert_int_eq(mdl_model_size(model, "ntexdata"), 15);
  const unsigned char *rgb = pixels.data;
  ck_assert(abs(rgb[12] - 240) < 4 && abs(rgb[13] - 120) < 4 && abs(rgb[14] - 20) < 4);
  mdl_model_free(model);
}
