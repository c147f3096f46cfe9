libcore_la_SOURCES += \
  src/asset/bvh.c \
  src/asset/bvh.h
