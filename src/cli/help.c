// The texts of --help.
#include "cli.h"

enum { FLAG_COLUMN = 30 };

void cli_print_overview(FILE *stream, const cli_command *const *commands, size_t count) {
  (void)fputs(
      "modelc compiles MJCF models to MuJoCo binaries, and saves them without loss.\n\n"
      "usage: modelc COMMAND [OPTIONS] FILE...\n\ncommands:\n",
      stream);
  for (size_t i = 0; i < count; i++) {
    (void)fprintf(stream, "  %-11s%s\n", commands[i]->name, commands[i]->summary);
  }
  (void)fputs(
      "\n'modelc COMMAND --help' describes one. A FILE of '-' is standard input or output.\n"
      "Exit status: 0 success, 1 a difference was found, 2 bad input, usage or I/O.\n",
      stream);
}

static void print_flags(const char *title, const cli_flag *flags) {
  printf("\n%s:\n", title);
  for (const cli_flag *flag = flags; flag->name; flag++) {
    int width = flag->letter ? printf("  -%c, ", flag->letter) : printf("      ");
    width += printf("--%s %s", flag->name, flag->value ? flag->value : "");
    printf("%*s%s\n", width < FLAG_COLUMN ? FLAG_COLUMN - width : 1, "", flag->help);
  }
}

void cli_print_help(const cli_command *command) {
  printf("usage: modelc %s %s\n\n%s\n", command->name, command->operands, command->details);
  if (command->flags) {
    print_flags("options", command->flags);
  }
  if (command->reads_models) {
    print_flags("options for reading models", cli_model_flags);
  }
  printf("\nexample:\n  %s\n", command->example);
}
