// Edits that move things: keyframes that follow, attaching, expanding, copying, and classes.
#include <libmodel.h>
#include <string.h>

#include "support/allocator.h"
#include "support/command.h"
#include "support/files.h"
#include "support/mjcf.h"

#define WITH(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char arm[] =
    "<mujoco><default><geom size='1'/><default class='soft'><geom density='10'/>"
    "<default class='rough'><geom friction='9'/></default></default></default><worldbody>"
    "<body name='a'><joint name='a' range='-33.3 71'/><geom name='a' class='soft'/>"
    "<site name='tip' pos='1 0 0' euler='0 0 90'/></body>"
    "<body name='b'><joint name='b'/><geom name='b' class='rough'/></body>"
    "<body name='m' mocap='true'><geom name='m' friction='7'/></body></worldbody>"
    "<tendon><fixed name='t'><joint joint='a' coef='1'/></fixed></tendon>"
    "<actuator><general name='a' tendon='t' dyntype='filter'/>"
    "<general name='b' joint='b' dyntype='filter'/></actuator>"
    "<sensor><actuatorfrc actuator='a'/><jointpos joint='b'/></sensor><keyframe>"
    "<key name='k' qpos='1 2' qvel='3 4' act='5 6' ctrl='7 8' mpos='1 2 3'/></keyframe></mujoco>";

static const char hand[] =
    "<mujoco>\n<worldbody><body name='h'><joint name='h' type='slide' ref='0.5'/>\n"
    "<geom name='h' size='1'/></body></worldbody><actuator><motor joint='h'/></actuator>"
    "<keyframe><key name='shut' qpos='9' ctrl='9'/></keyframe></mujoco>";

static void assert_value(mdl_spec *spec, const char *kind, const char *name, const char *attribute,
                         const char *want) {
  mdl_diags *diags = mdl_diags_new();
  mdl_bytes *got = mdl_spec_get(spec, mdl_spec_lookup(spec, kind, name), attribute, diags);
  ASSERT_OK(diags, got);
  ck_assert_str_eq(got->data, want);
  mdl_bytes_free(got);
  mdl_diags_free(diags);
}

// What is read is also what is compiled and saved.
static void assert_key(mdl_spec *spec, const char *qpos, const char *ctrl) {
  assert_value(spec, "key", "k", "qpos", qpos);
  assert_value(spec, "key", "k", "ctrl", ctrl);
  mdl_diags *diags = mdl_diags_new();
  mdl_model *model = mdl_spec_compile(spec, diags);
  ASSERT_OK(diags, model);
  double values[16];
  const ptrdiff_t count =
      mdl_element_numbers(mdl_spec_lookup(spec, "key", "k"), "qpos", values, 16);
  ck_assert_int_eq(count, mdl_model_size(model, "nq"));
  ck_assert_mem_eq(values, mdl_model_doubles(model, "key_qpos"), (size_t)count * sizeof *values);
  ck_assert_int_eq(mdl_spec_roundtrip(spec, NULL, 0, NULL), MDL_SAME);
  mdl_model_free(model);
  mdl_diags_free(diags);
}

static mdl_spec *load_hand(const mdl_options *options) {
  return mdl_spec_load_memory(hand, strlen(hand), "hand.xml", options, NULL);
}

