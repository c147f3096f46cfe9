// modelc export, from the command line and through the library.
#include <png.h>
#include <stdio.h>

#include "base/linalg.h"
#include "base/points.h"
#include "export/glb.h"
#include "export/surface.h"
#include "support/allocator.h"
#include "support/command.h"
#include "support/files.h"
#include "support/mjcf.h"

static test_outcome run_export(const char *xml, const char *flags) {
  char line[200];
  test_scratch_text("m.xml", xml);
  (void)snprintf(line, sizeof line, "modelc export m.xml -o out.glb %s", flags);
  return test_command(line);
}

static test_glb read_output(void) {
  size_t size = 0;
  const char *data = test_read_file(test_scratch_path("out.glb"), &size);
  return test_glb_open(data, size);
}

static test_glb exported(const char *xml, const char *flags) {
  const test_outcome run = run_export(xml, flags);
  ASSERT_STATUS(run, 0);
  return read_output();
}

// `expected` is in MuJoCo's world, where z is up.
static void assert_placed(const test_glb *glb, int node, const double local[3],
                          const double expected[3]) {
  double point[3];
  mdl_copy3(point, local);
  ck_assert_int_ge(node, 0);
  test_glb_place(glb, node, point);
  ck_assert_double_eq_tol(point[0], expected[0], 1e-5);
  ck_assert_double_eq_tol(point[1], expected[2], 1e-5);
  ck_assert_double_eq_tol(point[2], -expected[1], 1e-5);
}

static const char jointed[] =
    "<mujoco><worldbody><body name='base' pos='0 0 1' euler='10 20 30'><freejoint/>"
    "<geom name='a' size='1' pos='1 2 3'/><body name='arm' pos='1 0 0' euler='0 40 0'>"
    "<joint pos='0 1 0' axis='1 1 0'/><joint type='slide'/><geom name='b' size='2' pos='0 1 0'/>"
    "<body name='hand' pos='0 1 0'><joint type='ball'/><geom name='c' size='1'/></body></body>"
    "</body><body name='target' mocap='true' pos='3 0 0'><geom name='d' size='1'/></body>"
    "</worldbody><keyframe><key name='bent' qpos='1 2 3 0 1 0 0 0.7 0.2 0.5 0.5 0.5 0.5'"
    " mpos='4 5 6'/></keyframe></mujoco>";

LOOP_TEST(nodes_follow_the_compiled_kinematics, 3) {
  const test_glb glb = exported(jointed, (const char *[]){"", "--key bent", "--key 0"}[_i]);
  const mdl_model *model = test_model(jointed);
  const double offset[] = {0.3, -0.5, 0.7};
  mdl_pose poses[5];
  ck_assert(mdl_model_poses(model, "body", _i ? 0 : MDL_REFERENCE_POSE, poses, NULL, NULL));
  for (int32_t i = 0; i < model->nbody; i++) {
    double expected[3];
    mdl_quat_rotate(expected, poses[i].quaternion, offset);
    mdl_add3(expected, expected, poses[i].position);
    assert_placed(&glb, test_glb_node(&glb, mdl_model_element_name(model, "body", i)), offset,
                  expected);
  }
  ck_assert(mdl_model_poses(model, "geom", _i ? 0 : MDL_REFERENCE_POSE, poses, NULL, NULL));
  for (int32_t i = 0; i < model->ngeom; i++) {
    assert_placed(&glb, test_glb_node(&glb, mdl_model_element_name(model, "geom", i)),
                  (const double[3]){0}, poses[i].position);
  }
}

// Also checks that each normal is on the side from which its triangle runs counter-clockwise.
static double enclosed_volume(const test_glb *glb, const char *name) {
  size_t count = 0;
  const float *positions = test_glb_primitive(glb, name, "attributes.POSITION", &count);
  const float *normals = test_glb_primitive(glb, name, "attributes.NORMAL", &count);
  const uint16_t *corners = test_glb_primitive(glb, name, "indices", &count);
  const int node = test_glb_node(glb, name);
  double volume = 0;
  size_t inward = 0;
  for (size_t i = 0; i < count; i += 3) {
    double points[3][3];
    for (size_t j = 0; j < 3; j++) {
      mdl_widen3(points[j], positions, corners[i + j]);
    }
    double area[3];
    double normal[3];
    mdl_sub3(points[1], points[1], points[0]);
    mdl_sub3(points[2], points[2], points[0]);
    mdl_cross3(area, points[1], points[2]);
    mdl_widen3(normal, normals, corners[i]);
    inward += mdl_dot3(normal, area) <= 0;
    volume += mdl_dot3(points[0], area) / 6;
  }
  ck_assert_msg(!inward, "%s has %zu normals that point inwards", name, inward);
  for (int i = 0; i < 3; i++) {
    volume *= test_number_or(test_glb_find(glb, "nodes.%d.scale.%d", node, i), 1);
  }
  return volume;
}

