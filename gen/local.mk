# The generator runs during the build, so it is compiled for the build machine.
generator_parts = \
  gen/lines.c \
  gen/mjcf/attr.c \
  gen/mjcf/element.c \
  gen/mjcf/emit_enums.c \
  gen/mjcf/emit_records.c \
  gen/mjcf/emit_tables.c \
  gen/mjcf/keywords.c \
  gen/mjcf/obsolete.c \
  gen/mjcf/schema.c \
  gen/mjcf/units.c \
  gen/model_emit.c \
  gen/model_field.c \
  gen/model_moves.c \
  gen/model_schema.c \
  gen/output.c \
  gen/releases.c
generator_sources = gen/main.c $(generator_parts)
generator_headers = \
  $(srcdir)/gen/lines.h \
  $(srcdir)/gen/mjcf/emit.h \
  $(srcdir)/gen/mjcf/schema.h \
  $(srcdir)/gen/model_emit.h \
  $(srcdir)/gen/model_schema.h \
  $(srcdir)/gen/output.h \
  $(srcdir)/gen/releases.h
generator = generated/generate
mjcf_schema = $(srcdir)/schema/mjcf.schema
model_schema = $(srcdir)/schema/model.schema
releases_schema = $(srcdir)/schema/releases.schema

$(generator): $(generator_sources) $(generator_headers)
	@$(MKDIR_P) generated
	$(AM_V_CCLD)$(CC_FOR_BUILD) -std=c11 $(WARNING_CFLAGS) $(CFLAGS_FOR_BUILD) -o $@ \
	  $(generator_sources:%=$(srcdir)/%)

generated/mjcf_enums.h: $(generator) $(mjcf_schema)
	$(AM_V_GEN)$(generator) mjcf-enums $(mjcf_schema) $@

generated/mjcf_records.h: $(generator) $(mjcf_schema)
	$(AM_V_GEN)$(generator) mjcf-records $(mjcf_schema) $@

generated/mjcf_tables.c: $(generator) $(mjcf_schema)
	$(AM_V_GEN)$(generator) mjcf-tables $(mjcf_schema) $@

generated/model_struct.h: $(generator) $(model_schema)
	$(AM_V_GEN)$(generator) model-struct $(model_schema) $@

generated/model_tables.c: $(generator) $(model_schema)
	$(AM_V_GEN)$(generator) model-tables $(model_schema) $@

generated/release_rules.h: $(generator) $(releases_schema)
	$(AM_V_GEN)$(generator) release-rules $(releases_schema) $@

generated/release_tables.c: $(generator) $(releases_schema)
	$(AM_V_GEN)$(generator) release-tables $(releases_schema) $@

generated_sources = \
  generated/mjcf_enums.h \
  generated/mjcf_records.h \
  generated/mjcf_tables.c \
  generated/model_struct.h \
  generated/model_tables.c \
  generated/release_rules.h \
  generated/release_tables.c

BUILT_SOURCES += $(generated_sources)
nodist_libcore_la_SOURCES += $(generated_sources)
CLEANFILES += $(generator) $(generated_sources)
EXTRA_DIST += $(generator_sources) $(generator_headers) $(mjcf_schema) $(model_schema) \
  $(releases_schema)

# BUILT_SOURCES only serves `all`, `check` and `install`; this serves a target named directly.
$(libcore_la_OBJECTS) $(test_run_tests_OBJECTS): | $(generated_sources)

test_sources += test/gen/mjcf.c test/gen/programs.c test/gen/releases.c
