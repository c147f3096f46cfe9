// modelc releases
#include "cli.h"
#include "json.h"

static void print_table(void) {
  printf("%-8s %-7s %s\n", "release", "writes", "lacks");
  for (size_t i = 0; mdl_release_at(i); i++) {
    const mdl_release release = mdl_release_at(i);
    const bool binary = mdl_release_has_binary(release);
    const char *lacks = binary ? mdl_release_lacks(release) : "A binary.";
    printf("%-8s %-7s %s%s\n", mdl_release_name(release), binary ? "XML,MJB" : "XML",
           *lacks ? lacks : "Nothing.",
           release == mdl_release_default() ? " This is the default." : "");
  }
}

static void print_json(void) {
  cli_json json = {0};
  cli_json_open(&json, NULL, '{');
  cli_json_open(&json, "releases", '[');
  for (size_t i = 0; mdl_release_at(i); i++) {
    const mdl_release release = mdl_release_at(i);
    cli_json_open(&json, NULL, '{');
    cli_json_text(&json, "name", mdl_release_name(release));
    cli_json_bool(&json, "binary", mdl_release_has_binary(release));
    cli_json_bool(&json, "default", release == mdl_release_default());
    cli_json_text(&json, "lacks", mdl_release_lacks(release));
    cli_json_close(&json, '}');
  }
  cli_json_close(&json, ']');
  cli_json_close(&json, '}');
}

static cli_status run(const cli_args *args) {
  if (cli_value(args, "rules")) {
    mdl_diags *diags = cli_new_diags();
    return cli_deliver(args, mdl_releases_markdown(NULL, diags), false, diags);
  }
  if (cli_value(args, "json")) {
    print_json();
  } else {
    print_table();
  }
  return CLI_OK;
}

const cli_command cli_releases_command = {
    .name = "releases",
    .operands = "[--rules | --json]",
    .summary = "list the releases of MuJoCo that --mujoco takes",
    .details =
        "List the releases of MuJoCo that modelc knows, and what it cannot do for each. A command\n"
        "works for the release of --mujoco, else of MODELC_MUJOCO, else of a file .mujoco-version\n"
        "in the model's folder or above, else for 3.12.0.",
    .example = "modelc releases",
    .flags = (const cli_flag[]){{"rules", 0, NULL, "print what differs between them, as Markdown"},
                                {"json", 0, NULL, "print JSON"},
                                {0}},
    .run = run,
};
