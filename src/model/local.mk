libcore_la_SOURCES += \
  src/model/compare.c \
  src/model/layout.h \
  src/model/mjb.c \
  src/model/mjb.h \
  src/model/model.c \
  src/model/model.h \
  src/model/names.c \
  src/model/names.h \
  src/model/rows.c \
  src/model/rows.h \
  src/model/sha256.c \
  src/model/sha256.h \
  src/model/validate.c \
  src/model/validate.h \
  src/model/validate_elements.c \
  src/model/validate_geometry.c
public_HEADERS += \
  include/libmodel/model.h
