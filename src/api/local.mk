libcore_la_SOURCES += \
  src/api/call.c \
  src/api/call.h \
  src/api/model_access.c \
  src/api/model_diff.c \
  src/api/model_mjb.c \
  src/api/plugins.c
