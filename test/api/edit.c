// Building and editing a spec through the public API alone.
#include <libmodel.h>
#include <stdio.h>

#include "support/allocator.h"
#include "support/command.h"
#include "support/files.h"
#include "support/mjcf.h"

#define WITH(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char arm[] =
    "<mujoco><default><geom size='1' friction='2 3 4'/><default class='soft'>"
    "<geom friction='5' density='10'/></default><default class='spare'/></default>"
    "<worldbody><body name='b' euler='0 0 90'><joint name='j'/><geom name='g' group='2'/>"
    "<site name='s'/></body></worldbody>"
    "<actuator><motor name='m' site='s'/></actuator></mujoco>";

static void assert_value(const mdl_spec *spec, const mdl_element *element, const char *attribute,
                         const char *want) {
  mdl_bytes *got = mdl_spec_get(spec, element, attribute, NULL);
  ck_assert_ptr_nonnull(got);
  ck_assert_str_eq(got->data, want);
  mdl_bytes_free(got);
}

static void assert_same_as(const mdl_spec *spec, const char *xml) {
  char difference[256] = "";
  mdl_diags *diags = mdl_diags_new();
  mdl_model *model = mdl_spec_compile(spec, diags);
  ASSERT_OK(diags, model);
  ck_assert_msg(mdl_model_equal(model, test_model(xml), difference, sizeof difference), "%s",
                difference);
  ck_assert_msg(mdl_spec_roundtrip(spec, difference, sizeof difference, diags) == MDL_SAME,
                "%s\n%s", difference, test_render(diags));
  mdl_model_free(model);
  mdl_diags_free(diags);
}

static mdl_spec *build(const mdl_options *options, mdl_diags *diags) {
  mdl_spec *spec = mdl_spec_new(NULL, options, diags);
  mdl_element *at = spec ? mdl_spec_add(spec, NULL, "default", NULL, diags) : NULL;
  at = at ? mdl_spec_add(spec, at, "default", WITH("class", "thin"), diags) : NULL;
  at = at ? mdl_spec_add(spec, at, "geom", WITH("type", "capsule", "size", "0.1"), diags) : NULL;
  at = at ? mdl_spec_add(spec, NULL, "worldbody", NULL, diags) : NULL;
  at =
      at ? mdl_spec_add(spec, at, "replicate", WITH("count", "2", "euler", "0 0 90"), diags) : NULL;
  mdl_element *body = at ? mdl_spec_add(spec, at, "body", WITH("childclass", "thin"), diags) : NULL;
  at = body ? mdl_spec_add(spec, body, "joint", WITH("name", "j", "range", "0 90"), diags) : NULL;
  at = at ? mdl_spec_add(spec, body, "geom", WITH("fromto", "0 0 0 1 0 0"), diags) : NULL;
  at = at && mdl_spec_set(spec, at, "mass", "3", diags)
           ? mdl_spec_add(spec, NULL, "actuator", NULL, diags)
           : NULL;
  at = at ? mdl_spec_add(spec, at, "position", WITH("joint", "j", "kp", "9", "inheritrange", "1"),
                         diags)
          : NULL;
  if (!at) {
    mdl_spec_free(spec);
  }
  return at ? spec : NULL;
}

TEST(a_built_spec_equals_its_file) {
  mdl_diags *diags = mdl_diags_new();
  mdl_spec *spec = build(NULL, diags);
  ASSERT_OK(diags, spec);
  assert_same_as(
      spec,
      "<mujoco><worldbody><replicate count='2' euler='0 0 90'><body><joint name='j' range='0 90'/>"
      "<geom type='capsule' size='0.1' fromto='0 0 0 1 0 0' "
      "mass='3'/></body></replicate></worldbody>"
      "<actuator><position joint='j' kp='9' inheritrange='1'/></actuator></mujoco>");
  // Compiling left the directives in place.
  assert_value(spec, mdl_spec_lookup(spec, "joint", "j"), "range", "0 90");
  mdl_spec_free(spec);
  mdl_diags_free(diags);
}

