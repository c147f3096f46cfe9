// modelc: choosing and running a command.
#include <signal.h>
#include <string.h>

#include "cli.h"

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

static cli_status print_version(void) {
  printf("modelc %s, for MuJoCo 3.12.0\n", mdl_version());
  return CLI_OK;
}

static cli_status run(const cli_command *command, char **words, size_t count) {
  cli_args args;
  cli_status status = CLI_OK;
  if (!cli_parse(command, words, count, &args)) {
    status = CLI_FAILED;
  } else if (cli_value(&args, "help")) {
    cli_print_help(command);
  } else if (cli_value(&args, "version")) {
    print_version();
  } else if (args.file_count < command->least_files || args.file_count > command->most_files) {
    status = cli_fail("usage: modelc %s %s", command->name, command->operands);
  } else {
    status = cli_read_options(&args) ? command->run(&args) : CLI_FAILED;
  }
  cli_args_free(&args);
  return status;
}

static cli_status dispatch(char **words, size_t count) {
  if (!count) {
    cli_print_overview(stderr, commands, COMMAND_COUNT);
    return CLI_FAILED;
  }
  if (strcmp(words[0], "--version") == 0) {
    return print_version();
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
  return command ? run(command, words + 1, count - 1) : CLI_FAILED;
}

int main(int argc, char **argv) {
  // A closed pipe or a file-size limit is then an error to report, and no temporary file is left.
  (void)signal(SIGPIPE, SIG_IGN);
  (void)signal(SIGXFSZ, SIG_IGN);
  cli_tune_memory();
  return (int)cli_finish_output(dispatch(argv + 1, argc > 0 ? (size_t)argc - 1 : 0));
}
