libcore_la_SOURCES += \
  src/plugin/builtin.c \
  src/plugin/registry.c \
  src/plugin/registry.h

test_sources += test/api/plugins.c