static bool build_and_compile(const mdl_options *options, void *user) {
  (void)user;
  mdl_spec *spec = build(options, NULL);
  mdl_model *model = spec ? mdl_spec_compile(spec, NULL) : NULL;
  mdl_spec_free(spec);
  mdl_model_free(model);
  return model != NULL;
}

TEST(building_survives_every_refused_allocation) { test_each_allocation(build_and_compile, NULL); }

TEST(edit_compile_edit_compile) {
  mdl_spec *spec = test_spec(arm);
  mdl_element *geom = mdl_spec_lookup(spec, "geom", "g");
  for (int mass = 1; mass <= 3; mass++) {
    ck_assert(mdl_spec_set_numbers(spec, geom, "mass", &(double){mass}, 1, NULL));
    mdl_model *model = mdl_spec_compile(spec, NULL);
    ck_assert_double_eq(mdl_model_doubles(model, "body_mass")[1], mass);
    mdl_model_free(model);
  }
}

TEST(values_are_read_as_text_and_as_numbers) {
  mdl_spec *spec = test_spec(arm);
  const mdl_element *geom = mdl_spec_lookup(spec, "geom", "g");
  double values[2] = {0};
  assert_value(spec, geom, "friction", "2 3 4");
  assert_value(spec, geom, "type", "sphere");
  assert_value(spec, geom, "class", "main");
  assert_value(spec, geom, "mass", "");
  ck_assert_int_eq(mdl_element_numbers(geom, "friction", values, 2), 3);
  ck_assert_double_eq(values[1], 3);
  ck_assert_int_eq(mdl_element_numbers(geom, "mass", NULL, 0), 0);
  ck_assert_int_eq(mdl_element_numbers(geom, "type", NULL, 0), -1);
  ck_assert_ptr_null(mdl_spec_get(spec, geom, "colour", NULL));
}

TEST(setting_follows_the_rules_of_a_file) {
  mdl_spec *spec = test_spec(arm);
  mdl_element *geom = mdl_spec_lookup(spec, "geom", "g");
  ck_assert(mdl_spec_set(spec, geom, "friction", "7 8 9", NULL));
  ck_assert(mdl_spec_set(spec, geom, "friction", "6", NULL));
  assert_value(spec, geom, "friction", "6 3 4");
  ck_assert(mdl_spec_set(spec, geom, "friction", NULL, NULL));
  ck_assert(mdl_spec_set(spec, geom, "class", "soft", NULL));
  assert_value(spec, geom, "friction", "5 3 4");
  assert_value(spec, geom, "group", "2");
  ck_assert(mdl_spec_set(spec, geom, "euler", "1 0 0", NULL));
  ck_assert(mdl_spec_set(spec, geom, "quat", "0 1 0 0", NULL));
  assert_value(spec, geom, "euler", "");
  mdl_element *motor = mdl_spec_lookup(spec, "actuator", "m");
  ck_assert(mdl_spec_set(spec, motor, "joint", "j", NULL));
  assert_value(spec, motor, "site", "");
  ck_assert(mdl_spec_set(spec, geom, "name", "renamed", NULL));
  ck_assert_ptr_null(mdl_spec_lookup(spec, "geom", "g"));
  ck_assert_ptr_eq(mdl_spec_lookup(spec, "geom", "renamed"), geom);
  ck_assert_int_eq(mdl_spec_roundtrip(spec, NULL, 0, NULL), MDL_SAME);
}

