test_sources += test/released/mujoco.c test/released/samples.c
EXTRA_DIST += test/released/0.1 test/released/0.2 test/released/mujoco
