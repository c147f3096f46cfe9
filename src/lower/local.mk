libcore_la_SOURCES += \
  src/lower/lower.h \
  src/lower/passes.h
