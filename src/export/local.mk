libcore_la_SOURCES += \
  src/export/document.c \
  src/export/document.h \
  src/export/export.c \
  src/export/export.h \
  src/export/exporter.h \
  src/export/flex.c \
  src/export/materials.c \
  src/export/shapes.c \
  src/export/shapes.h \
  src/export/skins.c \
  src/export/tangents.c \
  src/export/surface.c \
  src/export/surface.h

test_sources += \
  test/export/glb.c \
  test/export/glb.h \
  test/export/gltf.c
