// modelc roundtrip
#include "batch.h"

enum { DIFFERENCE_SIZE = 1024 };

static cli_status try_one(const cli_args *args, const cli_task *task) {
  char difference[DIFFERENCE_SIZE] = "";
  mdl_spec *spec = cli_load_spec(args, task->path, task->diags);
  const mdl_verdict verdict =
      spec ? mdl_spec_roundtrip(spec, difference, sizeof difference, task->diags) : MDL_FAILED;
  mdl_spec_free(spec);
  cli_print_text(task->out, cli_label(args, task->path));
  (void)fputs(": ", task->out);
  cli_print_text(task->out, verdict == MDL_SAME     ? "ok"
                            : verdict == MDL_FAILED ? "failed"
                                                    : difference);
  (void)fputc('\n', task->out);
  return verdict == MDL_SAME ? CLI_OK : verdict == MDL_FAILED ? CLI_FAILED : CLI_DIFFERENT;
}

static cli_status run(const cli_args *args) {
  const cli_totals totals =
      cli_run_batch(args, &(cli_batch){.work = try_one, .needs_whole_models = true});
  if (totals.files > 1 || totals.skipped) {
    printf("%zu identical, %zu different, %zu failed", totals.by_status[CLI_OK],
           totals.by_status[CLI_DIFFERENT], totals.by_status[CLI_FAILED]);
    cli_end_summary(stdout, &totals);
  }
  return totals.status;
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
