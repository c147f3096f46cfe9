libcore_la_SOURCES += \
  src/read/custom.h \
  src/read/read.h
