check_PROGRAMS += test/bench/stages
test_bench_stages_SOURCES = test/bench/stages.c src/cli/stopwatch.c

BENCH_MODELS = $(srcdir)/models/humanoid.xml $(srcdir)/models/mesh_files.xml
bench: all
	$(MAKE) $(AM_MAKEFLAGS) test/bench/stages$(EXEEXT)
	test/bench/stages $(BENCH_MODELS)
.PHONY: bench
