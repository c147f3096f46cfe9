libcore_la_SOURCES += \
  src/bundle/bundle.h \
  src/bundle/gather.c \
  src/bundle/places.c \
  src/bundle/places.h \
  src/bundle/write_archive.c \
  src/bundle/write_folder.c

test_sources += test/bundle/bundle.c
