// modelc schema
#include "cli.h"

static cli_status run(const cli_args *args) {
  if (!cli_output_suits(args, cli_value(args, "xsd") ? "XSD" : "Markdown")) {
    return CLI_FAILED;
  }
  mdl_options options;
  if (!cli_options_for(args, ".", &options)) {
    return CLI_FAILED;
  }
  mdl_diags *diags = cli_new_diags();
  mdl_bytes *text = cli_value(args, "xsd") ? mdl_schema_xsd(&options, diags)
                                           : mdl_schema_markdown(&options, diags);
  return cli_deliver(args, text, false, diags);
}

const cli_command cli_schema_command = {
    .name = "schema",
    .operands = "[--xsd] [-o FILE]",
    .summary = "describe MJCF, for people or for editors",
    .details =
        "Print every element and attribute of MJCF with its type, default and meaning: as\n"
        "Markdown, or as an XML Schema with which an editor completes and checks models.",
    .example = "modelc schema --xsd -o mjcf.xsd",
    .flags = (const cli_flag[]){{"xsd", 0, NULL, "write an XML Schema, not Markdown"},
                                {"output", 'o', "FILE", "write to FILE, not standard output"},
                                CLI_RELEASE_FLAG,
                                {0}},
    .run = run,
};
