// What the rules for releases before 3.12 change. The values are those that MuJoCo's own builds
// gave.
#include <math.h>

#include "base/rules.h"
#include "mjcf_enums.h"
#include "support/files.h"
#include "support/mjcf.h"

#define REFUSED NAN

typedef struct outcome {
  const char *release;
  double value;
} outcome;

// One item of an array or a size, on both sides of a change.
static const struct {
  mdl_rule_id rule;
  const char *xml;
  const char *name;
  int index;
  outcome outcomes[2];
} changes[] = {
    {MDL_RULE_MASS_BELOW_STATIC_CHILDREN,
     "<mujoco><worldbody><body><joint/><body><body><geom size='1'/></body></body>"
     "</body></worldbody></mujoco>",
     "nv",
     0,
     {{"3.2.7", REFUSED}, {"3.3.1", 1}}},
    {MDL_RULE_MASSLESS_GEOMS_IGNORED,
     "<mujoco><worldbody><body><geom size='1' pos='2 0 0' mass='0'/></body></worldbody>"
     "</mujoco>",
     "body_ipos",
     3,
     {{"3.3.3", 2}, {"3.3.7", 0}}},
    {MDL_RULE_MASSLESS_GEOMS_IGNORED,
     "<mujoco><worldbody><body><geom size='1' mass='0'/><geom size='1' mass='0'/>"
     "</body></worldbody></mujoco>",
     "nbody",
     0,
     {{"3.3.3", REFUSED}, {"3.3.7", 2}}},
    {MDL_RULE_INVERSE_WEIGHTS_BORROW,
     "<mujoco><worldbody><body name='a'><joint name='j'/><geom size='1'/>"
     "<site name='s'/></body></worldbody></mujoco>",
     "body_invweight0",
     2,
     {{"3.6.0", 0.00019894368}, {"3.9.0", 0}}},
    {MDL_RULE_BODY_MARGIN_INCLUDES_GAP,
     "<mujoco><worldbody><geom size='1' margin='0.5' gap='0.25'/></worldbody></mujoco>",
     "body_margin",
     0,
     {{"3.10.0", 0.5}, {"3.12.0", 0.75}}},
    {MDL_RULE_MOCAP_WELD_GROUP,
     "<mujoco><worldbody><body mocap='true'/></worldbody></mujoco>",
     "body_weldid",
     1,
     {{"3.10.0", 0}, {"3.12.0", 1}}},
    {MDL_RULE_FUSE_DESPITE_REFERENCES,
     "<mujoco><compiler fusestatic='true'/><worldbody><body/><light/></worldbody>"
     "</mujoco>",
     "nbody",
     0,
     {{"3.3.2", 2}, {"3.3.3", 1}}},
    {MDL_RULE_FUSED_INERTIA_MISPLACED,
     "<mujoco><compiler fusestatic='true'/><worldbody><body><joint/><geom size='1'/>"
     "<body name='b' pos='2 0 0' euler='0 0 90'>"
     "<inertial pos='1 0 0' mass='999' diaginertia='900 500 600'/></body></body>"
     "</worldbody></mujoco>",
     "body_ipos",
     3,
     {{"3.10.0", 0.57770262}, {"3.12.0", 0.38513508}}},
    {MDL_RULE_FUSED_INERTIA_UNTURNED,
     "<mujoco><compiler fusestatic='true'/><worldbody><body><joint/><geom size='1'/>"
     "<body name='b' pos='2 0 0' euler='0 0 90'>"
     "<inertial pos='1 0 0' mass='999' diaginertia='900 500 600'/></body></body>"
     "</worldbody></mujoco>",
     "body_inertia",
     5,
     {{"3.5.0", 2575.5161}, {"3.6.0", 2175.5161}}},
    {MDL_RULE_GEOM_CHOOSES_MESH_SHELL,
     "<mujoco><asset><mesh name='m' vertex='0 0 0 3 0 0 0 2 0 0 0 1'/></asset>"
     "<worldbody><body><geom type='mesh' mesh='m' shellinertia='true'/></body>"
     "</worldbody></mujoco>",
     "body_ipos",
     3,
     {{"3.2.7", 0.23363209}, {"3.3.1", REFUSED}}},
    {MDL_RULE_GEOM_CHOOSES_MESH_SHELL,
     "<mujoco><asset>"
     "<mesh name='m' vertex='0 0 0 2 0 0 2 1 0 0 1 0' face='0 1 2 0 2 3'/></asset>"
     "<worldbody><geom type='mesh' mesh='m' contype='0' conaffinity='0'/></worldbody>"
     "</mujoco>",
     "geom_pos",
     0,
     {{"3.2.7", 0}, {"3.3.1", REFUSED}}},
    {MDL_RULE_SINGLE_PRECISION_MESHES,
     "<mujoco><asset>"
     "<mesh name='m' vertex='0 0 0 3 0 0 0 2 0 0 0 1' refpos='-1e6 0 0' scale='0.1 1 "
     "1'/></asset><worldbody><geom type='mesh' mesh='m'/></worldbody></mujoco>",
     "geom_size",
     2,
     {{"3.2.7", 1.5199921}, {"3.3.1", 1.5211616}}},
    {MDL_RULE_PAIRED_MESH_HAS_HULL,
     "<mujoco><asset>"
     "<mesh name='m' vertex='0 0 0 3 0 0 0 2 0 0 0 1' face='0 2 1 0 1 3 0 3 2 1 2 3'/>"
     "</asset><worldbody>"
     "<geom name='a' type='mesh' mesh='m' contype='0' conaffinity='0'/><body>"
     "<geom name='b' size='1'/></body></worldbody><contact><pair geom1='a' geom2='b'/>"
     "</contact></mujoco>",
     "mesh_graphadr",
     0,
     {{"3.3.3", -1}, {"3.3.7", 0}}},
    {MDL_RULE_SEVERAL_NORMALS_PER_VERTEX,
     "<mujoco><asset>"
     "<mesh name='m' vertex='0 0 0 3 0 0 0 2 0 0 0 1' face='0 2 1 0 1 3 0 3 2 1 2 3' "
     "normal='0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1 0 0 1'/></asset><worldbody>"
     "<geom type='mesh' mesh='m'/></worldbody></mujoco>",
     "mesh_facenormal",
     1,
     {{"3.3.3", 2}, {"3.3.7", 4}}},
    {MDL_RULE_FIT_ENCLOSES_VERTICES,
     "<mujoco><compiler fitaabb='true'/><asset>"
     "<mesh name='m' vertex='0 0 0 3 0 0 0 2 0 0 0 1'/></asset><worldbody>"
     "<geom type='capsule' mesh='m'/></worldbody></mujoco>",
     "geom_size",
     1,
     {{"3.3.3", 1.2784351}, {"3.3.7", 0.66618288}}},
    {MDL_RULE_FIT_SHIFTS_MESH,
     "<mujoco><compiler fitaabb='true'/><asset>"
     "<mesh name='m' vertex='0 0 0 3 0 0 0 2 0 0 0 1'/></asset><worldbody>"
     "<geom type='box' mesh='m'/><geom type='mesh' mesh='m'/></worldbody></mujoco>",
     "geom_pos",
     3,
     {{"3.3.3", 0.70363365}, {"3.3.7", 0.75}}},
    {MDL_RULE_MIRROR_ANY_MESH,
     "<mujoco><asset>"
     "<mesh name='m' vertex='0 0 0 3 0 0 0 2 0 0 0 1' face='0 2 1 0 1 3 0 3 2 1 2 3' "
     "scale='-1 1 1'/></asset><worldbody><geom type='mesh' mesh='m'/></worldbody>"
     "</mujoco>",
     "mesh_face",
     1,
     {{"3.6.0", 2}, {"3.9.0", 1}}},
    {MDL_RULE_HULL_TAKES_FURTHEST_FIRST,
     "<mujoco><asset>"
     "<mesh name='m' vertex='0 0 0 9 0 1 1 8 0 0 1 7 5 5 4 -2 3 3 3 -3 2 3 3 -2 7 4 0 "
     "4 0 6 1 6 5' maxhullvert='6'/></asset><worldbody><geom type='mesh' mesh='m'/>"
     "</worldbody></mujoco>",
     "mesh_pos",
     0,
     {{"3.9.0", 2.0299435}, {"3.10.0", 2.1954708}}},
    {MDL_RULE_NORMALS_SCALE_INVERSELY,
     "<mujoco><asset>"
     "<mesh name='m' vertex='0 0 0 3 0 0 0 2 0 0 0 1' face='0 2 1 0 1 3 0 3 2 1 2 3' "
     "scale='1 1 4' smoothnormal='true'/></asset><worldbody>"
     "<geom type='mesh' mesh='m'/></worldbody></mujoco>",
     "mesh_normal",
     0,
     {{"3.10.0", -0.42446536}, {"3.12.0", -0.98648489}}},
    {MDL_RULE_OBJ_QUADS_CUT_BY_DIAGONAL,
     "<mujoco><asset><mesh name='m' file='roof.obj'/></asset><worldbody>"
     "<geom type='mesh' mesh='m'/></worldbody></mujoco>",
     "mesh_face",
     2,
     {{"3.10.0", 0}, {"3.12.0", 3}}},
    {MDL_RULE_ZERO_DAMPING_OVERRIDES,
     "<mujoco><default><position kv='2'/></default><worldbody><body name='a'>"
     "<joint name='j'/><geom size='1'/><site name='s'/></body></worldbody><actuator>"
     "<position joint='j' kv='0'/></actuator></mujoco>",
     "actuator_biasprm",
     2,
     {{"3.3.2", -2}, {"3.3.3", 0}}},
    {MDL_RULE_NEGATIVE_TERMS_ABSENT,
     "<mujoco><default><muscle force='5'/></default><worldbody><body name='a'>"
     "<joint name='j'/><geom size='1'/><site name='s'/></body></worldbody><actuator>"
     "<muscle joint='j' force='-1' lengthrange='0 1'/></actuator></mujoco>",
     "actuator_gainprm",
     2,
     {{"3.3.2", -1}, {"3.3.3", 5}}},
    {MDL_RULE_CYLINDER_BIAS_TRUNCATED,
     "<mujoco><worldbody><body name='a'><joint name='j'/><geom size='1'/>"
     "<site name='s'/></body></worldbody><actuator>"
     "<cylinder joint='j' timeconst='1' area='1' bias='1 2 3' diameter='1'/></actuator>"
     "</mujoco>",
     "actuator_biasprm",
     1,
     {{"3.3.2", 2}, {"3.3.3", 0}}},
    {MDL_RULE_INTVELOCITY_NEEDS_ACTRANGE,
     "<mujoco><worldbody><body name='a'><joint name='j'/><geom size='1'/>"
     "<site name='s'/></body></worldbody><actuator><intvelocity joint='j'/></actuator>"
     "</mujoco>",
     "actuator_actlimited",
     0,
     {{"3.10.0", REFUSED}, {"3.12.0", 0}}},
    {MDL_RULE_INTVELOCITY_LOSES_FEEDBACK,
     "<mujoco><worldbody><body name='a'><joint name='j' range='0 9'/><geom size='1'/>"
     "<site name='s'/></body></worldbody><actuator>"
     "<intvelocity joint='j' inheritrange='1' ctrlrange='0 1'/></actuator></mujoco>",
     "actuator_biastype",
     0,
     {{"3.3.2", 1}, {"3.3.3", REFUSED}}},
    {MDL_RULE_DAMPER_INHERITS_KV,
     "<mujoco><default><damper kv='2' ctrlrange='0 1'/></default><worldbody>"
     "<body name='a'><joint name='j'/><geom size='1'/><site name='s'/></body>"
     "</worldbody><actuator><damper joint='j'/></actuator></mujoco>",
     "actuator_gainprm",
     2,
     {{"3.10.0", 0}, {"3.12.0", -2}}},
    {MDL_RULE_MOTOR_HAS_ONE_INPUT,
     "<mujoco><worldbody><body name='a'><joint name='j'/><geom size='1'/>"
     "<site name='s'/></body></worldbody><actuator>"
     "<dcmotor joint='j' motorconst='1' resistance='2' input='velocity' controller='3 "
     "1'/></actuator></mujoco>",
     "actuator_gainprm",
     8,
     {{"3.10.0", 2}, {"3.12.0", REFUSED}}},
    {MDL_RULE_REPLICATE_STEPS_AFTER_TURNING,
     "<mujoco><worldbody><replicate count='3' offset='1 0 0' euler='0 0 90'><site/>"
     "</replicate></worldbody></mujoco>",
     "site_pos",
     6,
     {{"3.2.7", 2}, {"3.3.1", 1}}},
    {MDL_RULE_SHORT_KEYFRAMES_PADDED,
     "<mujoco><worldbody><body name='a'><joint name='j'/><geom size='1'/>"
     "<site name='s'/></body><body><joint/><geom size='1'/></body></worldbody>"
     "<keyframe><key qpos='3'/></keyframe></mujoco>",
     "key_qpos",
     0,
     {{"3.3.3", REFUSED}, {"3.3.7", 3}}},
    {MDL_RULE_COPIES_KEEP_PLAIN_WRAPS,
     "<mujoco><worldbody><replicate count='2'><site name='a' pos='-2 0 0'/>"
     "<geom name='g' size='1'/><site name='b' pos='2 0 0'/></replicate></worldbody>"
     "<tendon><spatial><site site='a'/><geom geom='g'/><site site='b'/></spatial>"
     "</tendon></mujoco>",
     "ntendon",
     0,
     {{"3.5.0", 0}, {"3.6.0", 2}}},
    {MDL_RULE_RANGEFINDER_IS_POSITIVE,
     "<mujoco><worldbody><body name='a'><joint name='j'/><geom size='1'/>"
     "<site name='s'/></body></worldbody><sensor><rangefinder site='s'/></sensor>"
     "</mujoco>",
     "sensor_datatype",
     0,
     {{"3.3.7", 1}, {"3.5.0", 0}}},
    {MDL_RULE_DISTANCE_IS_POSITIVE,
     "<mujoco><worldbody><body name='a'><joint name='j'/><geom size='1'/>"
     "<site name='s'/></body><geom name='g' size='1'/></worldbody><sensor>"
     "<distance body1='a' geom2='g'/></sensor></mujoco>",
     "sensor_datatype",
     0,
     {{"3.3.3", 1}, {"3.3.7", 0}}},
    {MDL_RULE_CAMERA_OPTICS_RESTATED,
     "<mujoco><default><camera sensorsize='2 2' resolution='4 4'/></default><worldbody>"
     "<camera focal='1 1'/></worldbody></mujoco>",
     "cam_fovy",
     0,
     {{"3.3.7", REFUSED}, {"3.5.0", 90.000003}}},
    {MDL_RULE_CAMERA_INHERITS_USER,
     "<mujoco><size nuser_cam='1'/><default><camera user='7'/></default><worldbody>"
     "<camera/></worldbody></mujoco>",
     "cam_user",
     0,
     {{"3.10.0", 0}, {"3.12.0", 7}}},
    {MDL_RULE_SPARSE_MOMENT_SIZES,
     "<mujoco><worldbody><body name='a'><joint name='j'/><geom size='1'/>"
     "<site name='s'/></body><body><freejoint/><geom size='1'/></body></worldbody>"
     "<actuator><motor site='s'/></actuator></mujoco>",
     "nJmom",
     0,
     {{"3.5.0", 7}, {"3.6.0", 1}}},
    {MDL_RULE_SMALL_ENDLESS_PLANE,
     "<mujoco><worldbody><geom type='plane' size='0 0 1'/></worldbody></mujoco>",
     "stat.extent",
     0,
     {{"3.9.0", 2}, {"3.10.0", 0.4}}},
    {MDL_RULE_CONTACT_HOLDS_ADHESION,
     "<mujoco><size nconmax='500000'/><worldbody></worldbody></mujoco>",
     "narena",
     0,
     {{"3.10.0", 3.0198989e+08}, {"3.12.0", 3.0513562e+08}}},
};