TEST(solids_enclose_their_volumes) {
  const test_glb glb = exported(
      "<mujoco><asset><mesh name='m' vertex='0 0 0 1 0 0 0 2 0 0 0 3'/>"
      "<hfield name='h' nrow='2' ncol='3' size='1 2 3 4' elevation='0 1 0 0 1 0'/></asset>"
      "<worldbody><geom name='sphere' size='2'/><geom name='box' type='box' size='1 2 3'/>"
      "<geom name='capsule' type='capsule' size='2 3'/><geom name='mesh' type='mesh' mesh='m'/>"
      "<geom name='cylinder' type='cylinder' size='2 3'/>"
      "<geom name='ellipsoid' type='ellipsoid' size='1 2 3'/>"
      "<geom name='hfield' type='hfield' hfield='h'/>"
      "<flexcomp name='solid' dim='3' count='3 3 3' spacing='1 2 3'/>"
      "<flexcomp name='cage' dim='3' count='4 4 4' spacing='1 2 3' dof='quadratic'>"
      "<contact selfcollide='none' internal='false'/></flexcomp>"
      "<flexcomp name='rope' dim='1' count='2 1 1' spacing='9 9 9' radius='1' euler='0 60 30'/>"
      "</worldbody></mujoco>",
      "");
  static const struct {
    const char *name;
    double volume;
    double shortfall;  // of flat faces inside a round shape
  } solids[] = {{"sphere", 32 * MDL_PI / 3, 0.015},
                {"box", 48, 0},
                {"capsule", 32 * MDL_PI / 3 + 24 * MDL_PI, 0.01},
                {"mesh", 1, 0},
                {"cylinder", 24 * MDL_PI, 0.01},
                {"ellipsoid", 8 * MDL_PI, 0.015},
                {"hfield", 44, 0},
                {"solid", 48, 0},
                {"cage", 162, 0},
                {"rope", 4 * MDL_PI / 3 + 9 * MDL_PI, 0.13}};
  for (size_t i = 0; i < MDL_COUNT_OF(solids); i++) {
    const double ratio = enclosed_volume(&glb, solids[i].name) / solids[i].volume;
    ck_assert_msg(ratio < 1 + 1e-5 && ratio > 1 - 1e-5 - solids[i].shortfall, "%s: %g",
                  solids[i].name, ratio);
  }
}

TEST(only_visible_groups_are_shown) {
  static const char xml[] = WORLD(
      "<geom name='two' size='1' group='2'/><geom name='three' size='1' group='3'/>"
      "<geom name='nine' size='1' group='9'/><geom name='clear' size='1' rgba='1 1 1 0'/>");
  const test_glb usual = exported(xml, "");
  ASSERT_CONTAINS(usual.json, "two");
  ck_assert_ptr_null(test_glb_find(&usual, "nodes.3"));
  const test_glb chosen = exported(xml, "--groups 3,5");
  ck_assert_int_eq(test_glb_node(&chosen, "three"), 2);
  ck_assert_int_eq(test_glb_node(&chosen, "nine"), 3);
  ck_assert_ptr_null(test_glb_find(&chosen, "meshes.1"));
  const test_outcome none = run_export(xml, "--groups 4");
  ASSERT_CONTAINS(none.err, "the picture is empty");
}

TEST(colours_are_linear_and_textures_keep_their_pixels) {
  static const char xml[] =
      "<mujoco><asset><texture name='t' type='2d' builtin='checker' width='6' height='4'"
      " rgb1='1 0 0' rgb2='0 0.5 1'/><material name='m' texture='t' texrepeat='2 3'"
      " texuniform='true' rgba='0.5 1 0 0.25'/></asset><worldbody>"
      "<geom name='floor' type='plane' size='5 7 1' material='m'/>"
      "<geom size='1' material='m' rgba='0 0 1 1'/></worldbody></mujoco>";
  const test_glb glb = exported(xml, "");
  ASSERT_CONTAINS(glb.json, "\"baseColorFactor\":[0.21404114,1,0,0.25]");
  ASSERT_CONTAINS(glb.json, "\"baseColorFactor\":[0,0,1,1]");
  ck_assert_ptr_nonnull(test_glb_find(&glb, "materials.0.alphaMode"));
  ck_assert_ptr_null(test_glb_find(&glb, "materials.1.alphaMode"));
  size_t count = 0;
  const float *uvs = test_glb_primitive(&glb, "floor", "attributes.TEXCOORD_0", &count);
  ck_assert(uvs[2] == 10 && uvs[3] == 21);
  png_image image = {.version = PNG_IMAGE_VERSION};
  const double size = test_number_or(test_glb_find(&glb, "bufferViews.0.byteLength"), 0);
  ck_assert(png_image_begin_read_from_memory(&image, glb.binary, (size_t)size));
  uint8_t pixels[6 * 4 * 3];
  ck_assert(image.width == 6 && image.height == 4 && image.format == PNG_FORMAT_RGB);
  ck_assert(png_image_finish_read(&image, NULL, pixels, 0, NULL));
  ck_assert_mem_eq(pixels, test_model(xml)->tex_data, sizeof pixels);
}

