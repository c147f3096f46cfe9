libcore_la_SOURCES += \
  src/derive/derive.h \
  src/derive/lengthrange/lengthrange.h \
  src/derive/poses.h
