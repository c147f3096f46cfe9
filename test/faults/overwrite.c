// No command destroys a file that it read, and no interrupt or failure leaves half of its output.
#include <libmodel.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/command.h"
#include "support/env.h"
#include "support/files.h"

enum { LINE_SIZE = 256 };

static void write_project(void) {
  test_scratch_text(
      "m.xml",
      "<mujoco><asset><mesh name='m' file='mesh' content_type='model/obj'/>"
      "<model name='c' file='child.xml'/></asset><include file='part.xml'/></mujoco>");
  test_scratch_text("part.xml", "<x><worldbody><geom type='mesh' mesh='m'/></worldbody></x>");
  test_scratch_text("child.xml", "<mujoco/>");
  test_scratch_text("mesh", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n");
  test_scratch_text("robot.xml", "<robot name='r'><link name='a'/></robot>");
  ASSERT_STATUS(test_command("ln -s m.xml soft && ln m.xml hard && modelc load m.xml -o binary && "
                             "modelc bundle child.xml -o - >archive"),
                0);
}

static const char *const overwrites[][2] = {
    {"load m.xml -o soft", "the model"},
    {"load m.xml -o hard", "the model"},
    {"load - -o soft <m.xml", "the model"},
    {"load m.xml -o ./mesh", "the mesh"},
    {"export m.xml -o hard", "the model"},
    {"export binary -o binary", "the model"},
    {"save m.xml -o part.xml", "the included file"},
    {"save m.xml -o child.xml", "the model"},
    {"save m.xml -o mesh", "the mesh"},
    {"save robot.xml -o robot.xml", "the URDF"},
    {"save archive -o archive", "the model"},
    {"upgrade m.xml -o part.xml", "the included file"},
};

LOOP_TEST(no_output_replaces_an_input, MDL_COUNT_OF(overwrites)) {
  write_project();
  const char *before = test_command("cksum *").out;
  char line[LINE_SIZE];
  (void)snprintf(line, sizeof line, "modelc %s", overwrites[_i][0]);
  const test_outcome run = test_command(line);
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, "[overwrite]");
  ASSERT_CONTAINS(run.err, overwrites[_i][1]);
  ck_assert_str_eq(test_command("cksum *").out, before);
}

TEST(a_model_can_be_replaced_by_its_own_format) {
  write_project();
  ASSERT_STATUS(test_command("modelc load binary -o binary && modelc save m.xml -o soft"), 0);
  ASSERT_CONTAINS(test_read_file(test_scratch_path("m.xml"), NULL), "<geom");
}

static const char *const misnamed[] = {"export m -o x.PNG", "export m -o x.gltf", "load m -o x.xml",
                                       "save m -o x.urdf",  "save m -o x.mjb",    "schema -o x.xsd",
                                       "bundle m -o x.tgz", "upgrade m -o x.mjz"};

LOOP_TEST(a_name_that_promises_another_format_is_refused, MDL_COUNT_OF(misnamed)) {
  test_scratch_text("m", "<mujoco/>");
  char line[LINE_SIZE];
  (void)snprintf(line, sizeof line, "modelc %s", misnamed[_i]);
  const test_outcome run = test_command(line);
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, "does not suit");
  ck_assert_str_eq(test_command("ls").out, "m\n");
}

TEST(splitting_a_hard_link_is_reported) {
  test_scratch_text("a.xml", "<mujoco   />");
  const test_outcome run = test_command("ln a.xml b && modelc fmt -w a.xml");
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(run.err, "'a.xml' was one of 2 hard links");
}

static const char *const three[] = {"old", "new/deep/a", "new/b"};
static const mdl_bytes texts[] = {{"1", 1}, {"2", 1}, {"3", 1}, {"4", 1}};

static bool save_three_and(const char *last, const mdl_options *options) {
  const char *const paths[] = {test_scratch_path(three[0]), test_scratch_path(three[1]),
                               test_scratch_path(three[2]), test_scratch_path(last)};
  return mdl_bytes_save_all(texts, paths, MDL_COUNT_OF(paths), options, NULL);
}

static void assert_untouched(void) {
  ck_assert_str_eq(test_command("ls -A | grep -v std; cat old").out, "old\n0");
}

TEST(several_files_are_written_with_their_folders) {
  test_scratch_text("old", "0");
  ck_assert(save_three_and("c", NULL));
  ck_assert_str_eq(test_command("ls -A | grep -v std; cat old new/deep/a new/b c").out,
                   "c\nnew\nold\n1234");
}

// The first fails while it is written, and the second only when it is renamed onto the folder.
LOOP_TEST(one_failure_among_several_files_changes_none, 2) {
  test_scratch_text("old", "0");
  ck_assert(!save_three_and(_i ? "new" : "old/c", NULL));
  assert_untouched();
}

// The first allocation is for the list of files, and the second for the first temporary name.
static void *interrupt_and_allocate(void *calls, size_t size) {
  if (++*(int *)calls == 2) {
    (void)raise(SIGTERM);
  }
  return malloc(size);
}

TEST(an_interrupt_leaves_no_trace_and_still_ends_the_process) {
  test_scratch_text("old", "0");
  const pid_t child = fork();
  ck_assert_int_ge(child, 0);
  if (child == 0) {
    int calls = 0;
    mdl_options options = MDL_OPTIONS_INIT;
    options.allocator = &(mdl_allocator){.allocate = interrupt_and_allocate, .user = &calls};
    (void)signal(SIGTERM, SIG_DFL);
    _exit(save_three_and("c", &options));
  }
  int status = 0;
  ck_assert_int_eq(waitpid(child, &status, 0), child);
  ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
  assert_untouched();
}

TEST(what_a_killed_bundle_left_does_not_block_the_next) {
  test_scratch_text("m.xml", "<mujoco/>");
  test_scratch_text("out/.modelc-1-0.tmp/a.stl", "half");
  ASSERT_STATUS(test_command("modelc bundle m.xml -o out && modelc load out/model.xml"), 0);
}
