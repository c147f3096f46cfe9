// modelc: choosing and running a command.
#include <signal.h>
#include <string.h>

#include "cli.h"
#include "import.h"

// clang-format off
static const cli_command *const commands[] = {
    &cli_load_command,
    &cli_save_command,
    &cli_tidy_command,
    &cli_roundtrip_command,
    &cli_check_command,
    &cli_fmt_command,
    &cli_diff_command,
    &cli_info_command,
    &cli_deps_command,
    &cli_upgrade_command,
    &cli_import_command,
    &cli_xacro_command,
    &cli_bundle_command,
    &cli_export_command,
    &cli_schema_command,
    &cli_releases_command,
    &cli_explain_command,
};
// clang-format on

enum { COMMAND_COUNT = sizeof commands / sizeof(const cli_command *) };

static const cli_command *find_command(const char *name) {
  for (size_t i = 0; i < COMMAND_COUNT; i++) {
    if (strcmp(commands[i]->name, name) == 0) {
      return commands[i];
    }
  }
  if (strchr(name, '.')) {
    cli_fail("a command must come first, as in 'modelc load %s'", name);
  } else {
    cli_fail("unknown command '%s'; 'modelc --help' lists the commands", name);
  }
  return NULL;
}

static cli_status dispatch(char **words, size_t count) {
  if (!count) {
    cli_print_overview(stderr, commands, COMMAND_COUNT);
    return CLI_FAILED;
  }
  if (strcmp(words[0], "--version") == 0) {
    return cli_print_version();
  }
  const bool help = strcmp(words[0], "--help") == 0 || strcmp(words[0], "-h") == 0 ||
                    strcmp(words[0], "help") == 0;
  if (help && count == 1) {
    cli_print_overview(stdout, commands, COMMAND_COUNT);
    return CLI_OK;
  }
  const cli_command *command = find_command(words[help]);
  if (command && help) {
    cli_print_help(command);
    return CLI_OK;
  }
  return command ? cli_run(command, words + 1, count - 1) : CLI_FAILED;
}

int main(int argc, char **argv) {
  // A closed pipe or a file-size limit is then an error to report, and no temporary file is left.
  (void)signal(SIGPIPE, SIG_IGN);
  (void)signal(SIGXFSZ, SIG_IGN);
  cli_tune_memory();
  return (int)cli_finish_output(dispatch(argv + 1, argc > 0 ? (size_t)argc - 1 : 0));
}