TEST(a_failed_edit_changes_nothing) {
  mdl_spec *spec = test_spec(arm);
  mdl_diags *diags = mdl_diags_new();
  mdl_element *body = mdl_spec_lookup(spec, "body", "b");
  mdl_element *main_class = mdl_spec_lookup(spec, "class", "main");
  ck_assert(!mdl_spec_set(spec, body, "euler", "1 2", diags));
  ck_assert(!mdl_spec_set(spec, body, "name", "\xff", diags));
  ck_assert(!mdl_spec_set(spec, body, "childclass", "hard", diags));
  ck_assert(!mdl_spec_add(spec, body, "goem", NULL, diags));
  ck_assert(!mdl_spec_add(spec, body, "frame", WITH("psos", "0 0 0"), diags));
  ck_assert(!mdl_spec_add(spec, body, "inertial", WITH("mass", "1"), diags));
  ck_assert(!mdl_spec_add(spec, NULL, "option", WITH("density", "1", "cone", "x"), diags));
  ck_assert(!mdl_spec_add(spec, main_class, "default", WITH("class", "new", "x", "y"), diags));
  ck_assert(!mdl_spec_add(spec, body, "site", WITH("class", "new"), diags));
  ck_assert(!mdl_spec_delete(spec, mdl_element_parent(body), diags));
  ASSERT_DIAG(diags, "wrong-count", "'euler' takes 3 values", 1);
  ASSERT_DIAG(diags, "usage", "not UTF-8", 0);
  ASSERT_DIAG(diags, "unknown-element", "did you mean <geom>?", 1);
  ASSERT_DIAG(diags, "unknown-name", "no class named 'new'", 1);
  ASSERT_DIAG_COUNT(diags, 10);
  ck_assert(mdl_spec_set(spec, body, "name", "b", diags));
  assert_same_as(spec, arm);
  mdl_diags_free(diags);
}

TEST(deleting_leaves_references_for_the_compiler) {
  mdl_spec *spec = test_spec(arm);
  mdl_diags *diags = mdl_diags_new();
  ck_assert(mdl_spec_delete(spec, mdl_spec_lookup(spec, "class", "spare"), diags));
  ck_assert(mdl_spec_set(spec, mdl_spec_lookup(spec, "geom", "g"), "class", "soft", diags));
  ck_assert(!mdl_spec_delete(spec, mdl_spec_lookup(spec, "class", "soft"), diags));
  ASSERT_DIAG(diags, "usage", "class 'soft' is in use by geom 'g'", 1);
  ck_assert(mdl_spec_delete(spec, mdl_spec_lookup(spec, "body", "b"), diags));
  ck_assert_ptr_null(mdl_spec_lookup(spec, "site", "s"));
  ck_assert_ptr_null(mdl_spec_compile(spec, diags));
  ASSERT_DIAG(diags, "unknown-name", "no site named 's'", 1);
  ck_assert(mdl_spec_delete(spec, mdl_spec_lookup(spec, "actuator", "m"), diags));
  assert_same_as(spec, "<mujoco/>");
  mdl_diags_free(diags);
}

TEST(an_attribute_without_its_companion_is_caught_when_compiling) {
  mdl_spec *spec = test_spec(arm);
  mdl_diags *diags = mdl_diags_new();
  mdl_element *sensor = mdl_spec_add(spec, mdl_spec_add(spec, NULL, "sensor", NULL, diags),
                                     "framepos", WITH("objtype", "site", "objname", "s"), diags);
  ck_assert(mdl_spec_set(spec, sensor, "reftype", "geom", diags));
  ck_assert_ptr_null(mdl_spec_compile(spec, diags));
  ASSERT_DIAG(diags, "missing", "'reftype' needs 'refname'", 1);
  ck_assert(mdl_spec_set(spec, sensor, "refname", "g", diags));
  ck_assert_int_eq(mdl_spec_roundtrip(spec, NULL, 0, diags), MDL_SAME);
  mdl_diags_free(diags);
}

TEST(later_class_defaults_do_not_break_a_save) {
  mdl_spec *spec = test_spec(
      "<mujoco><worldbody><body><joint name='j'/><geom size='1'/></body></worldbody>"
      "<tendon><fixed><joint joint='j' coef='1'/></fixed></tendon></mujoco>");
  mdl_element *main_class = mdl_spec_lookup(spec, "class", "main");
  ck_assert(mdl_spec_add(spec, main_class, "tendon", WITH("width", "1", "user", "2"), NULL));
  ck_assert(mdl_spec_add(spec, main_class, "geom", WITH("mass", "1", "euler", "1 0 0"), NULL));
  ck_assert_int_eq(mdl_spec_roundtrip(spec, NULL, 0, NULL), MDL_SAME);
}

