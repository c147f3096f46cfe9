// The generator: `generate KIND SCHEMA OUTPUT` turns a schema into one file.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lines.h"
#include "mjcf/emit.h"
#include "model_emit.h"
#include "output.h"
#include "releases.h"

typedef struct emitter {
  const char *kind;
  void (*emit)(gen_schema *schema, gen_output *output);  // fails by reporting to the schema
} emitter;

static const emitter emitters[] = {
    {"mjcf-enums", gen_emit_mjcf_enums},         {"mjcf-records", gen_emit_mjcf_records},
    {"mjcf-tables", gen_emit_mjcf_tables},       {"model-struct", gen_emit_model_struct},
    {"model-tables", gen_emit_model_tables},     {"release-rules", gen_emit_release_rules},
    {"release-tables", gen_emit_release_tables},
};

enum { EMITTER_COUNT = sizeof emitters / sizeof emitters[0] };
enum { ARGUMENT_KIND = 1, ARGUMENT_SCHEMA, ARGUMENT_OUTPUT, ARGUMENT_COUNT };

static bool run(const emitter *chosen, const char *schema_path, const char *output_path) {
  gen_output output;
  if (!gen_output_open(&output, output_path)) {
    return false;
  }
  gen_schema schema = gen_load(schema_path);
  if (!schema.errors) {
    chosen->emit(&schema, &output);
  }
  return gen_output_close(&output, !schema.errors);
}

int main(int argc, char **argv) {
  for (size_t i = 0; argc == ARGUMENT_COUNT && i < EMITTER_COUNT; i++) {
    if (strcmp(argv[ARGUMENT_KIND], emitters[i].kind) == 0) {
      const bool ok = run(&emitters[i], argv[ARGUMENT_SCHEMA], argv[ARGUMENT_OUTPUT]);
      gen_release();
      return ok ? EXIT_SUCCESS : EXIT_FAILURE;
    }
  }
  (void)fputs("usage: generate KIND SCHEMA OUTPUT\nkinds:", stderr);
  for (size_t i = 0; i < EMITTER_COUNT; i++) {
    (void)fprintf(stderr, " %s", emitters[i].kind);
  }
  (void)fputc('\n', stderr);
  return EXIT_FAILURE;
}
