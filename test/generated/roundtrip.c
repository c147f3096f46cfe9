// Random models reach the whole schema, and every one of them round-trips.
#include "generated/generate.h"
#include "support/files.h"
#include "support/mjcf.h"

enum { LEAST_MODELS = 150, MOST_MODELS = 600, DIFFERENCE_SIZE = 512 };

static void assert_round_trip(const char *path, mdl_release release) {
  const mdl_options options = {.size = sizeof options, .release = release};
  char difference[DIFFERENCE_SIZE] = "";
  mdl_diags *diags = mdl_diags_new();
  mdl_spec *spec = mdl_spec_load(path, &options, diags);
  ck_assert_msg(spec && mdl_spec_roundtrip(spec, difference, sizeof difference, diags) == MDL_SAME,
                "%s: %s\n%s", path, difference, test_render(diags));
  mdl_spec_free(spec);
  mdl_diags_free(diags);
}

// A tag that some model has yet to contain, or to give `*attr`; NULL if there is none.
static const char *unreached(const generated_reach *reach, const char **attr) {
  for (size_t id = 0; id < MDL_TAG_COUNT; id++) {
    const mdl_tag *tag = &mdl_tags[id];
    if (!generated_has_tag(tag, reach->release)) {
      continue;
    }
    const uint64_t lacking = generated_rows(tag, reach->release) & ~reach->rows[id];
    *attr = reach->tags[id] ? NULL : "";
    for (size_t row = 0; row < tag->attr_count; row++) {
      *attr = lacking >> row & 1 ? tag->attrs[row]->name : *attr;
    }
    if (*attr) {
      return tag->name;
    }
  }
  return NULL;
}

static const char *const releases[] = {"3.12", "4.1"};

LOOP_TEST(random_models_cover_the_schema_and_round_trip, MDL_COUNT_OF(releases)) {
  const char *folder = test_scratch_path("");
  ck_assert(generated_prepare(folder));
  generated_reach reach = {.release = mdl_release_parse(releases[_i])};
  const char *attr = NULL;
  const char *tag = unreached(&reach, &attr);
  for (uint64_t seed = 0; tag || seed < LEAST_MODELS; seed++) {
    ck_assert_msg(seed < MOST_MODELS, "no model has <%s %s>", tag, attr);
    char path[PATH_MAX];
    ck_assert(generated_write(folder, seed, &reach, path));
    assert_round_trip(path, reach.release);
    tag = unreached(&reach, &attr);
  }
}
