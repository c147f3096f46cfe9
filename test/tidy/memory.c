// Every allocation of tidying is refused in turn.
#include "support/allocator.h"
#include "support/command.h"
#include "support/files.h"
#include "support/mjcf.h"

#define LINK(name)                              \
  "<body euler='0 0 30'><joint name='" name     \
  "' range='-30 10' damping='2' armature='1'/>" \
  "<geom type='mesh' mesh='m' contype='0' conaffinity='0'/>"

static bool tidy(const mdl_options *given, void *path) {
  mdl_options options = *given;
  options.threads = 1;
  mdl_diags *diags = mdl_diags_new();
  mdl_tidied *tidied = mdl_tidy(path, NULL, &options, diags);
  const bool ok = tidied != NULL;
  ck_assert_msg(ok || test_find_diag(diags, "no-memory", "", 0), "%s", test_render(diags));
  mdl_tidied_free(tidied);
  mdl_diags_free(diags);
  return ok;
}

LOOP_TEST(each_refusal_is_reported_and_nothing_leaks, 2) {
  test_scratch_text(
      "part.xml",
      "<mujoco><asset><mesh name='m' vertex='0 0 0 3 0 0 0 2 0 0 0 1'/></asset></mujoco>");
  test_scratch_text(
      "m.xml",
      "<mujoco><!-- a --><include file='part.xml'/><worldbody>" LINK("a")
          LINK("b") "</body></body></worldbody><actuator><general joint='a'/></actuator></mujoco>");
  ASSERT_STATUS(test_command("modelc load m.xml -o m.mjb"), 0);
  test_each_allocation(tidy, (void *)test_scratch_path(_i ? "m.mjb" : "m.xml"));
}
