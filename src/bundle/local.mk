libcore_la_SOURCES += \
  src/bundle/archive.c \
  src/bundle/archive.h \
  src/bundle/bundle.h \
  src/bundle/gather.c \
  src/bundle/places.c \
  src/bundle/places.h \
  src/bundle/write_archive.c \
  src/bundle/write_folder.c \
  src/bundle/ziplib.c \
  src/bundle/ziplib.h

test_sources += \
  test/bundle/archive.c \
  test/bundle/bundle.c