TEST(a_new_joint_rests_and_the_others_keep_their_values) {
  mdl_spec *spec = test_spec(arm);
  mdl_element *body = mdl_spec_add(spec, mdl_spec_lookup(spec, "body", "a"), "body", NULL, NULL);
  mdl_element *joint = mdl_spec_add(spec, body, "joint", NULL, NULL);
  assert_value(spec, "key", "k", "qpos", "1 0 2");  // though the body has no mass yet
  ck_assert(mdl_spec_add(spec, body, "geom", NULL, NULL));
  ck_assert(mdl_spec_set(spec, joint, "ref", "0.25", NULL));
  assert_key(spec, "1 0.25 2", "7 8");
  ck_assert(mdl_spec_set(spec, joint, "ref", NULL, NULL));
  ck_assert(mdl_spec_set(spec, joint, "type", "ball", NULL));
  assert_key(spec, "1 1 0 0 0 2", "7 8");
  assert_value(spec, "key", "k", "qvel", "3 0 0 0 4");

  ck_assert(mdl_spec_set(spec, mdl_spec_lookup(spec, "key", "k"), "qpos", "4 0 1 0 0 5", NULL));
  body = mdl_spec_add(spec, mdl_spec_lookup(spec, "body", "world"), "body", NULL, NULL);
  ck_assert(mdl_spec_add(spec, body, "freejoint", NULL, NULL));
  ck_assert(mdl_spec_add(spec, body, "geom", NULL, NULL));
  ck_assert(mdl_spec_set(spec, body, "pos", "6 7 8", NULL));
  assert_key(spec, "4 0 1 0 0 5 6 7 8 1 0 0 0", "7 8");
}

TEST(deleting_takes_values_and_dependents_along) {
  mdl_spec *spec = test_spec(arm);
  mdl_element *tendon = mdl_spec_lookup(spec, "tendon", "t");
  ck_assert(mdl_spec_delete_with_dependents(spec, mdl_spec_lookup(spec, "body", "a"), NULL));
  ck_assert(!mdl_spec_contains(spec, tendon));
  ck_assert_uint_eq(mdl_element_list_kind(mdl_spec_root(spec), "sensor", NULL, 0), 1);
  assert_key(spec, "2", "8");
  assert_value(spec, "key", "k", "act", "6");
  ck_assert(mdl_spec_delete(spec, mdl_spec_lookup(spec, "body", "m"), NULL));
  assert_value(spec, "key", "k", "mpos", "");
  assert_key(spec, "2", "8");
}

TEST(an_actuator_with_several_controls_moves_as_one) {
  mdl_spec *spec = test_spec(
      "<mujoco><worldbody><body><joint name='j'/><geom size='1'/></body></worldbody><actuator>"
      "<pid name='p' joint='j' input='pos vel'/><motor joint='j'/></actuator>"
      "<keyframe><key name='k' qpos='1' ctrl='2 3 4'/></keyframe></mujoco>");
  ck_assert(mdl_spec_delete(spec, mdl_spec_lookup(spec, "actuator", "p"), NULL));
  assert_key(spec, "1", "4");
}

TEST(a_vector_that_is_too_long_waits_for_its_joints) {
  mdl_spec *spec = test_spec(arm);
  ck_assert(mdl_spec_set(spec, mdl_spec_lookup(spec, "key", "k"), "qpos", "4 5 6", NULL));
  ck_assert(
      mdl_spec_add(spec, mdl_spec_lookup(spec, "body", "a"), "joint", WITH("axis", "1 0 0"), NULL));
  assert_key(spec, "4 5 6", "7 8");
}

TEST(a_model_attached_at_a_site_has_its_pose_and_its_place_in_keyframes) {
  mdl_spec *spec = test_spec(arm);
  mdl_spec *child = load_hand(NULL);
  mdl_element *attach =
      mdl_spec_attach(spec, mdl_spec_lookup(spec, "site", "tip"), child, NULL, "r/", NULL);
  mdl_spec_free(child);
  mdl_element *world = mdl_spec_lookup(spec, "body", "world");
  mdl_element *waiting = mdl_spec_add(spec, world, "frame", NULL, NULL);
  mdl_element *frame = mdl_element_parent(attach);
  assert_key(spec, "1 0.5 2", "7 8 0");
  mdl_model *before = mdl_spec_compile(spec, NULL);

  ck_assert(mdl_spec_expand(spec, NULL));
  ck_assert(!mdl_spec_contains(spec, attach) && !mdl_spec_contains(spec, frame));
  ck_assert(mdl_spec_contains(spec, waiting));
  mdl_model *after = mdl_spec_compile(spec, NULL);
  ck_assert(mdl_model_equal(before, after, NULL, 0));
  assert_value(spec, "body", "r/h", "pos", "1 0 0");
  assert_value(spec, "body", "r/h", "quat", "0.7071067811865476 0 0 0.7071067811865475");
  assert_value(spec, "key", "r/shut", "qpos", "0 9 0");
  ck_assert(mdl_spec_delete_with_dependents(spec, mdl_spec_lookup(spec, "joint", "a"), NULL));
  assert_key(spec, "0.5 2", "8 0");
  assert_value(spec, "key", "r/shut", "ctrl", "0 9");
  mdl_model_free(before);
  mdl_model_free(after);
}

