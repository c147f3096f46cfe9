libcore_la_SOURCES += \
  src/base/arena.c \
  src/base/arena.h \
  src/base/heap.c \
  src/base/heap.h \
  src/base/linalg.h
libcore_la_SOURCES += src/base/eigen.c src/base/eigen.h
