libcore_la_SOURCES += \
  src/read/read.h
