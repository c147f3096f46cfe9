# Programs on the public API alone. The tests run them; CI also builds them against an installation.
if HAVE_CHECK
check_PROGRAMS += examples/pendulum examples/randomise examples/tree
check_PROGRAMS += test/installed/release_0_1 test/installed/threads
endif
examples_pendulum_SOURCES = examples/pendulum.c examples/report.h
examples_randomise_SOURCES = examples/randomise.c examples/report.h
examples_tree_SOURCES = examples/tree.c examples/report.h
LDADD = libcore.la $(DEPS_LIBS)

EXTRA_DIST += test/installed/symbols.txt