TEST(a_mistake_in_an_attached_model_is_shown_in_its_own_file) {
  mdl_spec *spec = test_spec(arm);
  mdl_spec *child = load_hand(NULL);
  ck_assert(mdl_spec_set(child, mdl_spec_lookup(child, "geom", "h"), "material", "tin", NULL));
  mdl_element *attach =
      mdl_spec_attach(spec, mdl_spec_lookup(spec, "body", "b"), child, NULL, "r/", NULL);
  mdl_spec_free(child);
  mdl_diags *diags = mdl_diags_new();
  ck_assert_ptr_null(mdl_spec_compile(spec, diags));
  const mdl_place place = mdl_diags_get(diags, 0)->place;
  ck_assert_str_eq(place.path, "hand.xml");
  ck_assert_uint_eq(place.line, 3);
  ck_assert(mdl_spec_set(spec, attach, "body", "foot", NULL));
  ck_assert(!mdl_spec_expand(spec, diags));
  ck_assert_ptr_nonnull(strstr(test_render(diags), "model 'hand.xml' has no body named 'foot'"));
  ck_assert(mdl_spec_delete(spec, attach, NULL));
  assert_key(spec, "1 2", "7 8");
  mdl_diags_free(diags);
}

TEST(angles_go_back_to_the_unit_of_their_file) {
  mdl_spec *spec = test_spec(arm);
  ck_assert(mdl_spec_use_angles(spec, MDL_AS_WRITTEN, NULL));
  ck_assert(mdl_spec_expand(spec, NULL));
  assert_value(spec, "joint", "a", "range", "-33.3 71");
  mdl_model *model = mdl_spec_compile(spec, NULL);
  ck_assert(mdl_model_equal(model, test_model(arm), NULL, 0));
  mdl_model_free(model);
  ck_assert(mdl_spec_set(spec, mdl_spec_lookup(spec, "joint", "a"), "range", "0 180", NULL));
  ck_assert(mdl_spec_use_angles(spec, MDL_IN_RADIANS, NULL));
  assert_value(spec, "joint", "a", "range", "0 3.141592653589793");
}

TEST(an_expanded_springdamper_follows_edits) {
  mdl_spec *spec = test_spec(
      "<mujoco><worldbody><body><joint type='slide' springdamper='1 1'/>"
      "<geom name='g' size='1' mass='1'/></body></worldbody></mujoco>");
  for (int mass = 2; mass < 4; mass++) {
    ck_assert(mdl_spec_expand(spec, NULL));
    ck_assert(mdl_spec_set_numbers(spec, mdl_spec_lookup(spec, "geom", "g"), "mass",
                                   &(double){mass}, 1, NULL));
    mdl_model *model = mdl_spec_compile(spec, NULL);
    ck_assert_double_eq_tol(mdl_model_doubles(model, "dof_damping")[0], 2 * mass, 1e-9);
    mdl_model_free(model);
  }
}

