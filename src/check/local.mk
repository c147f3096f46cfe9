libcore_la_SOURCES += \
  src/check/angles.c \
  src/check/check.c \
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
  src/check/contacts.c \
  src/check/effects.c \
  src/check/joints.c \
  src/check/keyframes.c \
  src/check/masses.c \
  src/check/robot_root.c \
  src/check/rules.h \
  src/check/settings.c \
  src/check/shortcuts.c \
  src/check/stability.c \
  src/check/subject.c \
  src/check/subject.h \
  src/check/uses.c \
  src/check/values.c \
  src/check/written.h

test_sources += \
  test/advice/assets.c \
  test/advice/commands.c \
  test/advice/flexes.c \
  test/advice/follow.c \
  test/advice/follow.h \
  test/advice/models.c \
  test/advice/warnings.c \
  test/advice/xml.c \
  test/check/mistakes.c \
  test/check/penetrations.c \
  test/check/review.c \
  test/check/warnings.c
