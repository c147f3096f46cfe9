libcore_la_SOURCES += \
  src/upgrade/amend.c \
  src/upgrade/amend.h \
  src/upgrade/conversions.c \
  src/upgrade/conversions.h \
  src/upgrade/coordinates.c \
  src/upgrade/drafts.c \
  src/upgrade/drafts.h \
  src/upgrade/edits.c \
  src/upgrade/edits.h \
  src/upgrade/marks.c \
  src/upgrade/marks.h \
  src/upgrade/migrations.c \
  src/upgrade/moving.c \
  src/upgrade/shells.c \
  src/upgrade/upgrade.c \
  src/upgrade/upgrade.h \
  src/upgrade/upgrader.h

test_sources += \
  test/upgrade/coordinates.c \
  test/upgrade/files.c \
  test/upgrade/migrations.c
