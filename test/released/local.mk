test_sources += test/released/samples.c
EXTRA_DIST += test/released/0.1
