// Blocks on huge pages.
#include "base/pages.h"

#include <stdint.h>

#include "support/test.h"

#ifdef __linux__

// The sizes pass the end of a stretch of addresses, and one is larger than a stretch.
TEST(blocks_are_zero_and_outlast_their_neighbours) {
  static const size_t sizes[] = {1, 70000, 20 << 20, 20 << 20, 4097, 33 << 20, 100};
  enum { COUNT = sizeof sizes / sizeof *sizes };
  mdl_pages pages = {0};
  char *blocks[COUNT];
  for (size_t i = 0; i < COUNT; i++) {
    blocks[i] = mdl_pages_take(&pages, sizes[i]);
    ck_assert(blocks[i] && blocks[i][0] == 0 && blocks[i][sizes[i] - 1] == 0);
    blocks[i][0] = blocks[i][sizes[i] - 1] = (char)(i + 1);
  }
  ck_assert_uint_eq((uintptr_t)blocks[0] % MDL_HUGE_PAGE_SIZE, 0);
  mdl_pages_close(&pages);
  for (size_t turn = 0; turn < COUNT; turn++) {
    const size_t i = 2 * turn % COUNT;
    ck_assert(blocks[i][0] == (char)(i + 1) && blocks[i][sizes[i] - 1] == (char)(i + 1));
    mdl_pages_release(blocks[i], sizes[i]);
  }
}

#endif

TEST(more_than_the_system_has_is_refused) {
  mdl_pages pages = {0};
  ck_assert_ptr_null(mdl_pages_take(&pages, SIZE_MAX / 2));
  mdl_pages_close(&pages);
}
