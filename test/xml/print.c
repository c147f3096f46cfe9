// Printing canonical XML.
#include "xml/print.h"

#include <string.h>

#include "support/allocator.h"
#include "test/xml/parsed.h"

static void print_sample(mdl_buffer *out) {
  mdl_xml_printer printer = {.out = out};
  mdl_xml_open(&printer, "a");
  mdl_xml_comment(&printer, " 1--2\a-");
  mdl_xml_open(&printer, "b");
  mdl_xml_doubles(&printer, "d", (double[]){0.1, -2, 1e-7}, 3);
  mdl_xml_floats(&printer, "f", (float[]){0.1F}, 1);
  mdl_xml_ints(&printer, "i", (int32_t[]){-1, 7}, 2);
  mdl_xml_ints(&printer, "none", NULL, 0);
  mdl_xml_close_or_drop(&printer);
  mdl_xml_open(&printer, "c");
  mdl_xml_open(&printer, "dropped");
  mdl_xml_open(&printer, "dropped");
  mdl_xml_close_or_drop(&printer);
  mdl_xml_close_or_drop(&printer);
  mdl_xml_close(&printer);
  mdl_xml_open(&printer, "d");
  mdl_xml_open(&printer, "e");
  mdl_xml_close(&printer);
  mdl_xml_open(&printer, "dropped");
  mdl_xml_close_or_drop(&printer);
  mdl_xml_close_or_drop(&printer);
  mdl_xml_close(&printer);
}

TEST(elements_are_indented_and_empty_ones_dropped) {
  test_env *env = test_env_new(NULL);
  mdl_buffer out = {.heap = &env->heap};
  print_sample(&out);
  ck_assert_str_eq(mdl_buffer_text(&out),
                   "<a>\n"
                   "  <!-- 1- -2 - -->\n"
                   "  <b d=\"0.1 -2 1e-7\" f=\"0.1\" i=\"-1 7\" none=\"\"/>\n"
                   "  <c/>\n"
                   "  <d>\n"
                   "    <e/>\n"
                   "  </d>\n"
                   "</a>\n");
  mdl_buffer_free(&out);
  test_env_free(env);
}

TEST(every_character_and_a_long_array_read_back) {
  enum { ASCII = 128, COUNT = 1000 };
  char text[ASCII + sizeof "é"];
  for (int i = 1; i < ASCII; i++) {
    text[i - 1] = (char)i;
  }
  memcpy(text + ASCII - 1, "é", sizeof "é");
  test_env *env = test_env_new(NULL);
  mdl_buffer out = {.heap = &env->heap};
  mdl_xml_printer printer = {.out = &out};
  mdl_xml_open(&printer, "a");
  mdl_xml_text(&printer, "x", text);
  mdl_xml_doubles(&printer, "y", (double[COUNT]){0}, COUNT);
  mdl_xml_close(&printer);
  const mdl_xml_node *root = parse_bytes(env, out.data, out.size).root;
  ck_assert_str_eq(mdl_xml_value(root, "x"), text);
  ck_assert_uint_eq(mdl_xml_find_attr(root, "y")->length, 2 * COUNT - 1);
  mdl_buffer_free(&out);
  test_env_free(env);
}

static bool try_print(const mdl_options *options, __attribute__((unused)) void *user) {
  enum { DEPTH = 40 };
  test_env *env = test_env_new(options);
  mdl_buffer out = {.heap = &env->heap};
  print_sample(&out);
  mdl_xml_printer printer = {.out = &out};
  for (int i = 0; i < DEPTH; i++) {
    mdl_xml_open(&printer, "a");
  }
  for (int i = 0; i < DEPTH; i++) {
    mdl_xml_close_or_drop(&printer);
  }
  const bool printed = !out.failed;
  mdl_buffer_free(&out);
  test_env_free(env);
  return printed;
}

TEST(every_allocation_may_fail) { test_each_allocation(try_print, NULL); }
