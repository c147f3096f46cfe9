libcore_la_SOURCES += \
  src/compile/actuator_types.c \
  src/compile/actuator_types.h \
  src/compile/actuators.c \
  src/compile/census.c \
  src/compile/checks.c \
  src/compile/checks.h \
  src/compile/compile.c \
  src/compile/compile.h \
  src/compile/compiler.c \
  src/compile/compiler.h \
  src/compile/contacts.c \
  src/compile/custom.c \
  src/compile/derivation.c \
  src/compile/equalities.c \
  src/compile/fuse.c \
  src/compile/hfields.c \
  src/compile/keyframes.c \
  src/compile/materials.c \
  src/compile/media.h \
  src/compile/meshes.c \
  src/compile/meshes.h \
  src/compile/meshes_hulls.c \
  src/compile/meshes_load.c \
  src/compile/meshes_stock.c \
  src/compile/meshes_write.c \
  src/compile/names.c \
  src/compile/passes.h \
  src/compile/plugin_config.c \
  src/compile/plugin_shapes.c \
  src/compile/plugin_shapes.h \
  src/compile/plugins.c \
  src/compile/plugins.h \
  src/compile/probe.c \
  src/compile/probe.h \
  src/compile/prune.c \
  src/compile/prune.h \
  src/compile/release.c \
  src/compile/sensors.c \
  src/compile/settings.c \
  src/compile/skins.c \
  src/compile/stock.c \
  src/compile/stock.h \
  src/compile/tendon_paths.c \
  src/compile/tendons.c \
  src/compile/textures.c \
  src/compile/tree/bodies.c \
  src/compile/tree/fluid.c \
  src/compile/tree/geoms.c \
  src/compile/tree/joints.c \
  src/compile/tree/mass_properties.c \
  src/compile/tree/mass_properties.h \
  src/compile/tree/markers.c \
  src/compile/tree/mass.c \
  src/compile/tree/primitive.c \
  src/compile/tree/sizes.c \
  src/compile/tree/tree.h \
  src/compile/tree/volumes.c
test_sources += \
  test/compile/expect.h \
  test/compile/later_releases.c \
  test/compile/prune.c \
  test/compile/settings.c \
  test/compile/tree/geoms.c \
  test/compile/tree/joints.c \
  test/compile/tree/markers.c \
  test/compile/tree/mass.c
test_sources += test/compile/meshes.c
test_sources += test/compile/media.c

test_sources += \
  test/compile/actuators.c \
  test/compile/contacts.c \
  test/compile/custom.c \
  test/compile/older_releases.c \
  test/compile/plugins.c \
  test/compile/rig.h \
  test/compile/sensors.c \
  test/compile/tendons.c
include src/compile/flex/local.mk
