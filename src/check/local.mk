libcore_la_SOURCES += \
  src/check/angles.c \
  src/check/check.h \
  src/check/effects.c \
  src/check/physics.c \
  src/check/uses.c

test_sources += test/check/warnings.c
