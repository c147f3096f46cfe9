// `test/generate-models FOLDER FIRST COUNT RELEASE` writes valid random models, to hold against
// MuJoCo.
#include <stdio.h>
#include <stdlib.h>

#include "generated/generate.h"

enum {
  ARGUMENT_FOLDER = 1,
  ARGUMENT_FIRST,
  ARGUMENT_SEEDS,
  ARGUMENT_RELEASE,
  ARGUMENT_COUNT,
  DECIMAL = 10
};

static void list_unreached(const generated_reach *reach) {
  for (size_t id = 0; id < MDL_TAG_COUNT; id++) {
    const mdl_tag *tag = &mdl_tags[id];
    for (size_t row = 0; row < tag->attr_count; row++) {
      if ((generated_rows(tag, reach->release) & ~reach->rows[id]) >> row & 1 &&
          generated_has_tag(tag, reach->release)) {
        (void)printf("not reached: <%s %s>\n", tag->name, tag->attrs[row]->name);
      }
    }
  }
}

int main(int argc, char **argv) {
  if (argc != ARGUMENT_COUNT ||
      !mdl_release_has_binary(mdl_release_parse(argv[ARGUMENT_RELEASE]))) {
    (void)fputs("usage: generate-models FOLDER FIRST COUNT RELEASE\n", stderr);
    return EXIT_FAILURE;
  }
  const char *folder = argv[ARGUMENT_FOLDER];
  const uint64_t first = strtoull(argv[ARGUMENT_FIRST], NULL, DECIMAL);
  const uint64_t count = strtoull(argv[ARGUMENT_SEEDS], NULL, DECIMAL);
  generated_reach reach = {.release = mdl_release_parse(argv[ARGUMENT_RELEASE]),
                           .avoids_defects = true};
  char path[PATH_MAX];
  bool ok = generated_prepare(folder);
  for (uint64_t i = 0; ok && i < count; i++) {
    ok = generated_write(folder, first + i, &reach, path);
  }
  if (!ok) {
    (void)fprintf(stderr, "cannot write in '%s'\n", folder);
    return EXIT_FAILURE;
  }
  list_unreached(&reach);
  return EXIT_SUCCESS;
}
