// Paths as text.
#include "base/path.h"

#include "support/env.h"

// What MuJoCo 3.12 stores in `paths` for each `file`.
static const char *const cleaned[][2] = {
    {"./a/./b.stl", "a/b.stl"},
    {"a\\b\\c.stl", "a/b/c.stl"},
    {"a/b/../../c.stl", "c.stl"},
    {"a/../../../b/../c.stl", "../../c.stl"},
    {"a//b.stl", "a//b.stl"},
    {"a//../b.stl", "a/b.stl"},
    {".//b.stl", "/b.stl"},
    {"/a/../../b.stl", "/../b.stl"},
    {"\\a\\b.stl", "\\a/b.stl"},
    {"C:\\a\\..\\b.stl", "C:\\b.stl"},
    {"package://a/./b.stl", "package://a/b.stl"},
    {".../..a/b.stl", ".../..a/b.stl"},
};

LOOP_TEST(cleaning_agrees_with_mujoco, MDL_COUNT_OF(cleaned)) {
  test_env *env = test_env_new(NULL);
  ck_assert_str_eq(mdl_path_clean(&env->arena, cleaned[_i][0]), cleaned[_i][1]);
  test_env_free(env);
}

TEST(joining_respects_absolute_paths) {
  test_env *env = test_env_new(NULL);
  ck_assert_str_eq(mdl_path_join(&env->arena, "a/b", "../c"), "a/c");
  ck_assert_str_eq(mdl_path_join(&env->arena, "a/", "c"), "a/c");
  ck_assert_str_eq(mdl_path_join(&env->arena, "a", ""), "a/");
  ck_assert_str_eq(mdl_path_join(&env->arena, NULL, "./c"), "c");
  ck_assert_str_eq(mdl_path_join(&env->arena, "", "c"), "c");
  ck_assert_str_eq(mdl_path_join(&env->arena, "a", "/c"), "/c");
  ck_assert_str_eq(mdl_path_join(&env->arena, "a", "D:/c"), "D:/c");
  ck_assert_str_eq(mdl_path_join(&env->arena, "a", "b:c"), "a/b:c");
  test_env_free(env);
}

TEST(a_path_splits_into_folder_stem_and_extension) {
  test_env *env = test_env_new(NULL);
  ck_assert_str_eq(mdl_path_folder(&env->arena, "a/b\\c.stl"), "a/b\\");
  ck_assert_str_eq(mdl_path_folder(&env->arena, "c.stl"), "");
  ck_assert_str_eq(mdl_path_name("a/b\\c.stl"), "c.stl");
  ck_assert_str_eq(mdl_path_stem(&env->arena, "a/b.c.stl"), "b.c");
  ck_assert_str_eq(mdl_path_stem(&env->arena, "a.d/b"), "b");
  ck_assert(mdl_path_has_extension("a/b.STL", ".stl"));
  ck_assert(!mdl_path_has_extension("stl", ".stl"));
  test_env_free(env);
}

static const char *const ways[][3] = {
    {"/a/b", "/a/b", ""},           {"/a/b/", "/a/b", ""},      {"/a", "/a/b/c/", "b/c/"},
    {"/a/b/c", "/a", "../../"},     {"/a/b", "/a/bc", "../bc"}, {"/", "/a", "a"},
    {"/a/b/", "/c/d", "../../c/d"},
};

LOOP_TEST(the_way_between_folders_goes_by_whole_steps, MDL_COUNT_OF(ways)) {
  test_env *env = test_env_new(NULL);
  ck_assert_str_eq(mdl_path_relative(&env->arena, ways[_i][0], ways[_i][1]), ways[_i][2]);
  test_env_free(env);
}
