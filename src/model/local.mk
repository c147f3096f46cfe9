libcore_la_SOURCES += \
  src/model/layout.h \
  src/model/model.c \
  src/model/model.h \
  src/model/names.c \
  src/model/names.h
nobase_public_HEADERS += include/libmodel/model.h
