libcore_la_SOURCES += \
  src/asset/texture/gradient.c \
  src/asset/texture/gradient.h \
  src/asset/texture/ktx.c \
  src/asset/texture/ktx.h \
  src/asset/texture/measure.c \
  src/asset/texture/paint.c \
  src/asset/texture/pattern.c \
  src/asset/texture/pattern.h \
  src/asset/texture/pixels.h \
  src/asset/texture/png.c \
  src/asset/texture/png.h \
  src/asset/texture/png_chunks.h \
  src/asset/texture/png_encode.c \
  src/asset/texture/png_encode.h \
  src/asset/texture/png_filters.c \
  src/asset/texture/png_filters.h \
  src/asset/texture/png_plain.c \
  src/asset/texture/png_plain.h \
  src/asset/texture/random_marks.c \
  src/asset/texture/random_marks.h \
  src/asset/texture/texture.h
test_sources += \
  test/asset/texture/ktx.c \
  test/asset/texture/pattern.c \
  test/asset/texture/png.c \
  test/asset/texture/png_filters.c \
  test/asset/texture/texture.c