static double item_of(const mdl_model *model, const char *name, int index) {
  const mdl_array array = mdl_model_array(model, name);
  switch (array.name ? array.type : MDL_SCALAR_INT64) {
    case MDL_SCALAR_DOUBLE:
      return ((const double *)array.data)[index];
    case MDL_SCALAR_FLOAT:
      return ((const float *)array.data)[index];
    case MDL_SCALAR_INT32:
      return ((const int32_t *)array.data)[index];
    case MDL_SCALAR_BOOL:
      return ((const uint8_t *)array.data)[index];
    default:
      return (double)mdl_model_size(model, name);
  }
}

LOOP_TEST(a_rule_changes_what_it_says, 2 * MDL_COUNT_OF(changes)) {
  const size_t row = (size_t)_i / 2;
  const outcome *both = changes[row].outcomes;
  const mdl_rule_id rule = changes[row].rule;
  ck_assert(mdl_holds_in(mdl_release_parse(both[0].release), rule) !=
            mdl_holds_in(mdl_release_parse(both[1].release), rule));
  test_scratch_text("roof.obj",
                    "v 0 0 0\nv 3 0 0\nv 4 1 0\nv 0 1 0\nv 1 0.5 1\n"
                    "f 3 2 1 4\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n");
  const outcome *expected = &both[_i % 2];
  test_release(expected->release);
  if (isnan(expected->value)) {
    ck_assert_uint_gt(mdl_diags_errors(test_errors(changes[row].xml)), 0);
    return;
  }
  const double value = item_of(test_model(changes[row].xml), changes[row].name, changes[row].index);
  ck_assert_msg(fabs(value - expected->value) <= 1e-6 * fmax(fabs(expected->value), 1e-3),
                "%s in %s: %.8g, not %.8g", mdl_rules[rule].name, expected->release, value,
                expected->value);
}

