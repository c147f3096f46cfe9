libcore_la_SOURCES += \
  src/api/diff_home.h \
  src/api/move_check.c \
  src/api/move_diff.c \
  src/api/move_load.c \
  src/api/move_load.h \
  src/api/move_upgrade.c \
  src/move/build.c \
  src/move/build.h \
  src/move/causes.c \
  src/move/causes.h \
  src/move/dialect.c \
  src/move/flatten.c \
  src/move/freeze.c \
  src/move/mesh_frames.c \
  src/move/migrations.c \
  src/move/move.c \
  src/move/move.h \
  src/move/physics.c \
  src/move/physics.h \
  src/move/steps.h \
  src/move/survey.c \
  src/move/survey.h

public_HEADERS += include/libmodel/move.h

test_sources += \
  test/move/commands.c \
  test/move/rules.c \
  test/move/samples.h \
  test/move/save.c \
  test/move/upgrade.c
