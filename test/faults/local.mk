test_sources += \
  test/faults/costs.c \
  test/faults/limits.c \
  test/faults/memory.c \
  test/faults/output.c \
  test/faults/overwrite.c \
  test/faults/root.c