static mdl_model *load(const char *release, const char *name, const char *text, mdl_diags *diags) {
  mdl_options options = MDL_OPTIONS_INIT;
  options.release = mdl_release_parse(release);
  return mdl_model_load(test_scratch_text(name, text), &options, diags);
}

#define CLOTH(contents) \
  WORLD("<flexcomp name='cloth' dim='2' count='3 3 1' spacing='1 1 1'>" contents "</flexcomp>")
#define BALL "<body><joint name='j'/><geom size='1'/><site name='s'/></body>"

static const struct {
  const char *refusing;
  const char *taking;
  const char *message;
  const char *xml;
} refusals[] = {
    {"3.6.0", "3.9.0", "flexes only for MuJoCo 3.9 or later; 3.6.0 builds flex 'cloth'",
     CLOTH("<edge equality='true'/>")},
    {"3.10.0", "3.12.0", "bends and has a pinned vertex",
     CLOTH("<elasticity young='1' thickness='0.1' elastic2d='bend'/><pin id='0'/>")},
    {"3.9.0", "3.10.0", "interpolated shells",
     WORLD("<flexcomp name='f' type='box' dim='2' dof='trilinear' count='2 2 2' spacing='1 1 1'>"
           "<contact selfcollide='none'/><elasticity young='1' thickness='0.1' "
           "elastic2d='stretch'/></flexcomp>")},
    {"3.5.0", "3.6.0", "geoms of type sdf",
     "<mujoco><asset><mesh name='m' vertex='0 0 0 3 0 0 0 2 0 0 0 1'/></asset>"
     "<worldbody><geom type='sdf' mesh='m'/></worldbody></mujoco>"},
    {"3.5.0", "3.6.0", "list a joint twice",
     "<mujoco><worldbody>" BALL "</worldbody><tendon><fixed><joint joint='j' coef='1'/>"
     "<joint joint='j' coef='2'/></fixed></tendon></mujoco>"},
    {"3.2.7", "3.3.1", "wrong number of copies of actuator",
     "<mujoco><worldbody><replicate count='2'>" BALL "</replicate></worldbody>"
     "<tendon><fixed name='t'><joint joint='j' coef='1'/></fixed></tendon>"
     "<actuator><motor name='m' tendon='t'/></actuator></mujoco>"},
    {"3.5.0", "3.6.0", "crashes when fusestatic removes the body",
     "<mujoco><compiler fusestatic='true'/><worldbody><body><camera/></body></worldbody></mujoco>"},
    {"3.3.2", "3.3.3", "fewer than 3 channels",
     "<mujoco><asset><texture type='2d' file='tiles.png' nchannel='1'/></asset></mujoco>"},
    {"3.3.3", "3.3.7", "flipping an image",
     "<mujoco><asset><texture type='2d' file='tiles.png' nchannel='4' "
     "hflip='true'/></asset></mujoco>"},
    {"3.6.0", "3.9.0", "needs MuJoCo 3.7 or later",
     "<mujoco><asset><texture type='2d' file='texel.ktx'/></asset></mujoco>"},
};

