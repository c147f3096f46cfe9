libcore_la_SOURCES += \
  src/asset/bounds.c \
  src/asset/bounds.h \
  src/asset/bvh.c \
  src/asset/bvh.h \
  src/asset/bvh_mesh.c \
  src/asset/cache.c \
  src/asset/cache.h \
  src/asset/chain.c \
  src/asset/chain.h \
  src/asset/gmsh.c \
  src/asset/gmsh.h \
  src/asset/hfield.c \
  src/asset/hfield.h \
  src/asset/isosurface.c \
  src/asset/isosurface.h \
  src/asset/isosurface_cases.h \
  src/asset/lattice.c \
  src/asset/lattice.h \
  src/asset/media.c \
  src/asset/media.h \
  src/asset/octree.c \
  src/asset/octree.h \
  src/asset/octree_distance.c \
  src/asset/octree_distance.h \
  src/asset/octree_write.c \
  src/asset/simplex_shapes.c \
  src/asset/simplex_shapes.h \
  src/asset/skin.c \
  src/asset/skin.h \
  src/asset/text_file.c \
  src/asset/text_file.h

test_sources += \
  test/asset/bvh.c \
  test/asset/gmsh.c \
  test/asset/hfield.c \
  test/asset/isosurface.c \
  test/asset/media.c \
  test/asset/media_maker.c \
  test/asset/media_maker.h \
  test/asset/octree.c \
  test/asset/skin.c

include src/asset/cells/local.mk
include src/asset/mesh/local.mk
include src/asset/texture/local.mk
