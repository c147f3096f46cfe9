// A generator of PNG, KTX, height-field and SKN files. Its bytes depend on nothing but the request.
#ifndef MDL_TEST_ASSET_MEDIA_MAKER_H
#define MDL_TEST_ASSET_MEDIA_MAKER_H

#include "asset/media.h"
#include "support/env.h"

typedef enum test_color_type {
  TEST_PNG_GREY = 0,
  TEST_PNG_RGB = 2,
  TEST_PNG_PALETTE = 3,  // entry i is (i, 2 i, 3 i), modulo 256
  TEST_PNG_GREY_ALPHA = 4,
  TEST_PNG_RGBA = 6,
} test_color_type;

typedef struct test_png {
  unsigned width;
  unsigned height;
  test_color_type color_type;
  unsigned depth;
  bool interlaced;
  bool filtered;  // row y gets filter y modulo 5; not together with `interlaced`
  bool srgb;
  bool keyed;  // the colour or palette entry of all zeros is transparent
  unsigned (*sample)(unsigned x, unsigned y, unsigned channel);  // cut to `depth` bits
} test_png;

// x + 16 y + 100 channel
unsigned test_ramp(unsigned x, unsigned y, unsigned channel);

// The bytes are in the environment's arena.
mdl_media test_make_png(test_env *env, test_png png);

// One opaque orange texel.
mdl_media test_make_ktx(test_env *env);

// Three rows of four heights: 1 + row * column / 2.
mdl_media test_make_hfield(test_env *env);

// A strip of six vertices along x, with the bones "upper" and "lower". The two middle vertices have
// the weights 1 and 3.
mdl_media test_make_skin(test_env *env);

// Call `accepts` on every shorter start of the file, in a block of exactly that size. Fails the
// test unless each is refused with an error.
void test_each_truncation(mdl_media (*make)(test_env *env),
                          bool (*accepts)(test_env *env, const mdl_media *file));

#endif
