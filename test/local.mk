if HAVE_CHECK
check_PROGRAMS += test/run-tests
TESTS = test/run-tests
endif
test_run_tests_SOURCES = \
  test/support/allocator.c \
  test/support/allocator.h \
  test/support/command.c \
  test/support/command.h \
  test/support/env.c \
  test/support/env.h \
  test/support/files.c \
  test/support/files.h \
  test/support/mjcf.c \
  test/support/mjcf.h \
  test/support/runner.c \
  test/support/test.h \
  test/support/values.h \
  $(test_sources)
test_run_tests_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir) -I$(srcdir)/test $(CHECK_CFLAGS) $(import_test_flags) \
  -DSOURCE_ROOT='"$(abs_top_srcdir)"' -DBUILD_ROOT='"$(abs_top_builddir)"'
test_run_tests_LDADD = $(import_test_libs) libcore.la $(DEPS_LIBS) $(CHECK_LIBS)

test-programs: all
	$(MAKE) $(AM_MAKEFLAGS) $(check_PROGRAMS)
.PHONY: test-programs

EXTRA_DIST += test/oracle
