// Reading a model through the public functions.
#include "model/sample.h"

TEST(sizes_by_name_and_index) {
  mdl_model *model = load_sample();
  ck_assert_str_eq(mdl_model_name(model), "sample");
  ck_assert_int_eq(mdl_model_size(model, "nq"), 5);
  ck_assert_int_eq(mdl_model_size(model, "nbodies"), -1);
  ck_assert_str_eq(mdl_model_size_name(model, 97), "nbuffer");
  ck_assert_ptr_null(mdl_model_size_name(model, 98));
  mdl_model_free(model);
}

TEST(arrays_and_settings_by_name) {
  mdl_model *model = load_sample();
  const mdl_array mquat = mdl_model_array(model, "key_mquat");
  ck_assert(mquat.rows == 1 && mquat.columns == 4 && mquat.type == MDL_SCALAR_DOUBLE);
  ck_assert_double_eq(mdl_model_doubles(model, "body_mass")[2], 1.2);
  ck_assert_double_eq(mdl_model_doubles(model, "opt.gravity")[2], -1.62);
  ck_assert_float_eq(*mdl_model_floats(model, "vis.global.fovy"), 50);
  ck_assert_int_eq(mdl_model_ints(model, "body_parentid")[2], 1);
  ck_assert_int_eq(mdl_model_bytes(model, "jnt_limited")[1], 1);
  ck_assert_ptr_nonnull(mdl_model_doubles(model, "body_user"));
  ck_assert_ptr_null(mdl_model_floats(model, "body_mass"));
  ck_assert_ptr_null(mdl_model_array(model, "body_weight").data);
  mdl_model_free(model);
}

TEST(arrays_by_index) {
  mdl_model *model = load_sample();
  size_t count = 0;
  for (; mdl_model_array_at(model, count).name; count++) {
    const mdl_array array = mdl_model_array_at(model, count);
    ck_assert_ptr_eq(mdl_model_array(model, array.name).data, array.data);
  }
  ck_assert_str_eq(mdl_model_array_at(model, 0).name, "opt.timestep");
  ck_assert_str_eq(mdl_model_array_at(model, count - 486).name, "qpos0");
  mdl_model_free(model);
}

TEST(elements_by_name_and_id) {
  mdl_model *model = load_sample();
  ck_assert_int_eq(mdl_model_element_count(model, "geom"), 4);
  ck_assert_int_eq(mdl_model_element_count(model, "geoms"), -1);
  ck_assert_int_eq(mdl_model_element_id(model, "body", "forearm"), 2);
  ck_assert_int_eq(mdl_model_element_id(model, "camera", "caméra"), 0);
  ck_assert_int_eq(mdl_model_element_id(model, "joint", "forearm"), -1);
  ck_assert_int_eq(mdl_model_element_id(model, "limb", "forearm"), -1);
  ck_assert_str_eq(mdl_model_element_name(model, "key", 0), "home");
  ck_assert_str_eq(mdl_model_element_name(model, "geom", 2), "");
  ck_assert_ptr_null(mdl_model_element_name(model, "geom", 4));
  ck_assert_ptr_null(mdl_model_element_name(model, "geom", -1));
  mdl_model_free(model);
}
