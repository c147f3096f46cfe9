libcore_la_SOURCES += \
  src/read/actuators.c \
  src/read/actuators.h \
  src/read/actuators_dcmotor.c \
  src/read/custom.h \
  src/read/read.h
