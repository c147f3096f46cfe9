libcore_la_SOURCES += \
  src/reference/markdown.c \
  src/reference/outline.c \
  src/reference/reference.h \
  src/reference/releases.c \
  src/reference/xsd.c

test_sources += \
  test/reference/documents.c
