if HAVE_IMPORT
# The tests and the fuzzer link this part too.
noinst_LTLIBRARIES += libimport.la
libimport_la_SOURCES = \
  import/common/geometry.h \
  import/common/job.c \
  import/common/job.h \
  import/common/memory.c \
  import/common/memory.h \
  import/common/text.c \
  import/common/text.h \
  import/common/tree.c \
  import/common/tree.h \
  import/mesh/decode.c \
  import/mesh/image.c \
  import/mesh/mesh.h \
  import/mesh/scene.c \
  import/mesh/surface.c \
  import/robot/actuators.c \
  import/robot/assets.c \
  import/robot/bodies.c \
  import/robot/compile.c \
  import/robot/gazebo.c \
  import/robot/home.c \
  import/robot/import.c \
  import/robot/import.h \
  import/robot/inertia.c \
  import/robot/report.c \
  import/robot/robot.h \
  import/robot/shapes.c \
  import/robot/srdf.c \
  import/robot/values.c \
  import/xacro/builtins.c \
  import/xacro/definitions.c \
  import/xacro/evaluate.c \
  import/xacro/expand.c \
  import/xacro/expander.h \
  import/xacro/expression.h \
  import/xacro/limits.c \
  import/xacro/mathematics.c \
  import/xacro/methods.c \
  import/xacro/operators.c \
  import/xacro/parse.c \
  import/xacro/scope.c \
  import/xacro/show.c \
  import/xacro/substitute.c \
  import/xacro/tokens.c \
  import/xacro/value.c \
  import/xacro/value.h \
  import/xacro/xacro.h \
  import/xacro/yaml.c \
  src/cli/stopwatch.c
libimport_la_CPPFLAGS = $(modelc_import_CPPFLAGS)

bin_PROGRAMS += modelc-import
modelc_import_SOURCES = \
  import/main.c \
  src/cli/args.c \
  src/cli/deliver.c \
  src/cli/help.c \
  src/cli/import.c \
  src/cli/input.c \
  src/cli/options.c \
  src/cli/print.c \
  src/cli/progress.c \
  src/cli/release.c \
  src/cli/run.c
# No -I for src: of the library, the program sees the public headers alone.
modelc_import_CPPFLAGS = $(modelc_CPPFLAGS) -I$(srcdir)/import $(DEPS_CFLAGS) $(IMPORT_CFLAGS)
modelc_import_LDADD = libimport.la libcore.la $(DEPS_LIBS) $(IMPORT_LIBS)

test_sources += test/import/robots.c test/import/xacro.c
import_fuzz_sources = test/fuzz/import.c test/fuzz/xacro.c
import_test_flags = -DHAVE_IMPORT -I$(srcdir)/import
import_test_libs = libimport.la $(IMPORT_LIBS)
endif
EXTRA_DIST += examples/walker_description
