libcore_la_SOURCES += \
  src/spec/activations.h \
  src/spec/capacity.c \
  src/spec/capacity.h \
  src/spec/compare.c \
  src/spec/compare.h \
  src/spec/copy.c \
  src/spec/copy.h \
  src/spec/detach.c \
  src/spec/element.c \
  src/spec/element.h \
  src/spec/files.c \
  src/spec/files.h \
  src/spec/geom.h \
  src/spec/identity.h \
  src/spec/index.c \
  src/spec/interpolation.h \
  src/spec/joint.h \
  src/spec/limited.h \
  src/spec/obsolete.c \
  src/spec/obsolete.h \
  src/spec/parameters.h \
  src/spec/report.c \
  src/spec/report.h \
  src/spec/schema.c \
  src/spec/schema.h \
  src/spec/spec.c \
  src/spec/spec.h \
  src/spec/value.c \
  src/spec/value.h

test_sources += \
  test/spec/elements.c \
  test/spec/rows.c
