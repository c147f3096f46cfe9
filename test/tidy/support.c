#include "tidy/support.h"

#include "support/command.h"
#include "support/files.h"
#include "support/test.h"

const char *test_tidied(const char *xml, const char *flags) {
  test_scratch_text("model.xml", xml);
  test_scratch_text("flags", *flags ? flags : " ");
  const test_outcome run = test_command(
      "release=$(grep -o -- '--mujoco [0-9.]*' flags);"
      "modelc tidy model.xml $(cat flags) -o tidy.xml &&"
      "modelc load model.xml $release -o a.mjb && modelc load tidy.xml $release -o - | cmp - a.mjb "
      "&&"
      "modelc tidy tidy.xml $(cat flags) | cmp - tidy.xml && modelc fmt --check tidy.xml &&"
      "cat tidy.xml");
  ASSERT_STATUS(run, 0);
  ASSERT_LACKS(run.err, "[untidy]");
  return run.out;
}

size_t test_occurrences(const char *text, const char *needle) {
  size_t count = 0;
  for (const char *at = strstr(text, needle); at; at = strstr(at + 1, needle)) {
    count++;
  }
  return count;
}