static void copy_asset(const char *name, const char *path) {
  size_t size = 0;
  const char *bytes = test_read_file(test_source_path(path), &size);
  test_scratch_write(name, bytes, size);
}

LOOP_TEST(what_cannot_be_right_is_refused_by_name, MDL_COUNT_OF(refusals)) {
  copy_asset("tiles.png", "models/assets/tiles.png");
  copy_asset("texel.ktx", "models/assets/texel.ktx");
  mdl_diags *diags = mdl_diags_new();
  mdl_model *model = load(refusals[_i].taking, "model.xml", refusals[_i].xml, diags);
  ck_assert_msg(model, "%s", test_render(diags));
  mdl_model_free(model);
  ck_assert_ptr_null(load(refusals[_i].refusing, "model.xml", refusals[_i].xml, diags));
  ASSERT_DIAG(diags, "release", refusals[_i].message, 1);
  mdl_diags_free(diags);
}

TEST(a_save_restates_the_sensor_of_a_camera_where_the_release_asks) {
  test_release("3.3.7");
  const char *saved = test_saved(
      "<mujoco><default><camera sensorsize='2 2' resolution='4 4'/></default>"
      "<worldbody><camera focal='1 1' sensorsize='2 2' resolution='4 4'/></worldbody></mujoco>");
  ck_assert_ptr_nonnull(strstr(saved, "resolution=\"4 4\" sensorsize=\"2 2\" focal=\"1 1\""));
}

