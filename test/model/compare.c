// The first difference between two models.
#include "model/sample.h"

static void assert_difference(mdl_model *changed, const char *expected) {
  mdl_model *sample = load_sample();
  char text[100] = "stale";
  ck_assert_int_eq(mdl_model_equal(sample, changed, text, sizeof text), !*expected);
  ck_assert_str_eq(text, expected);
  ck_assert_int_eq(mdl_model_equal(sample, changed, NULL, 0), !*expected);
  mdl_model_free(sample);
  mdl_model_free(changed);
}

TEST(equal_models_leave_no_text) { assert_difference(load_sample(), ""); }

TEST(a_cause_comes_before_its_effect) {
  mdl_model *model = load_sample();
  model->stat.meanmass = model->body_subtreemass[0] = 9;
  model->body_mass[2] = 1.35;
  assert_difference(model, "body 'forearm': body_mass 1.2 -> 1.35");
}

TEST(the_sign_of_zero_counts) {
  mdl_model *model = load_sample();
  model->geom_pos[7] = -0.0;
  assert_difference(model, "geom 2: geom_pos[1] 0 -> -0");
}

TEST(owned_rows_count_from_their_element) {
  mdl_model *model = load_sample();
  model->dof_damping[3] = 1;
  assert_difference(model, "joint 'elbow': dof_damping[0] 0.5 -> 1");
}

TEST(settings_and_sizes_differ) {
  mdl_model *model = load_sample();
  model->opt.gravity[2] = -9.81;
  assert_difference(model, "opt.gravity[2] -1.62 -> -9.81");
  model = load_sample();
  model->nnumericdata = 2;
  assert_difference(model, "nnumericdata 3 -> 2");
}

TEST(names_are_shown_without_control_characters) {
  mdl_model *model = load_sample();
  model->names[model->name_bodyadr[1]] = '\033';
  assert_difference(model, "body 1: name 'arm' -> '?rm'");
}

TEST(text_is_cut_to_the_buffer) {
  mdl_model *sample = load_sample();
  mdl_model *model = load_sample();
  model->body_mass[2] = 2;
  char text[8];
  ck_assert(!mdl_model_equal(sample, model, text, sizeof text));
  ck_assert_str_eq(text, "body 'f");
  mdl_model_free(model);
  mdl_model_free(sample);
}
