// modelc tidy
#include <stdlib.h>

#include "cli.h"

static mdl_tidied *tidy_operand(const cli_args *args, const mdl_tidy_options *how,
                                mdl_diags *diags) {
  const char *file = args->files[0];
  if (!cli_is_standard_stream(file)) {
    return mdl_tidy(file, how, &args->options, diags);
  }
  size_t size = 0;
  char *data = cli_read_stdin(args, &size);
  mdl_tidied *tidied =
      data ? mdl_tidy_memory(data, size, cli_label(args, file), how, &args->options, diags) : NULL;
  free(data);
  return tidied;
}

static void report_rounding(const mdl_tidied *tidied) {
  double relative = 0;
  const char *change = mdl_tidied_change(tidied, &relative);
  if (change) {
    (void)fprintf(stderr, "modelc: the largest change is %.1e of its value: %s\n", relative,
                  change);
  } else {
    (void)fputs("modelc: rounding changes nothing physical\n", stderr);
  }
}

static cli_status print(const mdl_tidied *tidied) {
  const size_t assets = mdl_tidied_asset_count(tidied);
  if (assets) {
    return cli_fail("the model holds %zu asset file%s, so say where it goes: -o FOLDER/OUT.xml",
                    assets, cli_plural(assets));
  }
  return cli_emit(mdl_tidied_text(tidied)->data, mdl_tidied_text(tidied)->size, false);
}

static cli_status run(const cli_args *args) {
  uint64_t digits = 0;
  if (!cli_output_suits(args, "MJCF") || !cli_read_count(args, "digits", &digits)) {
    return CLI_FAILED;
  }
  mdl_tidy_options how = MDL_TIDY_OPTIONS_INIT;
  how.path = cli_output_file(args);
  how.digits = digits < UINT32_MAX ? (uint32_t)digits : UINT32_MAX;
  how.no_classes = cli_value(args, "no-classes") != NULL;
  mdl_diags *diags = cli_new_diags();
  mdl_tidied *tidied = tidy_operand(args, &how, diags);
  const bool ok = tidied && (!how.path || mdl_tidied_save(tidied, &args->options, diags));
  cli_report(diags);
  const cli_status status = !ok ? CLI_FAILED : how.path ? CLI_OK : print(tidied);
  if (status == CLI_OK && digits) {
    report_rounding(tidied);
  }
  mdl_tidied_free(tidied);
  return status;
}

const cli_command cli_tidy_command = {
    .name = "tidy",
    .operands = "MODEL [-o OUT.xml]",
    .summary = "write any model as MJCF for people, with classes",
    .details =
        "Write MODEL as one file with its comments and spellings, and with classes for what its\n"
        "elements share. The result is shown to compile to the same binary before it is written.\n"
        "The assets of an MJB or MJZ go into assets/ beside OUT.",
    .example = "modelc tidy exported.xml -o robot.xml",
    .flags = (const cli_flag[]){{"output", 'o', "FILE", "write to FILE, not standard output"},
                                {"digits", 0, "N",
                                 "round to N significant digits, and report the largest change"},
                                {"no-classes", 0, NULL, "leave classes as they are"},
                                {0}},
    .least_files = 1,
    .most_files = 1,
    .reads_models = true,
    .run = run,
};
