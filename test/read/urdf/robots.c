// Loading URDF with options.
#include "read/urdf/robots.h"

#include <math.h>
#include <string.h>

#include "support/files.h"

void test_assert_near(const char *what, const double *actual, const double *expected,
                      size_t count) {
  for (size_t i = 0; i < count; i++) {
    ck_assert_msg(fabs(actual[i] - expected[i]) < 1e-6, "%s[%zu] is %.9g, not %.9g", what, i,
                  actual[i], expected[i]);
  }
}

mdl_model *test_robot(const char *xml, uint64_t flags) {
  const mdl_options options = {.size = sizeof options, .urdf_flags = flags};
  mdl_diags *diags = mdl_diags_new();
  mdl_spec *spec =
      mdl_spec_load_memory(xml, strlen(xml), test_scratch_path("robot.urdf"), &options, diags);
  mdl_model *model = spec ? mdl_spec_compile(spec, diags) : NULL;
  ASSERT_OK(diags, model);
  ASSERT_OK(diags, mdl_spec_roundtrip(spec, NULL, 0, diags) == MDL_SAME);
  mdl_spec_free(spec);
  mdl_diags_free(diags);
  return model;
}