#define BONE(body, weight)                                                                      \
  "<bone body='" body "' bindpos='1 0 0' bindquat='1 0 0 1' vertid='0 1 2' vertweight='" weight \
  "'/>"

TEST(a_skin_keeps_its_four_strongest_bones) {
  const test_outcome run = run_export(
      "<mujoco><worldbody><body name='a' pos='0 0 5'/><body name='b'/><body name='c'/>"
      "<body name='d'/></worldbody><deformable>"
      "<skin name='hide' vertex='1 1 0 2 0 0 0 0 1' face='0 1 2'>" BONE("a", "8 1 1")
          BONE("b", "1 0 0") BONE("c", "4 0 0") BONE("d", "2 0 0")
              BONE("a", "6 0 0") "</skin></deformable></mujoco>",
      "");
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(run.err, "skin 'hide' has more than four bones at 1 of its 3 vertices");
  const test_glb glb = read_output();
  size_t count = 0;
  const uint16_t *joints = test_glb_primitive(&glb, "hide", "attributes.JOINTS_0", &count);
  const float *weights = test_glb_primitive(&glb, "hide", "attributes.WEIGHTS_0", &count);
  for (int i = 0; i < 4; i++) {
    ck_assert_int_eq(joints[i], ((const int[]){0, 4, 2, 3})[i]);
    ck_assert_double_eq_tol(weights[i], 0.4 - 0.1 * i, 1e-6);
  }
  ASSERT_CONTAINS(glb.json, "\"joints\":[2,3,4,5,6]");
  // The first vertex lies one along the x axis of its bind pose.
  const float *inverse =
      test_glb_data(&glb, test_glb_find(&glb, "skins.0.inverseBindMatrices"), &count);
  double local[3];
  for (int i = 0; i < 3; i++) {
    local[i] = inverse[i] + inverse[4 + i] + inverse[12 + i];
  }
  assert_placed(&glb, 2, local, (const double[]){1, 0, 5});
  assert_placed(&glb, 6, local, (const double[]){1, 0, 5});
}

TEST(names_stay_text) {
  const test_glb glb = exported(WORLD("<body name='a&quot;\\&#10;&#127;\xc3\xa9'/>"), "");
  ASSERT_CONTAINS(glb.json, "\"a\\\"\\\\\\u000a\\u007f\xc3\xa9\"");
}

TEST(binaries_and_archives_give_the_same_picture) {
  const test_outcome run = test_command(
      "m=$MODELS/skins.xml; modelc export $m -o a.glb && modelc load $m -o m.mjb &&"
      "modelc bundle $m -o m.mjz && modelc export m.mjb -o - | cmp - a.glb &&"
      "modelc export m.mjz -o - | cmp - a.glb");
  ASSERT_STATUS(run, 0);
}

static const char *const mistakes[][3] = {
    {jointed, "--key bnet", "no keyframe 'bnet'\nhelp: its keyframes are 0 bent\n"},
    {jointed, "--key 1", "no keyframe '1'"},
    {jointed, "--groups 1,6", "numbers from 0 to 5"},
    {jointed, "--groups 1,", "numbers from 0 to 5"},
    {jointed, "-o out.gltf", "-o OUT.glb"},
    {WORLD("<body pos='1e39 0 0'/>"), "", "too large for glTF"},
};

LOOP_TEST(mistakes_are_named, MDL_COUNT_OF(mistakes)) {
  const test_outcome run = run_export(mistakes[_i][0], mistakes[_i][1]);
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, mistakes[_i][2]);
}

static bool try_export(const mdl_options *options, void *model) {
  mdl_bytes *picture =
      mdl_model_export_glb(model, MDL_REFERENCE_POSE, MDL_VISIBLE_GROUPS, options, NULL);
  const bool ok = picture != NULL;
  mdl_bytes_free(picture);
  return ok;
}

