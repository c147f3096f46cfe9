// modelc fmt
#include <stdlib.h>
#include <string.h>

#include "batch.h"

static cli_status deliver(const cli_args *args, const cli_task *task, const mdl_bytes *before,
                          mdl_bytes *after) {
  const bool lists = cli_value(args, "check");
  const bool patches = cli_value(args, "diff");
  const bool writes = cli_value(args, "write");
  const char *label = cli_label(args, task->path);
  if (!lists && !patches && !writes) {
    (void)fwrite(after->data, 1, after->size, task->out);
    return CLI_OK;
  }
  if (before->size == after->size && memcmp(before->data, after->data, after->size) == 0) {
    return CLI_OK;
  }
  *task->replacement = writes ? after : NULL;
  if (patches) {
    cli_print_patch(task->out, label, before, after);
  } else {
    cli_print_text(task->out, label);
    (void)fputc('\n', task->out);
  }
  return writes ? CLI_OK : CLI_DIFFERENT;
}

static cli_status format_one(const cli_args *args, const cli_task *task) {
  uint64_t width = 0;
  (void)cli_read_count(args, "width", &width);
  const bool piped = cli_is_standard_stream(task->path);
  mdl_bytes input = {0};
  char *typed = piped ? cli_read_stdin(args, &input.size) : NULL;
  input.data = typed;
  mdl_bytes *file = piped ? NULL : mdl_bytes_load(task->path, &args->options, task->diags);
  const mdl_bytes *before = file ? file : &input;
  mdl_bytes *after = before->data
                         ? mdl_format(before->data, before->size, cli_label(args, task->path),
                                      (size_t)width, &args->options, task->diags)
                         : NULL;
  const cli_status status = after ? deliver(args, task, before, after) : CLI_FAILED;
  mdl_bytes_free(*task->replacement ? NULL : after);
  mdl_bytes_free(file);
  free(typed);
  return status;
}

static cli_status run(const cli_args *args) {
  const bool writes = cli_value(args, "write");
  uint64_t width = 0;
  if (!cli_read_count(args, "width", &width)) {
    return CLI_FAILED;
  }
  if (writes && (cli_value(args, "check") || cli_value(args, "diff"))) {
    return cli_fail("-w cannot go with --check or --diff, which write nothing");
  }
  for (size_t i = 0; writes && i < args->file_count; i++) {
    if (cli_is_standard_stream(args->files[i])) {
      return cli_fail("-w cannot rewrite standard input");
    }
  }
  const cli_totals totals = cli_run_batch(args, &(cli_batch){.work = format_one});
  if (totals.skipped) {
    (void)fprintf(stderr, "modelc: skipped %zu file%s of other XML\n", totals.skipped,
                  cli_plural(totals.skipped));
  }
  return totals.status;
}

const cli_command cli_fmt_command = {
    .name = "fmt",
    .operands = "FILE|DIR...",
    .summary = "lay out source files in one style",
    .details =
        "Print each model or fragment with even indentation, quotes and spacing, attributes in\n"
        "the schema's order, and long lines wrapped. Comments, includes, macros, the order of\n"
        "elements and the spelling of numbers stay. No other file is read.",
    .example = "modelc fmt -w robots/",
    .flags =
        (const cli_flag[]){
            {"write", 'w', NULL, "rewrite the files that change, and list them"},
            {"check", 0, NULL, "list the files that would change; exit 1 if there are any"},
            {"diff", 0, NULL, "print the changes as a patch; exit 1 if there are any"},
            {"width", 0, "N", "wrap lines at N characters (default: 120)"},
            {"only-models", 0, NULL, "skip named files of other XML, as those in a folder are"},
            CLI_RELEASE_FLAG,
            {"stdin-filename", 0, "PATH", "name standard input"},
            {"threads", 'j', "N", "format at most N files at once"},
            {"max-depth", 0, "N", "limit the nesting of elements"},
            {0}},
    .least_files = 1,
    .most_files = SIZE_MAX,
    .run = run,
};
