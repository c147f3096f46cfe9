fuzz_sources = test/fuzz/schema.c test/fuzz/targets.c test/fuzz/targets.h $(generator_parts) \
  $(import_fuzz_sources)
test_sources += test/fuzz/replay.c $(fuzz_sources)
EXTRA_DIST += test/fuzz/inputs

# scripts/fuzz builds this, with clang.
EXTRA_PROGRAMS = test/fuzzer
test_fuzzer_SOURCES = test/fuzz/entry.c $(fuzz_sources)
test_fuzzer_CPPFLAGS = $(test_run_tests_CPPFLAGS)
test_fuzzer_LDFLAGS = -XCClinker -fsanitize=fuzzer
test_fuzzer_LDADD = $(import_test_libs) libcore.la $(DEPS_LIBS)
