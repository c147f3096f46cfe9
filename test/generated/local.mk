model_generator_sources = \
  test/generated/defects.c \
  test/generated/draft.h \
  test/generated/generate.c \
  test/generated/generate.h \
  test/generated/grow.c \
  test/generated/hints.c \
  test/generated/values.c
test_sources += test/generated/roundtrip.c $(model_generator_sources)

check_PROGRAMS += test/generate-models
test_generate_models_SOURCES = test/generated/main.c $(model_generator_sources)
test_generate_models_CPPFLAGS = $(test_run_tests_CPPFLAGS)
test_generate_models_LDADD = libcore.la $(DEPS_LIBS)
