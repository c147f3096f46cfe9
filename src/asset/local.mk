libcore_la_SOURCES += \
  src/asset/bvh.c \
  src/asset/bvh.h
include src/asset/mesh/local.mk
