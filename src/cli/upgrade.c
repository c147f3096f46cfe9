// modelc upgrade

#include "cli.h"

static bool has_errors(const mdl_diags *diags) {
  for (size_t i = 0; i < mdl_diags_count(diags); i++) {
    if (mdl_diags_get(diags, i)->severity == MDL_ERROR) {
      return true;
    }
  }
  return false;
}

static cli_status run(const cli_args *args) {
  if (!cli_output_suits(args, "MJCF")) {
    return CLI_FAILED;
  }
  const char *output = cli_value(args, "output");
  const bool in_place = cli_value(args, "write") != NULL;
  if (in_place && (output || cli_is_standard_stream(args->files[0]))) {
    return cli_fail("--write replaces files; it takes neither --output nor standard input");
  }
  mdl_diags *diags = cli_new_diags();
  mdl_bytes *text = in_place ? NULL : cli_upgrade_text(args, args->files[0], diags);
  bool ok = in_place ? mdl_upgrade_in_place(args->files[0], &args->options, diags) : text != NULL;
  if (text && output && !cli_is_standard_stream(output)) {
    ok = mdl_bytes_save(text, output, &args->options, diags);
  } else if (text) {
    ok = cli_emit(text->data, text->size, false) == CLI_OK;
  }
  ok = ok && !has_errors(diags);
  cli_report(diags);
  mdl_bytes_free(text);
  return ok ? CLI_OK : CLI_FAILED;
}

const cli_command cli_upgrade_command = {
    .name = "upgrade",
    .operands = "MODEL [-o OUT.xml]",
    .summary = "rewrite what MuJoCo has removed or renamed",
    .details =
        "Replace the obsolete parts of MODEL, convert global coordinates, and list each change.\n"
        "All else stays as it is written, paths too, so OUT belongs in the folder of MODEL.\n"
        "What needs work by hand is left and listed, and the exit status is then 2.",
    .example = "modelc upgrade old.xml -o new.xml",
    .flags =
        (const cli_flag[]){{"output", 'o', "FILE", "write to FILE, not standard output"},
                           {"write", 'w', NULL, "replace MODEL and the files that it includes"},
                           {0}},
    .least_files = 1,
    .most_files = 1,
    .reads_models = true,
    .run = run,
};
