// With --root, nothing outside the folder is read, and nothing is learnt about it.
#include <stdio.h>

#include "base/arena.h"
#include "support/command.h"
#include "support/files.h"
#include "support/mjcf.h"

enum { TEXT_SIZE = 1024 };

// A model that reads one file, whose path lies between `before` and `after`.
typedef struct reader {
  const char *before;
  const char *file;
  const char *after;
} reader;

static const reader readers[] = {
    {"<mujoco><include file='", "part.xml", "'/></mujoco>"},
    {"<mujoco><asset><model name='m' file='", "part.xml", "'/></asset></mujoco>"},
    {"<mujoco><asset><mesh file='", "block.stl", "'/></asset></mujoco>"},
    {"<mujoco><compiler meshdir='", "", "'/><asset><mesh file='block.obj'/></asset></mujoco>"},
    {"<mujoco><asset><texture type='2d' file='", "tiles.png", "'/></asset></mujoco>"},
    {"<mujoco><asset><hfield size='1 1 1 1' file='", "hill.png", "'/></asset></mujoco>"},
    {"<mujoco><worldbody><flexcomp name='f' type='gmsh' dim='3' file='", "spindle_22_text.msh",
     "'/></worldbody></mujoco>"},
    {"<robot name='r'><link name='l'><collision><geometry><mesh filename='", "block.stl",
     "'/></geometry></collision></link></robot>"},
};

// `upload` is the root. Its neighbour's name starts alike, and both hold the same files.
static void set_up(void) {
  test_scratch_text("upload/own/part.xml", "<mujoco><size nkey='1'/></mujoco>");
  const test_outcome made = test_command(
      "cp \"$MODELS\"/assets/* upload/own && chmod -R u+w upload && cp -R upload/own upload2 && "
      "ln -s upload alias && cd upload && ln -s own near && ln -s \"$PWD/own\" far && "
      "ln -s ../upload2 out && ln -s out twice && ln -s loop loop && "
      "mkdir links && cd links && ln -s ../../upload2/* .");
  ASSERT_STATUS(made, 0);
}

static void write_model(const reader *kind, const char *folder) {
  char text[TEXT_SIZE];
  (void)snprintf(text, sizeof text, "%s%s%s%s", kind->before, folder, kind->file, kind->after);
  test_scratch_text("upload/model.xml", text);
}

LOOP_TEST(files_inside_are_read_through_any_link, MDL_COUNT_OF(readers)) {
  set_up();
  const char *const folders[] = {"near/", "far/", "../upload/own/"};
  for (size_t i = 0; i < MDL_COUNT_OF(folders); i++) {
    write_model(&readers[_i], folders[i]);
    const test_outcome loaded = test_command("modelc load --root alias/ upload/model.xml");
    ASSERT_STATUS(loaded, 0);
  }
}

LOOP_TEST(files_outside_are_refused_alike_whether_or_not_they_exist, MDL_COUNT_OF(readers)) {
  set_up();
  const char *const folders[] = {"../upload2/", test_scratch_path("upload2/"), "twice/", "links/"};
  for (size_t i = 0; i < MDL_COUNT_OF(folders); i++) {
    write_model(&readers[_i], folders[i]);
    const test_outcome present = test_command(
        "modelc load upload/model.xml 2>warnings && mv upload2 gone || exit 9; "
        "modelc load --root upload upload/model.xml 2>absent; mv gone upload2; "
        "modelc load --root upload upload/model.xml");
    ASSERT_STATUS(present, 2);
    ASSERT_CONTAINS(present.err, "[outside-root]");
    ck_assert_str_eq(present.err, test_read_file(test_scratch_path("absent"), NULL));
  }
}

TEST(hints_about_letter_case_stay_inside) {
  set_up();
  write_model(&readers[0], "OWN/");
  ASSERT_CONTAINS(test_command("modelc load --root upload upload/model.xml").err, "letter case");
  write_model(&readers[0], "OUT/");
  ASSERT_CONTAINS(test_command("modelc load upload/model.xml").err, "letter case");
  const test_outcome confined = test_command("modelc load --root upload upload/model.xml");
  ASSERT_CONTAINS(confined.err, "[missing-file]");
  ASSERT_LACKS(confined.err, "letter case");
}

TEST(packages_outside_are_not_found) {
  set_up();
  write_model(&readers[MDL_COUNT_OF(readers) - 1], "package://upload2/");
  const test_outcome open = test_command("ROS_PACKAGE_PATH=$PWD modelc load upload/model.xml");
  ASSERT_STATUS(open, 0);
  const test_outcome sought =
      test_command("ROS_PACKAGE_PATH=$PWD modelc load --root upload upload/model.xml");
  ASSERT_STATUS(sought, 2);
  ASSERT_CONTAINS(
      test_command("modelc load --package upload2=upload2 --root upload upload/model.xml").err,
      "[outside-root]");
}

TEST(the_model_itself_must_be_inside_for_every_command) {
  set_up();
  const test_outcome outcome = test_command(
      "for verb in load save roundtrip check info deps; do "
      "modelc $verb --root upload upload/out/part.xml 2>&1 | grep -c outside-root; done");
  ck_assert_str_eq(outcome.out, "1\n1\n1\n1\n1\n1\n");
}

TEST(a_loop_of_links_and_a_missing_root_are_errors) {
  set_up();
  mdl_diags *diags = mdl_diags_new();
  mdl_options options = MDL_OPTIONS_INIT;
  options.root = test_scratch_path("upload");
  ck_assert_ptr_null(mdl_model_load(test_scratch_path("upload/loop"), &options, diags));
  ASSERT_DIAG(diags, "io", "loop", 0);
  options.root = test_scratch_path("nowhere");
  ck_assert_ptr_null(mdl_model_load(test_scratch_path("upload/own/part.xml"), &options, diags));
  ASSERT_DIAG(diags, "io", "the root is not a folder", 0);
  mdl_diags_free(diags);
}

static const char *const doctypes[][2] = {
    {"<!DOCTYPE mujoco SYSTEM '", "'>"},
    {"<!DOCTYPE mujoco PUBLIC '-//x//y' 'file://", "'>"},
    {"<!DOCTYPE mujoco [<!ENTITY % outer SYSTEM '", "'> %outer;]>"},
    {"<!DOCTYPE mujoco [<!ENTITY name SYSTEM '", "'>]>"},
};

// The file is a pipe without a writer, so whoever opened it would never return.
LOOP_TEST(a_doctype_opens_nothing, MDL_COUNT_OF(doctypes)) {
  const test_outcome made = test_command("mkfifo outer.dtd");
  ASSERT_STATUS(made, 0);
  char text[TEXT_SIZE];
  (void)snprintf(text, sizeof text, "%s%s%s<mujoco model='&name;'>&name;</mujoco>", doctypes[_i][0],
                 test_scratch_path("outer.dtd"), doctypes[_i][1]);
  ASSERT_CONTAINS(test_saved(text), "model=\"&amp;name;\"");
}
