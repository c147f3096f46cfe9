libcore_la_SOURCES += \
  src/check/angles.c \
  src/check/check.h \
  src/check/collision/collision.c \
  src/check/collision/collision.h \
  src/check/collision/convex.h \
  src/check/collision/epa.c \
  src/check/collision/gjk.c \
  src/check/collision/narrow.c \
  src/check/collision/narrow.h \
  src/check/collision/shape.c \
  src/check/collision/shape.h \
  src/check/effects.c \
  src/check/flags.h \
  src/check/physics.c \
  src/check/uses.c

test_sources += \
  test/check/penetrations.c \
  test/check/warnings.c
