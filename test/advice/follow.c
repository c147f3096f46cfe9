// Runs modelc before and after the change that advice asks for.
#include "advice/follow.h"

#include <stdio.h>

enum { TEXT_SIZE = 4096 };

static void copy_asset(const char *name, const char *copy) {
  char path[TEXT_SIZE];
  (void)snprintf(path, sizeof path, "models/assets/%s", name);
  size_t size = 0;
  const char *bytes = test_read_file(test_source_path(path), &size);
  test_scratch_write(copy, bytes, size);
}

static void write_files(void) {
  static const char corner[] =
      "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
  test_scratch_text("parts/meshes/leg.obj", corner);
  test_scratch_text("leg.txt", corner);
  test_scratch_text("faces.obj",
                    "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\no a\nf 1 3 2\no b\nf 1 2 4\n");
  test_scratch_text("sheet.msh",
                    "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n3\n1 0 0 0\n2 1 0 0\n3 0 1 0\n"
                    "$EndNodes\n$Elements\n1\n1 2 0 1 2 3\n$EndElements\n");
  test_scratch_text("parts/sizes.xml", MJCF("<size/>"));
  test_scratch_text("part.xml", WORLD(ARM));
  test_scratch_text("slow.xml", WITH("<option timestep='0.2'/>", ARM));
  test_scratch_text("radians.xml",
                    WITH("<compiler angle='radian'/>", "<body><site euler='0 0 .5'/></body>"));
  test_scratch_text("photo.png", "\xff\xd8\xff\xe0 and so on, as in a JPEG image");
  copy_asset("hill.png", "hill.png");
  copy_asset("hill.png", "hill.image");
  copy_asset("sky.png", "sky.png");
  copy_asset("texel.ktx", "texel.ktx");
  copy_asset("bracket.msh", "bracket.msh");
  test_scratch_text("arm.urdf", PAIR("continuous", ""));
}

// `text` with the old or the new side of each change.
static void choose_side(const char *text, bool changed, char out[TEXT_SIZE]) {
  ck_assert_uint_lt(strlen(text), TEXT_SIZE);
  for (bool keep = true; *text; text++) {
    if (strchr("[|]", *text)) {
      keep = *text == ']' || changed == (*text == '|');
    } else if (keep) {
      *out++ = *text;
    }
  }
  *out = '\0';
}

static test_outcome check_side(const test_advice *advice, bool changed) {
  char text[TEXT_SIZE];
  choose_side(advice->model, changed, text);
  const char *end_of_flags = strchr(text, '\f');
  test_scratch_text("m.xml", end_of_flags ? end_of_flags + 1 : text);
  char line[TEXT_SIZE];
  (void)snprintf(line, sizeof line, "modelc check m.xml %.*s",
                 end_of_flags ? (int)(end_of_flags - text) : 0, text);
  return test_command(line);
}

// The code in brackets that ends the last message before `help`.
static void find_code(const char *printed, const char *help, char code[TEXT_SIZE]) {
  const char *end = strstr(printed, help);
  while (end > printed && strncmp(end, "]\n", 2) != 0) {
    end--;
  }
  const char *start = end;
  while (start > printed && *start != '[') {
    start--;
  }
  ck_assert_int_eq(*start, '[');
  (void)snprintf(code, TEXT_SIZE, "%.*s", (int)(end + 1 - start), start);
}

void test_follow(const test_advice *advice) {
  write_files();
  const test_outcome before = check_side(advice, false);
  ASSERT_CONTAINS(before.err, advice->help);
  char code[TEXT_SIZE];
  find_code(before.err, advice->help, code);
  const test_outcome after = check_side(advice, true);
  ASSERT_STATUS(after, 0);
  ASSERT_LACKS(after.err, code);
}

void test_follow_commands(const test_command_advice *advice) {
  write_files();
  const test_outcome before = test_command(advice->fault);
  ASSERT_CONTAINS(before.err, advice->help);
  const test_outcome after = test_command(advice->remedy);
  ASSERT_STATUS(after, 0);
  ASSERT_LACKS(after.err, advice->help);
}
