# Each folder lists its own files in a local.mk.
ACLOCAL_AMFLAGS = -I build-aux/m4

AM_CPPFLAGS = -D_XOPEN_SOURCE=700 -I$(srcdir)/include -I$(srcdir)/src -Igenerated $(DEPS_CFLAGS)
# Fused multiply-adds would make the output depend on the processor.
AM_CFLAGS = -std=c11 -ffp-contract=off -fno-math-errno -fvisibility=hidden -pthread $(WARNING_CFLAGS)

BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = .clang-format .clang-tidy .pre-commit-hooks.yaml README.md autogen.sh docs models scripts
dist_doc_DATA = LICENSE NOTICE
bin_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
include_HEADERS = include/libmodel.h
publicdir = $(includedir)/libmodel
public_HEADERS = \
  include/libmodel/bundle.h \
  include/libmodel/bytes.h \
  include/libmodel/check.h \
  include/libmodel/deps.h \
  include/libmodel/diagnostics.h \
  include/libmodel/diff.h \
  include/libmodel/document.h \
  include/libmodel/edit.h \
  include/libmodel/export.h \
  include/libmodel/format.h \
  include/libmodel/gltf.h \
  include/libmodel/inputs.h \
  include/libmodel/model.h \
  include/libmodel/options.h \
  include/libmodel/packages.h \
  include/libmodel/penetrations.h \
  include/libmodel/plugins.h \
  include/libmodel/poses.h \
  include/libmodel/reference.h \
  include/libmodel/releases.h \
  include/libmodel/schema.h \
  include/libmodel/spec.h \
  include/libmodel/upgrade.h
pkgconfig_DATA = libmodel.pc

# Compiled once, for both libraries and for the tests, which also call hidden functions.
# Whatever links it adds DEPS_LIBS or, to start faster, CLI_LIBS.
noinst_LTLIBRARIES = libcore.la
libcore_la_SOURCES =
nodist_libcore_la_SOURCES =
libcore_la_LIBADD = -lm
AM_LIBTOOLFLAGS = --tag=disable-static

lib_LTLIBRARIES = libmodel.la
libmodel_la_SOURCES =
libmodel_la_LIBADD = libcore.la $(DEPS_LIBS)
# Without the tag above, so that libmodel.a is made too, from the same objects.
libmodel_la_LIBTOOLFLAGS =
libmodel_la_LDFLAGS = -version-info 1:0:1 -no-undefined

test_sources =

include gen/local.mk
include src/base/local.mk
include src/archive/local.mk
include src/xml/local.mk
include src/spec/local.mk
include src/model/local.mk
include src/asset/local.mk
include src/plugin/local.mk
include src/read/local.mk
include src/lower/local.mk
include src/write/local.mk
include src/compile/local.mk
include src/derive/local.mk
include src/check/local.mk
include src/move/local.mk
include src/upgrade/local.mk
include src/bundle/local.mk
include src/export/local.mk
include src/tidy/local.mk
include src/decompile/local.mk
include src/reference/local.mk
include src/api/local.mk
include src/cli/local.mk
include import/local.mk
include examples/local.mk
include python/local.mk
include test/bench/local.mk
include test/faults/local.mk
include test/fuzz/local.mk
include test/generated/local.mk
include test/released/local.mk
include test/local.mk

# How scripts/lint has clang-tidy read any C file: one argument a line, with absolute paths.
lint-flags: Makefile $(BUILT_SOURCES)
	$(AM_V_GEN)printf '%s\n' $(DEFS) -I"$(abs_srcdir)/include" -I"$(abs_srcdir)/src" \
	  -I"$(abs_srcdir)" -I"$(abs_srcdir)/import" -I"$(abs_srcdir)/test" -I"$(abs_builddir)/generated" \
	  $(test_run_tests_CPPFLAGS) $(AM_CFLAGS) >$@
CLEANFILES += lint-flags