static const char *const varied[] = {"models/skins.xml", "models/textures_files.xml",
                                     "models/mesh_files.xml", "models/flex_interpolated.xml"};

LOOP_TEST(every_refused_allocation_is_survived, MDL_COUNT_OF(varied)) {
  mdl_model *model = mdl_model_load(test_source_path(varied[_i]), NULL, NULL);
  ck_assert_ptr_nonnull(model);
  test_each_allocation(try_export, model);
  mdl_model_free(model);
}

TEST(a_glowing_material_emits_its_own_color) {
  const test_glb glb = exported(
      "<mujoco><asset><material name='lamp' rgba='1 0 1 1' emission='1'/></asset>"
      "<worldbody><geom size='1' material='lamp'/></worldbody></mujoco>",
      "");
  for (int i = 0; i < 3; i++) {
    const char *factor = test_glb_find(&glb, "materials.0.emissiveFactor.%d", i);
    ck_assert_double_eq_tol(test_number_or(factor, -1), i == 1 ? 0 : 1, 1e-6);
  }
}

TEST(a_rope_without_radius_still_shows) {
  const test_glb glb = exported(
      WORLD("<flexcomp name='rope' dim='1' count='2 1 1' spacing='1 1 1' radius='0'/>"), "");
  size_t count = 0;
  const float *points = test_glb_primitive(&glb, "rope", "attributes.POSITION", &count);
  double radius = 0;
  for (size_t i = 0; i < count; i++) {
    radius = fmax(radius, hypot((double)points[3 * i + 1], (double)points[3 * i + 2]));
  }
  ck_assert_double_gt(radius, 0);
  ck_assert_double_lt(radius, 0.02);
}

TEST(a_vertex_beyond_single_precision_is_refused) {
  const test_outcome run = run_export(WORLD("<geom type='box' size='1e39 1 1'/>"), "");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, "too large for glTF");
}

TEST(a_gray_texture_is_left_out_with_a_warning) {
  const test_outcome copy = test_command("cp $MODELS/assets/tiles.png .");
  ASSERT_STATUS(copy, 0);
  const test_outcome run = run_export(
      "<mujoco><asset><texture type='2d' file='tiles.png' nchannel='1'/>"
      "<material name='m' texture='tiles'/></asset>"
      "<worldbody><geom size='1' material='m'/></worldbody></mujoco>",
      "");
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(run.err, "texture 'tiles' is left out");
  const test_glb glb = read_output();
  ck_assert(test_glb_find(&glb, "materials.0") && !test_glb_find(&glb, "images.0"));
}

#define MAPPED(role, geoms)                                                                       \
  "<mujoco><statistic extent='5'/><asset><texture name='t' type='2d' builtin='checker' width='2'" \
  " height='2'/><material name='m' texrepeat='3 4'><layer texture='t' role='" role                \
  "'/></material>"                                                                                \
  "</asset><worldbody>" geoms "</worldbody></mujoco>"

TEST(an_endless_plane_repeats_its_texture_by_the_metre) {
  const test_glb glb =
      exported(MAPPED("rgb", "<geom name='g' type='plane' size='0 0 1' material='m'/>"), "");
  size_t count = 0;
  const float *uvs = test_glb_primitive(&glb, "g", "attributes.TEXCOORD_0", &count);
  // The corners (-10, -10) and (10, -10).
  ck_assert(uvs[0] == -15.5F && uvs[1] == 19.5F && uvs[2] == 14.5F);
  ASSERT_LACKS(glb.json, "TANGENT");
}

TEST(a_normal_map_gets_unit_tangents_along_the_texture) {
  const test_glb glb = exported(MAPPED("normal",
                                       "<geom name='g' type='plane' size='1 2 1' material='m'/>"
                                       "<geom name='ball' size='1' material='m'/>"),
                                "");
  size_t count = 0;
  const float *tangents = test_glb_primitive(&glb, "g", "attributes.TANGENT", &count);
  ck_assert(tangents[0] == 1 && tangents[1] == 0 && tangents[2] == 0 && tangents[3] == 1);
  tangents = test_glb_primitive(&glb, "ball", "attributes.TANGENT", &count);
  const float *normals = test_glb_primitive(&glb, "ball", "attributes.NORMAL", &count);
  for (size_t i = 0; i < count; i++) {
    const float *t = tangents + 4 * i;
    const float *n = normals + 3 * i;
    ck_assert_float_eq_tol(t[0] * t[0] + t[1] * t[1] + t[2] * t[2], 1, 1e-5);
    ck_assert_float_eq_tol(t[0] * n[0] + t[1] * n[1] + t[2] * n[2], 0, 1e-5);
    ck_assert(t[3] == 1);
  }
}