TEST(layers_and_shortcuts_are_folded) {
  mdl_spec *spec = test_spec("<mujoco><asset><material name='m'/></asset></mujoco>");
  mdl_element *material = mdl_spec_lookup(spec, "material", "m");
  ck_assert_ptr_eq(mdl_spec_add(spec, material, "layer", WITH("role", "rgb", "texture", "a"), NULL),
                   material);
  assert_value(spec, material, "texture", "a");
  ck_assert(mdl_spec_set(spec, material, "texture", "b", NULL));
  assert_value(spec, material, "texture", "b");
}

TEST(an_attached_spec_is_a_copy) {
  test_scratch_text("arm.xml", arm);
  mdl_diags *diags = mdl_diags_new();
  mdl_spec *child = mdl_spec_load(test_scratch_path("arm.xml"), NULL, diags);
  mdl_spec *spec = mdl_spec_new(NULL, NULL, diags);
  mdl_element *world = mdl_spec_lookup(spec, "body", "world");
  mdl_element *frame = mdl_spec_add(spec, world, "frame", WITH("pos", "1 0 0"), diags);
  ASSERT_OK(diags, mdl_spec_attach(spec, world, child, "b", "left_", diags));
  ASSERT_OK(diags, mdl_spec_attach(spec, frame, child, NULL, "right_", diags));
  mdl_spec_free(child);
  for (int again = 0; again < 2; again++) {
    assert_same_as(spec,
                   "<mujoco><asset><model name='a' file='arm.xml'/></asset><worldbody>"
                   "<frame pos='1 0 0'><attach model='a' prefix='right_'/></frame>"
                   "<attach model='a' body='b' prefix='left_'/></worldbody></mujoco>");
  }
  mdl_spec_free(spec);
  mdl_diags_free(diags);
}

TEST(walking_visits_what_the_file_had) {
  mdl_spec *spec = test_spec(arm);
  const mdl_element *body = mdl_spec_lookup(spec, "body", "b");
  const char *const tags[] = {"joint", "geom", "site"};
  const mdl_element *child = mdl_element_first_child(body);
  for (size_t i = 0; i < 3; i++, child = mdl_element_next_sibling(child)) {
    ck_assert_str_eq(mdl_schema_describe(mdl_element_tag(child)).name, tags[i]);
    ck_assert_int_eq(mdl_element_name(child)[0], tags[i][0]);
  }
  ck_assert_ptr_null(child);
  ck_assert_ptr_eq(mdl_element_parent(mdl_element_parent(body)), mdl_spec_root(spec));
  ck_assert_ptr_null(mdl_spec_lookup(spec, "planet", "b"));
}

TEST(lookups_follow_renaming_and_deleting) {
  mdl_spec *spec = test_spec(arm);
  mdl_element *body = mdl_spec_lookup(spec, "body", "b");
  mdl_element *first = mdl_spec_lookup(spec, "site", "s");
  mdl_element *second = mdl_spec_add(spec, body, "site", WITH("name", "s"), NULL);
  ck_assert(mdl_spec_set_numbers(spec, first, "name", &(double){7}, 1, NULL));
  ck_assert_ptr_eq(mdl_spec_lookup(spec, "site", "7"), first);
  ck_assert_ptr_eq(mdl_spec_lookup(spec, "site", "s"), second);
  ck_assert(mdl_spec_delete(spec, second, NULL));
  ck_assert_ptr_null(mdl_spec_lookup(spec, "site", "s"));
  ck_assert(mdl_spec_delete(spec, mdl_spec_lookup(spec, "class", "spare"), NULL));
  ck_assert(!mdl_spec_add(spec, body, "site", WITH("class", "spare"), NULL));
}

TEST(a_refused_class_leaves_no_name_behind) {
  mdl_spec *spec = test_spec(arm);
  mdl_element *body = mdl_spec_lookup(spec, "body", "b");
  mdl_element *main_class = mdl_spec_lookup(spec, "class", "main");
  ck_assert(!mdl_spec_add(spec, NULL, "default", WITH("class", "outer"), NULL));
  ck_assert(!mdl_spec_add(spec, body, "site", WITH("class", "outer"), NULL));
  ck_assert(!mdl_spec_add(spec, main_class, "default", WITH("class", "soft"), NULL));
  ck_assert(mdl_spec_add(spec, body, "site", WITH("class", "soft"), NULL));
}

