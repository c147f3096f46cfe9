// Every allocation is refused in turn, on models that together reach every part.
#include <glob.h>

#include "support/allocator.h"
#include "support/files.h"
#include "support/mjcf.h"

enum { SHARES = 8 };

static bool load_and_save(const mdl_options *given, void *path) {
  mdl_options options = *given;
  options.threads = 1;
  mdl_diags *diags = mdl_diags_new();
  mdl_spec *spec = mdl_spec_load(path, &options, diags);
  mdl_model *model = spec ? mdl_spec_compile(spec, diags) : NULL;
  mdl_bytes *text = model ? mdl_spec_save_memory(spec, NULL, diags) : NULL;
  const bool ok = text != NULL;
  ck_assert_msg(ok || test_find_diag(diags, "no-memory", "", 0), "%s:\n%s", (char *)path,
                test_render(diags));
  mdl_bytes_free(text);
  mdl_model_free(model);
  mdl_spec_free(spec);
  mdl_diags_free(diags);
  return ok;
}

LOOP_TEST(every_model_reports_each_refusal_and_leaks_nothing, SHARES) {
  glob_t found;
  ck_assert_int_eq(glob(test_source_path("models/*.xml"), 0, NULL, &found), 0);
  for (size_t i = (size_t)_i; i < found.gl_pathc; i += SHARES) {
    test_each_allocation(load_and_save, found.gl_pathv[i]);
  }
  globfree(&found);
}

TEST(a_urdf_reports_each_refusal_and_leaks_nothing) {
  size_t size = 0;
  const char *mesh = test_read_file(test_source_path("models/assets/block.stl"), &size);
  test_scratch_write("assets/block.stl", mesh, size);
  const char *text = test_read_file(test_source_path("test/fuzz/inputs/urdf/sample"), NULL);
  test_each_allocation(load_and_save, (void *)test_scratch_text("robot.urdf", text));
}
