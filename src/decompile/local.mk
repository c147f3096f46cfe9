libcore_la_SOURCES += \
  src/decompile/arrays.c \
  src/decompile/decompile.c \
  src/decompile/decompile.h \
  src/decompile/decompiler.h \
  src/decompile/deformables.c \
  src/decompile/elements.c \
  src/decompile/losses.c \
  src/decompile/media.c \
  src/decompile/meshes.c \
  src/decompile/plugins.c \
  src/decompile/tree.c

test_sources += \
  test/decompile/binaries.c