TEST(many_classes_take_memory_in_proportion) {
  mdl_options options = MDL_OPTIONS_INIT;
  options.max_memory = 8 << 20;
  mdl_spec *spec = mdl_spec_new(NULL, &options, NULL);
  mdl_element *main_class = mdl_spec_lookup(spec, "class", "main");
  for (int i = 0; i < 2000; i++) {
    char name[16];
    (void)snprintf(name, sizeof name, "c%d", i);
    ck_assert(mdl_spec_add(spec, main_class, "default", WITH("class", name), NULL));
  }
  mdl_spec_free(spec);
}

TEST(an_element_that_is_not_in_the_spec_is_refused) {
  mdl_spec *spec = test_spec(arm);
  mdl_spec *other = test_spec(arm);
  mdl_element *soft = mdl_spec_lookup(spec, "class", "soft");
  mdl_element *spare =
      mdl_spec_add(spec, mdl_element_parent(soft), "default", WITH("class", "x"), NULL);
  mdl_element *inner = mdl_spec_add(spec, spare, "default", WITH("class", "y"), NULL);
  mdl_element *replaced = mdl_spec_add(spec, soft, "site", NULL, NULL);
  ck_assert(mdl_spec_set(spec, mdl_spec_add(spec, soft, "site", NULL, NULL), "group", "1", NULL));
  ck_assert(mdl_spec_delete(spec, spare, NULL));
  mdl_element *const strangers[] = {mdl_spec_lookup(other, "body", "b"), spare, inner, replaced,
                                    NULL};
  for (size_t i = 0; i < sizeof strangers / sizeof(mdl_element *); i++) {
    mdl_diags *diags = mdl_diags_new();
    ck_assert(!mdl_spec_set(spec, strangers[i], "pos", "1 2 3", diags));
    ck_assert(!mdl_spec_get(spec, strangers[i], "pos", diags));
    ck_assert(!mdl_spec_attach(spec, strangers[i], other, NULL, "p", diags));
    ck_assert(!mdl_spec_delete(spec, strangers[i], diags));
    ASSERT_DIAG(diags, "usage", strangers[i] ? "is not in this spec" : "is NULL", 0);
    ASSERT_DIAG_COUNT(diags, 1);
    mdl_diags_free(diags);
  }
  assert_same_as(spec, arm);
  assert_same_as(other, arm);
}

TEST(adding_keeps_to_the_limit_on_depth) {
  mdl_options options = MDL_OPTIONS_INIT;
  options.max_depth = 5;
  mdl_diags *diags = mdl_diags_new();
  mdl_spec *spec = mdl_spec_new(NULL, &options, diags);
  mdl_element *body = mdl_spec_lookup(spec, "body", "world");
  for (int depth = 3; depth <= 5; depth++) {
    body = mdl_spec_add(spec, body, "body", NULL, diags);
    ASSERT_OK(diags, body);
  }
  ck_assert(!mdl_spec_add(spec, body, "body", NULL, diags));
  ASSERT_DIAG(diags, "limit", "6 nested elements", 1);
  ck_assert_int_eq(mdl_spec_roundtrip(spec, NULL, 0, NULL), MDL_SAME);
  mdl_spec_free(spec);
  mdl_diags_free(diags);
}

TEST(attaching_without_a_prefix_leaves_the_other_elements_alone) {
  mdl_spec *spec = test_spec(
      "<mujoco><default><geom density='7'/></default><worldbody><body name='a'/>"
      "<body><geom type='capsule' size='0.1' fromto='0 0 0 0 0 -1'/></body></worldbody></mujoco>");
  mdl_spec *child = test_spec("<mujoco><worldbody><site name='s'/></worldbody></mujoco>");
  ck_assert(mdl_spec_attach(spec, mdl_spec_lookup(spec, "body", "a"), child, NULL, NULL, NULL));
  assert_same_as(spec,
                 "<mujoco><worldbody><body name='a'><site name='s'/></body><body>"
                 "<geom type='capsule' size='0.1' fromto='0 0 0 0 0 -1' density='7'/></body>"
                 "</worldbody></mujoco>");
}

