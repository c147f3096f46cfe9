test_sources += \
  test/faults/root.c
