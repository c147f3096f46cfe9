// The programs of gen/, run as the build runs them.
#include "support/command.h"
#include "support/test.h"

#define GENERATED "'" BUILD_ROOT "/generated/'"

// A power of ten has the bits of that power of five. A tenth is 0.000110011... in binary.
TEST(the_powers_of_ten_have_their_leading_bits) {
  const test_outcome run = test_command(GENERATED "make-powers");
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(run.out,
                  "    {0xccccccccccccccccu, 0xccccccccccccccccu},  // 1e-1\n"
                  "    {0x8000000000000000u, 0x0000000000000000u},  // 1e0\n"
                  "    {0xa000000000000000u, 0x0000000000000000u},  // 1e1\n"
                  "    {0xc800000000000000u, 0x0000000000000000u},  // 1e2\n");
  ASSERT_CONTAINS(run.out, "{0xbf21e44003acdd2cu, 0xe0470a63e6bd56c3u},  // 1e300");
  ASSERT_CONTAINS(run.out, "{0xab70fe17c79ac6cau, 0x6dbd630a48aaf406u},  // 1e-300");
}

TEST(a_table_that_cannot_be_written_fails_the_build) {
  const test_outcome run = test_command(GENERATED "make-powers >/dev/full");
  ASSERT_STATUS(run, 1);
}

TEST(a_missing_schema_leaves_no_output) {
  const test_outcome run = test_command(GENERATED "generate mjcf-enums absent out; echo $?; ls");
  ck_assert_str_eq(run.out, "1\n");
  ASSERT_CONTAINS(run.err, "absent: error: cannot read the schema");
}

TEST(an_output_that_cannot_be_made_is_named) {
  const test_outcome run =
      test_command(GENERATED "generate mjcf-enums \"$MODELS/../schema/mjcf.schema\" absent/out");
  ASSERT_STATUS(run, 1);
  ASSERT_CONTAINS(run.err, "absent/out: error");
}
