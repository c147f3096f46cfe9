include gen/powers.mk

libcore_la_SOURCES += \
  src/base/number.h \
  src/base/number_big.h \
  src/base/number_binary.h \
  src/base/number_parse.c \
  src/base/number_print.c \
  src/xml/print.c \
  src/xml/print.h \
  src/xml/tree.h

test_sources += \
  test/base/number.c \
  test/base/number_trial.c \
  test/base/number_trial.h

# `test/check-numbers COUNT` runs the trials of the number tests for as long as one likes.
check_PROGRAMS += test/check-numbers
test_check_numbers_SOURCES = test/fuzz/check_numbers.c test/base/number_trial.c
test_check_numbers_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)
test_check_numbers_LDADD = libcore.la
