libcore_la_SOURCES += \
  src/asset/mesh/builtin.c \
  src/asset/mesh/builtin.h \
  src/asset/mesh/builtin_simplices.c \
  src/asset/mesh/data.c \
  src/asset/mesh/data.h \
  src/asset/mesh/edges.c \
  src/asset/mesh/edges.h \
  src/asset/mesh/fit.c \
  src/asset/mesh/formats.h \
  src/asset/mesh/gmsh.c \
  src/asset/mesh/hull.c \
  src/asset/mesh/hull.h \
  src/asset/mesh/hull_graph.c \
  src/asset/mesh/hull_grid.c \
  src/asset/mesh/hull_grid.h \
  src/asset/mesh/hull_qhull.c \
  src/asset/mesh/hull_qhull.h \
  src/asset/mesh/hull_quickhull.c \
  src/asset/mesh/hull_surface.h \
  src/asset/mesh/lanes.h \
  src/asset/mesh/mesh.c \
  src/asset/mesh/mesh.h \
  src/asset/mesh/moments.c \
  src/asset/mesh/moments.h \
  src/asset/mesh/msh.c \
  src/asset/mesh/normals.c \
  src/asset/mesh/normals.h \
  src/asset/mesh/obj.c \
  src/asset/mesh/obj_lines.c \
  src/asset/mesh/obj_runs.c \
  src/asset/mesh/obj_runs.h \
  src/asset/mesh/placement.h \
  src/asset/mesh/polygons.c \
  src/asset/mesh/polygons.h \
  src/asset/mesh/single.c \
  src/asset/mesh/single.h \
  src/asset/mesh/stl.c \
  src/asset/mesh/triangulate.c \
  src/asset/mesh/triangulate.h \
  src/asset/mesh/weld.c \
  src/asset/mesh/weld.h \
  src/asset/mesh/write.c

test_sources += \
  test/asset/mesh/builtin.c \
  test/asset/mesh/decode.c \
  test/asset/mesh/hull.c \
  test/asset/mesh/measure.c \
  test/asset/mesh/obj_runs.c \
  test/asset/mesh/samples.c \
  test/asset/mesh/samples.h \
  test/asset/mesh/saved_text.c \
  test/asset/mesh/triangulate.c
