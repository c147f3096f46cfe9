libcore_la_SOURCES += \
  src/read/actuators.c \
  src/read/actuators.h \
  src/read/actuators_dcmotor.c \
  src/read/actuators_inherit.c \
  src/read/attribute.c \
  src/read/attribute.h \
  src/read/attribute_errors.c \
  src/read/borrowed.c \
  src/read/borrowed.h \
  src/read/custom.c \
  src/read/custom.h \
  src/read/folders.c \
  src/read/fragment.c \
  src/read/fragment.h \
  src/read/grammar.c \
  src/read/grammar.h \
  src/read/include.c \
  src/read/included_assets.c \
  src/read/lists.c \
  src/read/lists.h \
  src/read/mjcf.c \
  src/read/obsolete.c \
  src/read/obsolete.h \
  src/read/read.c \
  src/read/read.h \
  src/read/reader.h \
  src/read/urdf/inertia.c \
  src/read/urdf/joint.c \
  src/read/urdf/link.c \
  src/read/urdf/locator.h \
  src/read/urdf/losses.c \
  src/read/urdf/meshes.c \
  src/read/urdf/packages.c \
  src/read/urdf/robot.h \
  src/read/urdf/settings.c \
  src/read/urdf/tree.c \
  src/read/urdf/urdf.c \
  src/read/urdf/urdf.h \
  src/read/urdf/values.c \
  src/read/urdf/workspace.c

test_sources += \
  test/read/advice.c \
  test/read/classes.c \
  test/read/includes.c \
  test/read/lists.c \
  test/read/mistakes.c

test_sources += test/read/actuators.c

test_sources += \
  test/read/forms.c \
  test/read/urdf/messages.c \
  test/read/urdf/packages.c \
  test/read/urdf/robots.c \
  test/read/urdf/robots.h \
  test/read/urdf/releases.c \
  test/read/urdf/values.c
