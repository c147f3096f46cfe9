libcore_la_SOURCES += \
  src/lower/fit.c \
  src/lower/lower.h \
  src/lower/passes.h