TEST(a_change_of_a_class_reaches_what_inherits_it) {
  mdl_spec *spec = test_spec(arm);
  mdl_element *classes[3];
  ck_assert_uint_eq(mdl_element_list_kind(mdl_spec_root(spec), "class", classes, 3), 3);
  ck_assert_str_eq(mdl_element_name(classes[2]), "rough");
  mdl_element *defaults = mdl_spec_defaults(spec, classes[0], "geom", NULL);
  ck_assert(mdl_spec_set(spec, defaults, "friction", "2 3 4", NULL));
  ck_assert(mdl_spec_set(spec, defaults, "group", "3", NULL));
  ck_assert(!mdl_spec_set(spec, defaults, "group", "x", NULL));
  assert_value(spec, "geom", "a", "friction", "2 3 4");
  assert_value(spec, "geom", "b", "friction", "9 0.005 0.0001");
  assert_value(spec, "geom", "m", "friction", "7 0.005 0.0001");
  assert_value(spec, "geom", "b", "group", "3");
  ck_assert(
      mdl_spec_set(spec, mdl_spec_defaults(spec, classes[2], "geom", NULL), "group", "1", NULL));
  assert_value(spec, "geom", "a", "group", "3");
  assert_value(spec, "geom", "b", "group", "1");
  ck_assert(mdl_spec_set(spec, mdl_spec_defaults(spec, classes[0], "joint", NULL), "armature", "5",
                         NULL));
  assert_value(spec, "joint", "b", "armature", "5");
  ck_assert_ptr_null(mdl_spec_defaults(spec, classes[0], "body", NULL));
  assert_key(spec, "1 2", "7 8");
}

TEST(a_clone_needs_nothing_of_its_original) {
  mdl_spec *spec = mdl_spec_load_memory(arm, strlen(arm), "arm.xml", NULL, NULL);
  mdl_spec *child = load_hand(NULL);
  ck_assert(mdl_spec_attach(spec, mdl_spec_lookup(spec, "site", "tip"), child, NULL, "r/", NULL));
  mdl_model *want = mdl_spec_compile(spec, NULL);
  mdl_spec *clone = mdl_spec_clone(spec, NULL, NULL);
  mdl_spec_free(spec);
  mdl_spec_free(child);
  mdl_model *got = mdl_spec_compile(clone, NULL);
  ck_assert(mdl_model_equal(got, want, NULL, 0));
  ck_assert(mdl_spec_delete_with_dependents(clone, mdl_spec_lookup(clone, "body", "b"), NULL));
  assert_key(clone, "1 0.5", "7 0");
  mdl_model_free(got);
  mdl_model_free(want);
  mdl_spec_free(clone);
}

TEST(a_list_that_is_set_again_takes_no_more_memory) {
  mdl_options options = MDL_OPTIONS_INIT;
  options.max_memory = 1 << 20;
  mdl_spec *spec = mdl_spec_load_memory(arm, strlen(arm), "arm.xml", &options, NULL);
  double user[500] = {0};
  for (int i = 0; i < 500; i++) {
    user[0] = i;
    ck_assert(
        mdl_spec_set_numbers(spec, mdl_spec_lookup(spec, "geom", "a"), "user", user, 500, NULL));
  }
  ck_assert(!mdl_spec_set(spec, mdl_spec_lookup(spec, "geom", "a"), "user", "1 x", NULL));
  ck_assert_int_eq(mdl_element_numbers(mdl_spec_lookup(spec, "geom", "a"), "user", user, 1), 500);
  ck_assert_double_eq(user[0], 499);
  mdl_spec_free(spec);
}

// A lookup would go on without the memory for its table.
static mdl_element *first(mdl_spec *spec, const char *kind) {
  mdl_element *element = NULL;
  mdl_element_list_kind(mdl_spec_root(spec), kind, &element, 1);
  return element;
}

static bool compose(const mdl_options *options, void *user) {
  (void)user;
  mdl_spec *spec = mdl_spec_load_memory(arm, strlen(arm), "arm.xml", options, NULL);
  mdl_spec *child = spec ? load_hand(options) : NULL;
  const bool ok = child && mdl_spec_attach(spec, first(spec, "site"), child, NULL, "r/", NULL) &&
                  mdl_spec_set(spec, first(spec, "key"), "mpos", "3 2 1", NULL) &&
                  mdl_spec_use_angles(spec, MDL_IN_DEGREES, NULL) &&
                  mdl_spec_delete_with_dependents(spec, first(spec, "joint"), NULL);
  mdl_spec *clone = ok ? mdl_spec_clone(spec, NULL, NULL) : NULL;
  mdl_spec_free(spec);
  mdl_spec_free(child);
  mdl_spec_free(clone);
  return clone != NULL;
}

TEST(composing_survives_every_refused_allocation) { test_each_allocation(compose, NULL); }
