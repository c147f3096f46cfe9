libcore_la_SOURCES += \
  src/read/actuators.c \
  src/read/actuators.h \
  src/read/actuators_dcmotor.c \
  src/read/attribute.c \
  src/read/attribute.h \
  src/read/attribute_errors.c \
  src/read/custom.c \
  src/read/custom.h \
  src/read/grammar.c \
  src/read/grammar.h \
  src/read/include.c \
  src/read/included_assets.c \
  src/read/mjcf.c \
  src/read/read.c \
  src/read/read.h \
  src/read/reader.h

test_sources += \
  test/read/classes.c \
  test/read/includes.c \
  test/read/mistakes.c

test_sources += test/read/actuators.c
