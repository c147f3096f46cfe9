libcore_la_SOURCES += \
  src/lower/assets.c \
  src/lower/classes.c \
  src/lower/fit.c \
  src/lower/frames.c \
  src/lower/inherited_ranges.c \
  src/lower/lower.c \
  src/lower/lower.h \
  src/lower/macros.c \
  src/lower/order.c \
  src/lower/passes.h \
  src/lower/plugins.c \
  src/lower/plugins.h \
  src/lower/poses.c \
  src/lower/rotation.c \
  src/lower/rotation.h \
  src/lower/springdampers.c

test_sources += \
  test/lower/directives.c \
  test/lower/poses.c
include src/lower/flexcomp/local.mk
