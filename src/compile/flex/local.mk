libcore_la_SOURCES += \
  src/compile/flex/cells.c \
  src/compile/flex/elements.c \
  src/compile/flex/flex.h \
  src/compile/flex/flexes.c \
  src/compile/flex/modes.c \
  src/compile/flex/placement.c \
  src/compile/flex/references.c \
  src/compile/flex/topology.c \
  src/compile/flex/volumes.c
test_sources += test/compile/flexes.c
