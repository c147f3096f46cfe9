libcore_la_SOURCES += \
  src/write/attribute.c \
  src/write/attribute.h \
  src/write/custom.c \
  src/write/element.c \
  src/write/write.c \
  src/write/write.h \
  src/write/writer.h

test_sources += \
  test/write/canonical.c test/write/dialects.c

EXTRA_DIST += test/write/golden
