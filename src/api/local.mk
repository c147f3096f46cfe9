libcore_la_SOURCES += \
  src/api/bytes.c \
  src/api/bytes.h \
  src/api/call.c \
  src/api/call.h \
  src/api/model_access.c \
  src/api/model_diff.c \
  src/api/model_mjb.c \
  src/api/plugins.c \
  src/api/roundtrip.c \
  src/api/roundtrip.h \
  src/api/spec_home.h \
  src/api/spec_load.c \
  src/api/spec_save.c \
  src/api/version.c

test_sources += test/roundtrip/models.c
