// modelc bundle
#include <string.h>
#include <strings.h>

#include "cli.h"

static bool names_archive(const char *output) {
  const char *dot = strrchr(output, '.');
  return cli_is_standard_stream(output) ||
         (dot && (strcasecmp(dot, ".mjz") == 0 || strcasecmp(dot, ".zip") == 0));
}

static cli_status run(const cli_args *args) {
  if (!cli_output_suits(args, "a bundle")) {
    return CLI_FAILED;
  }
  const char *output = cli_value(args, "output");
  if (!output) {
    return cli_fail("say where the bundle goes: -o FOLDER or -o OUT.mjz");
  }
  mdl_diags *diags = cli_new_diags();
  mdl_spec *spec = cli_load_spec(args, args->files[0], diags);
  cli_status status = CLI_FAILED;
  if (spec && names_archive(output)) {
    status = cli_deliver(args, mdl_spec_bundle_archive(spec, diags), true, diags);
  } else {
    status = spec && mdl_spec_bundle_folder(spec, output, diags) ? CLI_OK : CLI_FAILED;
    cli_report(diags);
  }
  mdl_spec_free(spec);
  return status;
}

const cli_command cli_bundle_command = {
    .name = "bundle",
    .operands = "MODEL -o FOLDER|OUT.mjz",
    .summary = "pack a model with just its assets, ready to move",
    .details =
        "Write MODEL as a canonical model.xml with its files under assets/, into a new or empty\n"
        "folder or an MJZ archive. MuJoCo and every command of modelc open the archive as it is.",
    .example = "modelc bundle scene.xml -o robot.mjz",
    .flags = (const cli_flag[]){{"output", 'o', "PATH",
                                 "a folder, or an archive if it is - or ends in .mjz or .zip"},
                                {0}},
    .least_files = 1,
    .most_files = 1,
    .reads_models = true,
    .run = run,
};
