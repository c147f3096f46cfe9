libcore_la_SOURCES += \
  src/lower/flexcomp/assets.c \
  src/lower/flexcomp/bodies.c \
  src/lower/flexcomp/expansion.h \
  src/lower/flexcomp/flexcomp.c \
  src/lower/flexcomp/flexcomp.h \
  src/lower/flexcomp/generate.c \
  src/lower/flexcomp/import.c \
  src/lower/flexcomp/masses.c \
  src/lower/flexcomp/pins.c \
  src/lower/flexcomp/surface.c \
  src/lower/flexcomp/twists.c
test_sources += test/lower/flexcomp.c
