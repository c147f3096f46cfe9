// Digests of short and long contents.
#include "base/digest.h"

#include "support/test.h"

LOOP_TEST(every_byte_and_its_place_count, 3) {
  unsigned char bytes[MDL_DIGEST_LONG_SIZE + 45] = {0};
  const size_t sizes[] = {MDL_DIGEST_LONG_SIZE - 1, MDL_DIGEST_LONG_SIZE, sizeof bytes};
  const size_t size = sizes[_i];
  mdl_digest digests[sizeof bytes + 2];
  digests[size] = mdl_digest_of(bytes, size);
  digests[size + 1] = mdl_digest_of(bytes, size - 1);
  for (size_t i = 0; i < size; i++) {
    bytes[i] = 1;
    digests[i] = mdl_digest_of(bytes, size);
    bytes[i] = 0;
  }
  size_t alike = 0;
  for (size_t i = 0; i < size + 2; i++) {
    for (size_t j = 0; j < i; j++) {
      alike +=
          digests[i].words[0] == digests[j].words[0] || digests[i].words[1] == digests[j].words[1];
    }
  }
  ck_assert_uint_eq(alike, 0);
}