TEST(an_attached_class_undoes_what_older_words_set_above_it) {
  test_release("3.3.1");
  test_scratch_text("part.xml", WORLD("<body name='b'><camera/><light/></body>"));
  const mdl_model *m = test_model(
      "<mujoco><default><camera orthographic='true'/><light directional='true'/></default>"
      "<asset><model name='part' file='part.xml'/></asset>"
      "<worldbody><attach model='part' body='b' prefix='p'/></worldbody></mujoco>");
  ck_assert_int_eq(m->cam_projection[0], MDL_PROJECTION_PERSPECTIVE);
  ck_assert_int_eq(m->light_type[0], MDL_LIGHT_SPOT);
}

TEST(an_attach_cuts_keyframes_before_3_3_6) {
  static const char xml[] =
      "<mujoco><asset><model name='part' file='part.xml'/></asset><worldbody>"
      "<attach model='part' body='b' prefix='p'/>" BALL
      "</worldbody><keyframe><key qpos='3'/></keyframe></mujoco>";
  test_scratch_text("part.xml", WORLD("<body name='b'/>"));
  test_release("3.3.3");
  ck_assert_double_eq(test_model(xml)->key_qpos[0], 0);
  ASSERT_DIAG(test_warnings(xml), "other-release", "cuts 'qpos' to the 0 values", 1);
}

