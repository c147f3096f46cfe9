// The entry function for the schema language: every emitter of the generator, on one input.
#include <stdio.h>

#include "fuzz/targets.h"
#include "gen/lines.h"
#include "gen/mjcf/emit.h"
#include "gen/model_emit.h"

static void (*const emitters[])(gen_schema *, gen_output *) = {
    gen_emit_mjcf_enums, gen_emit_mjcf_records, gen_emit_mjcf_tables, gen_emit_model_struct,
    gen_emit_model_tables};

static bool some_emitter_accepts(FILE *input, FILE *sink) {
  const gen_schema loaded = gen_load(gen_format("/dev/fd/%d", fileno(input)));
  bool accepted = false;
  for (size_t i = 0; !loaded.errors && i < sizeof emitters / sizeof emitters[0]; i++) {
    gen_schema schema = loaded;
    emitters[i](&schema, &(gen_output){.file = sink});
    accepted = accepted || !schema.errors;
  }
  gen_release();
  return accepted;
}

void fuzz_schema(const fuzz_target *target, const char *data, size_t size, fuzz_outcome *outcome) {
  (void)target;
  FILE *input = tmpfile();
  FILE *sink = fopen("/dev/null", "w");
  if (input && sink && fwrite(data, 1, size, input) == size && fseek(input, 0, SEEK_SET) == 0) {
    outcome->accepted = some_emitter_accepts(input, sink);
  } else {
    (void)snprintf(outcome->problem, sizeof outcome->problem, "no temporary file");
  }
  if (input) {
    (void)fclose(input);
  }
  if (sink) {
    (void)fclose(sink);
  }
}
