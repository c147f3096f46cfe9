// The library inside a program that has a locale, and a use of libxml2, of its own.
#include <libxml/parser.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#include "support/command.h"
#include "support/files.h"
#include "support/mjcf.h"

TEST(a_decimal_comma_in_the_locale_changes_nothing) {
  const char *xml = test_read_file(test_source_path("models/humanoid.xml"), NULL);
  const char *saved = test_saved(xml);
  const mdl_model *model = test_model(xml);
  test_scratch_text(
      "comma.def",
      "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n");
  // It warns of the categories that are missing.
  test_command("localedef -c -i comma.def ./comma");
  ck_assert_int_eq(setenv("LOCPATH", test_scratch_path(""), 1), 0);
  ck_assert_ptr_nonnull(setlocale(LC_NUMERIC, "comma"));
  char shown[8];
  (void)snprintf(shown, sizeof shown, "%.1f", 1.5);
  ck_assert_str_eq(shown, "1,5");

  ck_assert(strcmp(test_saved(xml), saved) == 0);
  ck_assert(mdl_model_equal(test_model(xml), model, NULL, 0));
  ck_assert_ptr_nonnull(setlocale(LC_NUMERIC, "C"));
}

static int host_errors;

static void count_error(void *user, const char *format, ...) {
  (void)user;
  (void)format;
  host_errors++;
}

TEST(the_hosts_libxml2_settings_and_ours_do_not_meet) {
  xmlSetGenericErrorFunc(NULL, count_error);
  // Newer versions deprecate this setting, but hosts still use it.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  xmlSubstituteEntitiesDefault(1);
#pragma GCC diagnostic pop
  xmlKeepBlanksDefault(0);
  const mdl_model *model = test_model("<!DOCTYPE m [<!ENTITY e 'x'>]><mujoco model='&e;&amp;'/>");
  ck_assert_str_eq(mdl_model_name(model), "&e;&");
  ASSERT_DIAG(test_errors("<mujoco><a></b></mujoco>"), "xml-syntax", "", 1);
  ck_assert_int_eq(host_errors, 0);

  ck_assert_ptr_null(xmlReadMemory("<a>", 3, NULL, NULL, 0));
  ck_assert_int_gt(host_errors, 0);
  ck_assert_int_eq(xmlKeepBlanksDefault(1), 0);
  xmlResetLastError();
}
