libcore_la_SOURCES += \
  src/compile/census.c \
  src/compile/compile.c \
  src/compile/compile.h \
  src/compile/compiler.c \
  src/compile/compiler.h \
  src/compile/hfields.c \
  src/compile/materials.c \
  src/compile/media.h \
  src/compile/meshes.c \
  src/compile/meshes.h \
  src/compile/meshes_load.c \
  src/compile/meshes_write.c \
  src/compile/names.c \
  src/compile/passes.h \
  src/compile/settings.c \
  src/compile/skins.c \
  src/compile/textures.c
