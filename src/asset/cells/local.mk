libcore_la_SOURCES += \
  src/asset/cells/boundary.c \
  src/asset/cells/boundary.h \
  src/asset/cells/contents.c \
  src/asset/cells/contents.h \
  src/asset/cells/nearest.c \
  src/asset/cells/pieces.c \
  src/asset/cells/pieces.h \
  src/asset/cells/quadrature.c \
  src/asset/cells/quadrature.h \
  src/asset/cells/winding.c \
  src/asset/cells/winding.h
test_sources += test/asset/cells.c
