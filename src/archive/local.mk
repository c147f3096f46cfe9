libcore_la_SOURCES += \
  src/archive/archive.c \
  src/archive/archive.h \
  src/archive/stream.c \
  src/archive/stream.h

test_sources += test/archive/archive.c
EXTRA_DIST += test/archive/foreign.mjz
