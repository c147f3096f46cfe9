libcore_la_SOURCES += \
  src/compile/flex/attachments.c \
  src/compile/flex/cells.c \
  src/compile/flex/elements.c \
  src/compile/flex/flex.h \
  src/compile/flex/flexes.c \
  src/compile/flex/material.c \
  src/compile/flex/modes.c \
  src/compile/flex/placement.c \
  src/compile/flex/references.c \
  src/compile/flex/rods.c \
  src/compile/flex/topology.c \
  src/compile/flex/twist.c \
  src/compile/flex/volumes.c
test_sources += \
  test/compile/flex_releases.c \
  test/compile/flexes.c \
  test/compile/rods.c
