include gen/powers.mk

libcore_la_SOURCES += \
  src/base/number.h \
  src/base/number_big.h \
  src/base/number_binary.h \
  src/base/number_parse.c \
  src/base/number_print.c \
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
  test/base/number.c \
  test/base/number_trial.c \
  test/base/number_trial.h \
  test/xml/encoding.c \
  test/xml/format.c \
  test/xml/parsed.c \
  test/xml/parsed.h \
  test/xml/print.c \
  test/xml/repair.c \
  test/xml/tree.c

# `test/check-numbers COUNT` runs the trials of the number tests for as long as one likes.
check_PROGRAMS += test/check-numbers
test_check_numbers_SOURCES = test/fuzz/check_numbers.c test/base/number_trial.c
test_check_numbers_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)
test_check_numbers_LDADD = libcore.la
