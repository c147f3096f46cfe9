// modelc explain
#include <string.h>

#include "cli.h"

enum { CODE_COLUMN = 20, WIDTH = 100 };

static void print_entry(const char *code) {
  int lead = printf("%-*s", CODE_COLUMN, code);
  for (const char *text = mdl_diag_explain(code); *text; lead = 0) {
    int length = (int)strlen(text);
    if (length > WIDTH - CODE_COLUMN) {
      length = WIDTH - CODE_COLUMN;
      while (length > 1 && text[length] != ' ') {
        length--;
      }
    }
    printf("%*s%.*s\n", lead ? 0 : CODE_COLUMN, "", length, text);
    text += length + (text[length] == ' ');
  }
}

static void print_all(const char *title, bool warnings) {
  printf("%s\n", title);
  for (size_t i = 0; mdl_diag_code(i); i++) {
    if (mdl_diags_ignore(NULL, mdl_diag_code(i)) == warnings) {
      print_entry(mdl_diag_code(i));
    }
  }
}

static cli_status run(const cli_args *args) {
  cli_status status = CLI_OK;
  if (!args->file_count) {
    print_all("errors:", false);
    print_all("\nwarnings:", true);
  }
  for (size_t i = 0; i < args->file_count; i++) {
    if (mdl_diag_explain(args->files[i])) {
      print_entry(args->files[i]);
    } else {
      status = cli_fail("no diagnostic is named '%s'; 'modelc explain' lists them", args->files[i]);
    }
  }
  return status;
}

const cli_command cli_explain_command = {
    .name = "explain",
    .operands = "[CODE...]",
    .summary = "say what the code of an error or warning means",
    .details = "Explain the code in brackets at the end of a diagnostic, or list every code.",
    .example = "modelc explain angle-unit",
    .most_files = SIZE_MAX,
    .run = run,
};
