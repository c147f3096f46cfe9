include gen/powers.mk

libcore_la_SOURCES += \
  src/base/arena.c \
  src/base/arena.h \
  src/base/buffer.c \
  src/base/buffer.h \
  src/base/cache.c \
  src/base/cache.h \
  src/base/codes.def \
  src/base/context.c \
  src/base/context.h \
  src/base/diag.c \
  src/base/diag.h \
  src/base/diag_format.c \
  src/base/digest.h \
  src/base/disk.c \
  src/base/disk.h \
  src/base/eigen.c \
  src/base/eigen.h \
  src/base/elementary.c \
  src/base/elementary.h \
  src/base/file.c \
  src/base/file.h \
  src/base/file_digest.c \
  src/base/file_digest.h \
  src/base/filetype.c \
  src/base/filetype.h \
  src/base/hash.h \
  src/base/heap.c \
  src/base/heap.h \
  src/base/inputs.c \
  src/base/inputs.h \
  src/base/interrupts.c \
  src/base/interrupts.h \
  src/base/json.c \
  src/base/linalg.h \
  src/base/listing.c \
  src/base/listing.h \
  src/base/memory_files.c \
  src/base/memory_files.h \
  src/base/missing.c \
  src/base/missing.h \
  src/base/names.c \
  src/base/names.h \
  src/base/number.h \
  src/base/number_big.h \
  src/base/number_binary.h \
  src/base/number_parse.c \
  src/base/number_print.c \
  src/base/output.c \
  src/base/output.h \
  src/base/pages.c \
  src/base/pages.h \
  src/base/parallel.c \
  src/base/parallel.h \
  src/base/path.c \
  src/base/path.h \
  src/base/pieces.c \
  src/base/pieces.h \
  src/base/points.h \
  src/base/processor.h \
  src/base/release.c \
  src/base/release.h \
  src/base/rotation.c \
  src/base/rotation.h \
  src/base/rules.h \
  src/base/scratch_diags.h \
  src/base/silence.c \
  src/base/silence.h \
  src/base/sort.c \
  src/base/sort.h \
  src/base/source.c \
  src/base/source.h \
  src/base/spelling.c \
  src/base/spelling.h \
  src/base/text.c \
  src/base/text.h \
  src/base/thread.c \
  src/base/thread.h \
  src/base/wide.h

test_sources += \
  test/base/arena.c \
  test/base/buffer.c \
  test/base/context.c \
  test/base/diag.c \
  test/base/digest.c \
  test/base/eigen.c \
  test/base/elementary.c \
  test/base/file.c \
  test/base/heap.c \
  test/base/names.c \
  test/base/number.c \
  test/base/number_trial.c \
  test/base/number_trial.h \
  test/base/output.c \
  test/base/pages.c \
  test/base/parallel.c \
  test/base/path.c \
  test/base/release.c \
  test/base/sort.c \
  test/base/source.c \
  test/base/text.c \
  test/base/thread.c

# `test/check-numbers COUNT` runs the trials of the number tests for as long as one likes.
check_PROGRAMS += test/check-numbers
test_check_numbers_SOURCES = test/fuzz/check_numbers.c test/base/number_trial.c
test_check_numbers_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)
test_check_numbers_LDADD = libcore.la
