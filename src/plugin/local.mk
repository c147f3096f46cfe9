libcore_la_SOURCES += \
  src/plugin/builtin.c \
  src/plugin/numbers.c \
  src/plugin/numbers.h \
  src/plugin/registry.c \
  src/plugin/registry.h \
  src/plugin/shapes.c \
  src/plugin/shapes.h

test_sources += test/api/plugins.c test/plugin/shapes.c
