// The round-trip harness, on every model of the project.
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "api/roundtrip.h"
#include "api/spec_home.h"
#include "support/allocator.h"
#include "support/command.h"
#include "support/files.h"
#include "support/mjcf.h"

enum { SHARES = 8 };

// In shares, so that one failure does not hide all others.
LOOP_TEST(every_model_round_trips, SHARES) {
  glob_t found;
  ck_assert_int_eq(glob(test_source_path("models/*.xml"), 0, NULL, &found), 0);
  ck_assert_uint_ge(found.gl_pathc, 25);
  for (size_t i = (size_t)_i; i < found.gl_pathc; i += SHARES) {
    char difference[512] = "";
    mdl_diags *diags = mdl_diags_new();
    mdl_spec *spec = mdl_spec_load(found.gl_pathv[i], NULL, diags);
    ck_assert_msg(
        spec && mdl_spec_roundtrip(spec, difference, sizeof difference, diags) == MDL_SAME,
        "%s: %s\n%s", found.gl_pathv[i], difference, test_render(diags));
    mdl_spec_free(spec);
    mdl_diags_free(diags);
  }
  globfree(&found);
}

static const char source[] =
    "<mujoco><default><default class='unused'><site group='1'/></default></default><worldbody>"
    "<body name='b'><geom size='1' mass='2.5' friction='3'/></body></worldbody></mujoco>";

// Each replaces text of the same length.
static const char *const damages[][3] = {
    {"mass=\"2.5\"", "mass=\"2.5\"", NULL},
    {"mass=\"2.5\"", "mass=\"2.6\"", "the binaries differ: body 'b': body_mass 2.5 -> 2.6"},
    {"group=\"1\"", "group=\"2\"", "the specs differ: class 'unused': 'group' of <site> differs"},
    {"friction=\"3\"", "friction='3'", "a second save differs: line 10"},
    {"size=\"1\"", "size=\"0\"", "the saved model does not load: line 10"},
};

LOOP_TEST(the_harness_notices_a_damaged_save, MDL_COUNT_OF(damages)) {
  const mdl_spec *spec = test_spec(source);
  char *text = strdup(test_saved(source));
  ASSERT_CONTAINS(text, damages[_i][0]);
  memcpy(strstr(text, damages[_i][0]), damages[_i][1], strlen(damages[_i][0]));
  mdl_call call;
  ck_assert(mdl_call_begin_on(&call, spec, NULL));
  char difference[256] = "";
  const mdl_verdict verdict =
      mdl_verify_saved(&call.context, spec, test_model(source), &(mdl_bytes){text, strlen(text)},
                       difference, sizeof difference);
  ck_assert_int_eq(verdict, damages[_i][2] ? MDL_DIFFERENT : MDL_SAME);
  ASSERT_CONTAINS(difference, damages[_i][2] ? damages[_i][2] : "");
  mdl_call_end(&call, true);
  free(text);
}

static bool load_save_and_compare(const mdl_options *options, void *path) {
  mdl_diags *diags = mdl_diags_new();
  mdl_spec *spec = mdl_spec_load(path, options, diags);
  mdl_bytes *text = spec ? mdl_spec_save_memory(spec, NULL, diags) : NULL;
  const mdl_verdict verdict = text ? mdl_spec_roundtrip(spec, NULL, 0, diags) : MDL_FAILED;
  ck_assert_int_ne(verdict, MDL_DIFFERENT);
  if (verdict == MDL_FAILED) {
    ASSERT_DIAG(diags, "no-memory", "", 0);
  }
  mdl_bytes_free(text);
  mdl_spec_free(spec);
  mdl_diags_free(diags);
  return verdict == MDL_SAME;
}

TEST(every_refused_allocation_is_reported) {
  test_each_allocation(load_save_and_compare, (void *)test_source_path("models/includes.xml"));
}
