libcore_la_SOURCES += \
  src/model/compare.c \
  src/model/diff/align.c \
  src/model/diff/changes.c \
  src/model/diff/diff.h \
  src/model/diff/hulls.c \
  src/model/diff/match.c \
  src/model/diff/members.c \
  src/model/diff/values.c \
  src/model/flags.h \
  src/model/layout.h \
  src/model/loans.c \
  src/model/loans.h \
  src/model/mjb.c \
  src/model/mjb.h \
  src/model/mjb_read.c \
  src/model/model.c \
  src/model/model.h \
  src/model/names.c \
  src/model/names.h \
  src/model/projection.c \
  src/model/projection.h \
  src/model/rows.c \
  src/model/rows.h \
  src/model/servo.h \
  src/model/storage.h \
  src/model/validate.c \
  src/model/validate.h \
  src/model/validate_elements.c \
  src/model/validate_geometry.c
EXTRA_DIST += test/model/sample.mjb test/model/sample.xml
test_sources += \
  test/gen/model.c \
  test/gen/run.c \
  test/gen/run.h \
  test/model/access.c \
  test/model/compare.c \
  test/model/diff.c \
  test/model/mjb.c \
  test/model/model.c \
  test/model/names.c \
  test/model/sample.h \
  test/model/validate.c
