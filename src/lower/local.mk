libcore_la_SOURCES += \
  src/lower/assets.c \
  src/lower/classes.c \
  src/lower/compose/assembly.c \
  src/lower/compose/assembly.h \
  src/lower/compose/attach.c \
  src/lower/compose/budget.c \
  src/lower/compose/budget.h \
  src/lower/compose/classes.c \
  src/lower/compose/copy.c \
  src/lower/compose/copy.h \
  src/lower/compose/forecast.c \
  src/lower/compose/globals.c \
  src/lower/compose/history.h \
  src/lower/compose/macros.h \
  src/lower/compose/referrers.c \
  src/lower/compose/referrers.h \
  src/lower/compose/replicate.c \
  src/lower/compose/settings.c \
  src/lower/compose/shadows.c \
  src/lower/composite/cable.c \
  src/lower/composite/check.c \
  src/lower/composite/composite.h \
  src/lower/composite/skin.c \
  src/lower/fit.c \
  src/lower/frames.c \
  src/lower/frames.h \
  src/lower/inherited_ranges.c \
  src/lower/keyframes.c \
  src/lower/keyframes.h \
  src/lower/keyframes_carry.c \
  src/lower/keyframes_gather.c \
  src/lower/lower.c \
  src/lower/lower.h \
  src/lower/macros.c \
  src/lower/order.c \
  src/lower/passes.h \
  src/lower/plugins.c \
  src/lower/plugins.h \
  src/lower/poses.c \
  src/lower/springdampers.c

test_sources += \
  test/lower/attach.c \
  test/lower/composite.c \
  test/lower/directives.c \
  test/lower/keyframes.c \
  test/lower/poses.c \
  test/lower/replicate.c
include src/lower/flexcomp/local.mk