TEST(actuators_on_joints_are_replicated_in_3_2) {
  test_release("3.2.7");
  const mdl_model *m = test_model("<mujoco><worldbody><replicate count='2'>" BALL
                                  "</replicate></worldbody>"
                                  "<actuator><motor joint='j'/></actuator></mujoco>");
  ck_assert_int_eq(m->nu, 2);
}

TEST(an_attach_once_needed_its_model_and_its_body) {
  test_scratch_text("part.xml", WORLD("<body name='b'/>"));
  test_release("3.2.7");
  ASSERT_DIAG(test_errors("<mujoco><asset><model name='part' file='part.xml'/></asset>"
                          "<worldbody><attach model='part' prefix='p'/></worldbody></mujoco>"),
              "missing", "the attribute 'body'", 1);
  test_release("3.10.0");
  ASSERT_DIAG(test_errors(WORLD("<body name='b'/><attach body='b' prefix='p'/>")), "missing",
              "the attribute 'model'", 1);
}

TEST(plugins_that_were_removed_take_their_slots) {
  static const char xml[] =
      "<mujoco><extension><plugin plugin='mujoco.sensor.touch_grid'/></extension><worldbody>" BALL
      "</worldbody><sensor><plugin plugin='mujoco.sensor.touch_grid' objtype='site' objname='s'>"
      "<config key='size' value='2 2'/><config key='fov' value='45 45'/><config key='gamma' "
      "value='0'/>"
      "</plugin></sensor></mujoco>";
  static const outcome slots[] = {{"3.3.2", 9}, {"3.3.3", 8}, {"3.3.7", 7}};
  for (size_t i = 0; i < MDL_COUNT_OF(slots); i++) {
    test_release(slots[i].release);
    ck_assert_int_eq(test_model(xml)->plugin[0], (int)slots[i].value);
  }
}

TEST(a_urdf_loses_the_folders_of_its_meshes_before_3_7) {
  static const char urdf[] =
      "<robot name='r'><link name='l'><collision><geometry>"
      "<mesh filename='nowhere/bracket.stl'/></geometry></collision></link></robot>";
  copy_asset("bracket.stl", "models/assets/bracket.stl");
  mdl_model *model = load("3.6.0", "robot.urdf", urdf, NULL);
  ck_assert_ptr_nonnull(model);
  ck_assert_str_eq(model->paths, "bracket.stl");
  mdl_model_free(model);
  ck_assert_ptr_null(load("3.9.0", "robot.urdf", urdf, NULL));
}
