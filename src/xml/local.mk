libcore_la_SOURCES += \
  src/xml/build.c \
  src/xml/build.h \
  src/xml/characters.c \
  src/xml/characters.h \
  src/xml/encoding.c \
  src/xml/encoding.h \
  src/xml/explain.c \
  src/xml/explain.h \
  src/xml/format.c \
  src/xml/format.h \
  src/xml/format_tag.c \
  src/xml/format_tag.h \
  src/xml/locate.c \
  src/xml/locate.h \
  src/xml/print.c \
  src/xml/print.h \
  src/xml/repair.c \
  src/xml/repair.h \
  src/xml/sax.c \
  src/xml/sax.h \
  src/xml/span.h \
  src/xml/token.c \
  src/xml/token.h \
  src/xml/tree.c \
  src/xml/tree.h

test_sources += \
  test/xml/encoding.c \
  test/xml/format.c \
  test/xml/parsed.c \
  test/xml/parsed.h \
  test/xml/print.c \
  test/xml/repair.c \
  test/xml/tree.c
