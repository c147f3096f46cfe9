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

static bool load_and_save_as_4_1(const mdl_options *given, void *path) {
  mdl_options options = *given;
  options.release = mdl_release_parse("4.1");
  return load_and_save(&options, path);
}

#define FLEX(attributes, material)                                                         \
  "<mujoco><option jacobian='sparse'/><size njmax='2'/><asset><material name='a'/>"        \
  "<mesh name='m' builtin='ellipsoid' params='3 3 2 1 1 1'/></asset><worldbody><flexcomp " \
  "name='f' material='a' " attributes "><elasticity young='1' " material                   \
  "/></flexcomp>"                                                                          \
  "</worldbody></mujoco>"
static const char *const later_flexes[] = {
    FLEX("dim='1' count='4 1 1'", "section='box' sectionsize='.001 .002'"),
    FLEX("dim='1' count='6 1 1' type='circle'", ""),
    FLEX("dim='2' count='3 3 1'", "elastic2d='both' thickness='1' yield='.1'"),
    FLEX("dim='3' mesh='m' dof='trilinear' cellcount='2 2 1'", ""),
};

LOOP_TEST(later_flexes_report_each_refusal_and_leak_nothing, MDL_COUNT_OF(later_flexes)) {
  test_each_allocation(load_and_save_as_4_1, (void *)test_scratch_text("a.xml", later_flexes[_i]));
}