TEST(a_later_crank_length_in_a_class_does_not_break_a_save) {
  mdl_spec *spec = test_spec(arm);
  mdl_element *main_class = mdl_spec_lookup(spec, "class", "main");
  ck_assert(mdl_spec_add(spec, main_class, "general", WITH("cranklength", "2"), NULL));
  ck_assert_int_eq(mdl_spec_roundtrip(spec, NULL, 0, NULL), MDL_SAME);
}

TEST(misuse_is_explained_and_changes_nothing) {
  mdl_spec *spec = test_spec(arm);
  mdl_diags *diags = mdl_diags_new();
  ck_assert(
      !mdl_spec_add(spec, mdl_spec_lookup(spec, "body", "b"), "site", WITH("name", NULL), diags));
  ASSERT_DIAG(diags, "usage", "'name' of <site> has no value", 0);
  ck_assert(!mdl_spec_set(spec, mdl_spec_lookup(spec, "class", "soft"), "class", "hard", diags));
  ASSERT_DIAG(diags, "usage", "'class' of <default> cannot be changed", 0);
  assert_same_as(spec, arm);
  mdl_diags_free(diags);
}

TEST(a_shorthand_can_be_neither_read_nor_taken_back) {
  mdl_spec *spec = test_spec(arm);
  mdl_diags *diags = mdl_diags_new();
  mdl_element *compiler = mdl_spec_add(spec, NULL, "compiler", WITH("coordinate", "local"), diags);
  ASSERT_OK(diags, compiler);
  ck_assert(!mdl_spec_get(spec, compiler, "coordinate", diags));
  ASSERT_DIAG(diags, "usage", "'coordinate' is a shortcut", 0);
  ck_assert(!mdl_spec_set(spec, compiler, "coordinate", NULL, diags));
  ASSERT_DIAG(diags, "usage", "cannot be taken back", 0);
  mdl_diags_free(diags);
}

TEST(a_body_gets_only_one_inertial) {
  mdl_spec *spec = test_spec(arm);
  mdl_diags *diags = mdl_diags_new();
  mdl_element *body = mdl_spec_lookup(spec, "body", "b");
  const char *const *values = WITH("pos", "0 0 0", "mass", "2", "diaginertia", "1 1 1");
  ASSERT_OK(diags, mdl_spec_add(spec, body, "inertial", values, diags));
  ck_assert(!mdl_spec_add(spec, body, "inertial", values, diags));
  ASSERT_DIAG(diags, "repeated-element", "<body> can have only one <inertial>", 0);
  mdl_diags_free(diags);
}

TEST(an_added_model_asset_is_read_and_named_after_its_model) {
  test_scratch_text("part.xml",
                    "<mujoco model='leg'><worldbody><body name='b' pos='1 2 3'/>"
                    "</worldbody></mujoco>");
  mdl_diags *diags = mdl_diags_new();
  mdl_spec *spec = mdl_spec_new(test_scratch_path(""), NULL, diags);
  mdl_element *assets = mdl_spec_add(spec, NULL, "asset", NULL, diags);
  ASSERT_OK(diags, mdl_spec_add(spec, assets, "model", WITH("file", "part.xml"), diags));
  mdl_element *world = mdl_spec_add(spec, NULL, "worldbody", NULL, diags);
  ASSERT_OK(diags, mdl_spec_add(spec, world, "attach",
                                WITH("model", "leg", "body", "b", "prefix", "p/"), diags));
  assert_same_as(spec, WORLD("<body name='p/b' pos='1 2 3'/>"));
  ck_assert(!mdl_spec_add(spec, assets, "model", WITH("file", "absent.xml"), diags));
  ASSERT_CONTAINS(test_render(diags), "absent.xml");
  mdl_spec_free(spec);
  mdl_diags_free(diags);
}
