// modelc roundtrip
#include "cli.h"

enum { DIFFERENCE_SIZE = 1024 };

typedef enum outcome { SAME, DIFFERENT, FAILED, SKIPPED, OUTCOME_COUNT } outcome;

static outcome try_one(const cli_args *args, const cli_entry *entry) {
  char difference[DIFFERENCE_SIZE] = "";
  mdl_diags *diags = cli_new_diags();
  mdl_spec *spec = cli_load_spec(args, entry->path, diags);
  if (!spec && cli_is_not_a_model(entry, diags)) {
    mdl_diags_free(diags);
    return SKIPPED;
  }
  const mdl_verdict verdict =
      spec ? mdl_spec_roundtrip(spec, difference, sizeof difference, diags) : MDL_FAILED;
  mdl_spec_free(spec);
  cli_report(diags);
  cli_print_text(stdout, cli_label(args, entry->path));
  printf(": ");
  cli_print_text(stdout, verdict == MDL_SAME     ? "ok"
                         : verdict == MDL_FAILED ? "failed"
                                                 : difference);
  printf("\n");
  return verdict == MDL_SAME ? SAME : verdict == MDL_FAILED ? FAILED : DIFFERENT;
}

static cli_status run(const cli_args *args) {
  cli_entries entries = cli_list_models(args);
  size_t counts[OUTCOME_COUNT] = {0};
  for (size_t i = 0; i < entries.count; i++) {
    counts[try_one(args, &entries.items[i])]++;
  }
  if (entries.count > 1 || counts[SKIPPED]) {
    printf("%zu identical, %zu different, %zu failed", counts[SAME], counts[DIFFERENT],
           counts[FAILED]);
    if (counts[SKIPPED]) {
      printf("; %zu skipped, as not models", counts[SKIPPED]);
    }
    printf("\n");
  }
  const bool failed = entries.failed || counts[FAILED];
  cli_entries_free(&entries);
  return failed ? CLI_FAILED : counts[DIFFERENT] ? CLI_DIFFERENT : CLI_OK;
}

const cli_command cli_roundtrip_command = {
    .name = "roundtrip",
    .operands = "MODEL|DIR...",
    .summary = "prove that models save and reload without loss",
    .details =
        "Save each model, reload it, compare the binaries and the specs, and save it again.\n"
        "Name the first difference and exit 1 if there is one. No file is written.",
    .example = "modelc roundtrip models/",
    .least_files = 1,
    .most_files = SIZE_MAX,
    .reads_models = true,
    .run = run,
};
