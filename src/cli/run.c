// Running one command, in modelc and in modelc-import.
#include "cli.h"

cli_status cli_print_version(void) {
  printf("modelc %s, for MuJoCo %s unless --mujoco chooses another release\n", mdl_version(),
         mdl_release_name(mdl_release_default()));
  return CLI_OK;
}

cli_status cli_run(const cli_command *command, char **words, size_t count) {
  cli_args args;
  cli_status status = CLI_OK;
  if (!cli_parse(command, words, count, &args)) {
    status = CLI_FAILED;
  } else if (cli_value(&args, "help")) {
    cli_print_help(command);
  } else if (cli_value(&args, "version")) {
    cli_print_version();
  } else if (args.file_count < command->least_files || args.file_count > command->most_files) {
    status = cli_fail("usage: modelc %s %s", command->name, command->operands);
  } else {
    status = cli_read_options(&args) ? command->run(&args) : CLI_FAILED;
  }
  cli_args_free(&args);
  return status;
}
