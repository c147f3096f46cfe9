// Loading URDF with options.
#include "read/urdf/robots.h"

#include <string.h>

#include "support/files.h"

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
