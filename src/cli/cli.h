// What the commands of modelc share. The program uses the library's public API alone.
#ifndef MODELC_CLI_H
#define MODELC_CLI_H

#include <libmodel.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

typedef enum cli_status { CLI_OK = 0, CLI_DIFFERENT = 1, CLI_FAILED = 2 } cli_status;

// A list of flags ends with one whose name is NULL.
typedef struct cli_flag {
  const char *name;
  char letter;        // 0 if it has no short form
  const char *value;  // what follows it, such as "FILE"; NULL for a switch
  const char *help;
} cli_flag;

typedef struct cli_setting {
  const cli_flag *flag;
  const char *value;
} cli_setting;

typedef struct cli_args {
  const struct cli_command *command;
  const char **files;
  size_t file_count;
  cli_setting *settings;
  size_t setting_count;
  mdl_options options;   // from the flags that every command reading models takes
  mdl_plugins *plugins;  // the registry in `options`, or NULL
} cli_args;

typedef struct cli_command {
  const char *name;
  const char *operands;
  const char *summary;
  const char *details;
  const char *example;
  const cli_flag *flags;
  size_t least_files;
  size_t most_files;
  bool reads_models;
  cli_status (*run)(const cli_args *args);
} cli_command;

extern const cli_command cli_load_command;
extern const cli_command cli_save_command;
extern const cli_command cli_roundtrip_command;

// args.c

// Sort `words` into files and flags; false after a usage error. Free `args` in either case.
bool cli_parse(const cli_command *command, char **words, size_t count, cli_args *args);
void cli_args_free(cli_args *args);

// The value given last for a flag, "" for a switch that is on, and otherwise NULL.
const char *cli_value(const cli_args *args, const char *name);

// The values of a flag that may be repeated, one for each call; `*cursor` starts at 0.
const char *cli_next_value(const cli_args *args, const char *name, size_t *cursor);

// options.c

extern const cli_flag cli_model_flags[];

// Fill `args->options`; false after a usage error.
bool cli_read_options(cli_args *args);

// progress.c

// NULL unless standard error is a terminal.
const mdl_progress *cli_progress(void);

// help.c

void cli_print_overview(FILE *stream, const cli_command *const *commands, size_t count);
void cli_print_help(const cli_command *command);

// print.c

// Print `modelc: error: ...` and return CLI_FAILED.
__attribute__((format(printf, 1, 2))) cli_status cli_fail(const char *format, ...);

// Print to standard error and free the list.
void cli_report(mdl_diags *diags);

// Print text that came from a user, with control characters spelt out.
void cli_print_text(FILE *stream, const char *text);

// Write to standard output, which must not be a terminal if the bytes are `binary`.
cli_status cli_emit(const void *data, size_t size, bool binary);

// Standard output's errors surface only when it is flushed.
cli_status cli_finish_output(cli_status status);

// input.c

// Memory for the program's own use; running out ends it.
void *cli_allocate(void *old, size_t count, size_t item_size);
mdl_diags *cli_new_diags(void);

bool cli_is_standard_stream(const char *path);

// How diagnostics name an operand.
const char *cli_label(const cli_args *args, const char *file);

// All of standard input, which the caller frees; NULL after an error.
char *cli_read_stdin(const cli_args *args, size_t *size);

// `-` reads standard input.
mdl_spec *cli_load_spec(const cli_args *args, const char *file, mdl_diags *diags);
mdl_model *cli_load_model(const cli_args *args, const char *file, mdl_diags *diags);

// folders.c

typedef struct cli_entry {
  char *path;
  bool found;  // in a folder, and not named by the user
} cli_entry;

typedef struct cli_entries {
  cli_entry *items;
  size_t count;
  bool failed;  // a folder could not be read, and that was reported
} cli_entries;

// The operands, with each folder replaced by the model files below it in the order of their names.
cli_entries cli_list_models(const cli_args *args);
void cli_entries_free(cli_entries *entries);

// Whether a file that was found in a folder failed only because it is no model.
bool cli_is_not_a_model(const cli_entry *entry, const mdl_diags *diags);

// Call this first, before any thread starts.
void cli_tune_memory(void);

#endif
