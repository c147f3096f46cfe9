libcore_la_SOURCES += \
  src/compile/compile.h \
  src/compile/compiler.h
