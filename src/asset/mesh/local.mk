libcore_la_SOURCES += \
  src/asset/mesh/builtin.h \
  src/asset/mesh/data.h \
  src/asset/mesh/hull.h \
  src/asset/mesh/mesh.h \
  src/asset/mesh/polygons.h
