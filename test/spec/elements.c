// Copying, numbering and comparing elements.
#include "spec/compare.h"
#include "support/mjcf.h"

static const char nested[] = WORLD(
    "<body name='a'><body name='b'><geom name='inner' size='1'/></body>"
    "<geom name='outer' size='1'/></body><body name='c'/><geom name='floor' size='1'/>");

static int32_t index_of(const mdl_spec *spec, mdl_object kind, const char *name) {
  return ((const mdl_element *)mdl_spec_find(spec, kind, name))->index;
}

TEST(ids_follow_bodies_depth_first) {
  const mdl_spec *spec = test_spec(nested);
  ck_assert_int_eq(index_of(spec, MDL_OBJ_BODY, "world"), 0);
  ck_assert_int_eq(index_of(spec, MDL_OBJ_XBODY, "b"), 2);
  ck_assert_int_eq(index_of(spec, MDL_OBJ_BODY, "c"), 3);
  ck_assert_int_eq(index_of(spec, MDL_OBJ_GEOM, "floor"), 0);
  ck_assert_int_eq(index_of(spec, MDL_OBJ_GEOM, "outer"), 1);
  ck_assert_int_eq(index_of(spec, MDL_OBJ_GEOM, "inner"), 2);
}

TEST(a_copy_is_equal_and_has_parts_of_its_own) {
  const mdl_spec *spec = test_spec(nested);
  mdl_spec copy = *spec;
  copy.root = (mdl_root *)mdl_element_copy(spec->arena, &spec->root->base);
  ck_assert(mdl_spec_compare(spec, &copy, NULL, 0));
  copy.root->option->flag->gravity = MDL_SWITCH_DISABLE;
  char difference[64];
  ck_assert(!mdl_spec_compare(spec, &copy, difference, sizeof difference));
  ck_assert_str_eq(difference, "flag: 'gravity' differs");
}

static const char *const unequal[][3] = {
    {WORLD("<site/>"), WORLD("<site pos='-0 0 0'/>"), "site: 'pos' differs"},
    {WORLD("<site/>"), WORLD("<light/>"), "<light> stands where <site> did"},
    {WORLD("<site/>"), WORLD("<site/><site/>"), "body 'world' has another number of children"},
    {"<mujoco/>", "<mujoco><default><site group='1'/></default></mujoco>",
     "class 'main': 'group' of <site> differs"},
};

LOOP_TEST(comparing_names_the_first_difference, MDL_COUNT_OF(unequal)) {
  char difference[64];
  ck_assert(!mdl_spec_compare(test_spec(unequal[_i][0]), test_spec(unequal[_i][1]), difference,
                              sizeof difference));
  ck_assert_str_eq(difference, unequal[_i][2]);
}
