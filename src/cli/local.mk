bin_PROGRAMS += modelc
modelc_SOURCES = \
  src/cli/annotations.c \
  src/cli/annotations.h \
  src/cli/args.c \
  src/cli/batch.c \
  src/cli/batch.h \
  src/cli/bundle.c \
  src/cli/check.c \
  src/cli/cli.h \
  src/cli/delegate.c \
  src/cli/deliver.c \
  src/cli/deps.c \
  src/cli/diff.c \
  src/cli/explain.c \
  src/cli/export.c \
  src/cli/fmt.c \
  src/cli/fmt_diff.c \
  src/cli/folders.c \
  src/cli/git.c \
  src/cli/git.h \
  src/cli/help.c \
  src/cli/includers.c \
  src/cli/includers.h \
  src/cli/import.c \
  src/cli/import.h \
  src/cli/info.c \
  src/cli/info_tree.c \
  src/cli/input.c \
  src/cli/json.c \
  src/cli/json.h \
  src/cli/load.c \
  src/cli/main.c \
  src/cli/memory.c \
  src/cli/moving.c \
  src/cli/moving.h \
  src/cli/options.c \
  src/cli/print.c \
  src/cli/progress.c \
  src/cli/release.c \
  src/cli/releases.c \
  src/cli/revision.c \
  src/cli/revision.h \
  src/cli/roundtrip.c \
  src/cli/run.c \
  src/cli/save.c \
  src/cli/schema.c \
  src/cli/stopwatch.c \
  src/cli/stopwatch.h \
  src/cli/tidy.c \
  src/cli/upgrade.c
# No -I for src: the program sees the public headers alone.
modelc_CPPFLAGS = -D_XOPEN_SOURCE=700 -I$(srcdir)/include
modelc_LDFLAGS = $(CLI_LDFLAGS)
modelc_LDADD = libcore.la $(CLI_LIBS)

test_sources += test/cli/commands.c test/cli/fmt.c test/cli/releases.c test/cli/terminal.c test/cli/tools.c

dist_man1_MANS = data/modelc.1
completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = data/modelc
