// modelc schema: the XSD, judged by xmllint, and the attribute reference.
#include <libmodel.h>

#include "support/allocator.h"
#include "support/command.h"
#include "support/files.h"
#include "support/test.h"

TEST(the_reference_in_docs_is_current) {
  const test_outcome run = test_command("modelc schema | cmp - $MODELS/../docs/reference.md");
  ck_assert_msg(run.status == 0, "run: modelc schema -o docs/reference.md\n%s%s", run.out, run.err);
}

TEST(descriptions_and_defaults_are_documentation) {
  const test_outcome run = test_command("modelc schema --xsd | grep -A 1 '\"gridsize\"'");
  ASSERT_CONTAINS(run.out,
                  "<xs:documentation>Rows and columns of faces in the file. Default: 1 1<");
}

TEST(our_models_validate_as_written_and_as_saved) {
  const test_outcome run = test_command(
      "modelc schema --xsd -o mjcf.xsd &&"
      "for m in $MODELS/*.xml; do modelc save $m -o $(basename $m) 2>/dev/null || exit; done &&"
      "xmllint --noout --quiet --schema mjcf.xsd *.xml $MODELS/*.xml $MODELS/parts/*.xml");
  ASSERT_STATUS(run, 0);
}

TEST(mistakes_do_not_validate) {
  test_scratch_text("m.xml",
                    "<mujoco><worldbody><geom psos='1'/><geom type='bx'/><geom pos='1 2'/>"
                    "<geom size='1 2 3 4'/><geom mass='heavy'/><geom group='1.5'/><include/>"
                    "<body><inertial pos='0 0 0'/></body></worldbody>"
                    "<equality><joint joint1='a' axis='1 0 0'/></equality><geom/></mujoco>");
  const test_outcome run =
      test_command("modelc schema --xsd -o mjcf.xsd && xmllint --noout --schema mjcf.xsd m.xml");
  static const char *const complaints[] = {"'psos'",
                                           "'bx'",
                                           "attribute 'pos'",
                                           "attribute 'size'",
                                           "'heavy'",
                                           "'1.5'",
                                           "'file' is required",
                                           "'mass' is required",
                                           "'axis'",
                                           "Element 'geom': This element is not expected"};
  for (size_t i = 0; i < sizeof complaints / sizeof(const char *); i++) {
    ASSERT_CONTAINS(run.err, complaints[i]);
  }
}

static bool try_both(const mdl_options *options, void *user) {
  (void)user;
  mdl_bytes *xsd = mdl_schema_xsd(options, NULL);
  mdl_bytes *markdown = xsd ? mdl_schema_markdown(options, NULL) : NULL;
  const bool ok = markdown != NULL;
  mdl_bytes_free(markdown);
  mdl_bytes_free(xsd);
  return ok;
}

TEST(refused_allocations_are_survived) {
  test_allocator allocator;
  const mdl_options options = {.size = sizeof options, .allocator = &allocator.hooks};
  // Each of hundreds of tags repeats the same requests, so a spread of them is enough.
  for (size_t refused = 1; refused < 200; refused += 1 + refused / 4) {
    test_allocator_init(&allocator, refused);
    ck_assert(!try_both(&options, NULL));
    ck_assert_uint_eq(allocator.live, 0);
  }
}
