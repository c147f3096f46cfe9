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

enum { CLI_MOST_RELEASES = 64 };

typedef struct cli_args {
  const struct cli_command *command;
  const char **files;
  size_t file_count;
  cli_setting *settings;
  size_t setting_count;
  mdl_options options;   // from the flags that every command reading models takes
  mdl_plugins *plugins;  // the registry in `options`, or NULL
  mdl_release releases[CLI_MOST_RELEASES];  // all that --mujoco lists; `options` has the first
  size_t release_count;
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
extern const cli_command cli_tidy_command;
extern const cli_command cli_roundtrip_command;
extern const cli_command cli_check_command;
extern const cli_command cli_fmt_command;
extern const cli_command cli_diff_command;
extern const cli_command cli_info_command;
extern const cli_command cli_deps_command;
extern const cli_command cli_explain_command;
extern const cli_command cli_upgrade_command;
extern const cli_command cli_bundle_command;
extern const cli_command cli_export_command;
extern const cli_command cli_schema_command;
extern const cli_command cli_releases_command;

// args.c

// Sort `words` into files and flags; false after a usage error. Free `args` in either case.
bool cli_parse(const cli_command *command, char **words, size_t count, cli_args *args);
void cli_args_free(cli_args *args);

// The value given last for a flag, "" for a switch that is on, and otherwise NULL.
const char *cli_value(const cli_args *args, const char *name);

// The values of a flag that may be repeated, one for each call; `*cursor` starts at 0.
const char *cli_next_value(const cli_args *args, const char *name, size_t *cursor);

// run.c

// Parse `words`, then print the help or carry the command out.
cli_status cli_run(const cli_command *command, char **words, size_t count);
cli_status cli_print_version(void);

// options.c

extern const cli_flag cli_model_flags[];

// Read a flag that takes a positive whole number, if it is given; false after a usage error.
bool cli_read_count(const cli_args *args, const char *name, uint64_t *count);

// Fill `args->options`; false after a usage error.
bool cli_read_options(cli_args *args);

// release.c

#define CLI_RELEASE_FLAG \
  { "mujoco", 0, "RELEASE", "the release of MuJoCo, such as 4.1, 3.3.1 or latest" }

// Put the release of --mujoco or MODELC_MUJOCO into `args->options`; false after a usage error.
bool cli_read_release(cli_args *args);

// The options for one operand: without such a release, a .mujoco-version beside or above it gives
// one. False after an error.
bool cli_options_for(const cli_args *args, const char *file, mdl_options *options);

// progress.c

// NULL unless standard error is a terminal.
const mdl_progress *cli_progress(void);

// deliver.c

// The file of --output; NULL if that is absent or standard output.
const char *cli_output_file(const cli_args *args);

// Whether the name of --output suits `format`, which is one of "MJCF", "MJB", "a bundle", "GLB",
// "Markdown" and "XSD". An extension that belongs to another format is a usage error.
bool cli_output_suits(const cli_args *args, const char *format);

// Write `result`, which is NULL after a failure, to the file of --output or else to standard
// output. Report `diags`, and free both.
cli_status cli_deliver(const cli_args *args, mdl_bytes *result, bool binary, mdl_diags *diags);

// help.c

void cli_print_overview(FILE *stream, const cli_command *const *commands, size_t count);
void cli_print_help(const cli_command *command);

// print.c

// Print `modelc: error: ...` and return CLI_FAILED.
__attribute__((format(printf, 1, 2))) cli_status cli_fail(const char *format, ...);

// Print to standard error and free the list.
void cli_report(mdl_diags *diags);

// Print one diagnostic to standard error.
void cli_print_diag(const mdl_diag *diag);

// "s" unless `count` is 1.
const char *cli_plural(size_t count);

// Print text that came from a user, with control characters spelt out.
void cli_print_text(FILE *stream, const char *text);

// Write to standard output. A terminal gets no `binary` bytes, and text, which must be terminated,
// with its control characters spelt out.
cli_status cli_emit(const void *data, size_t size, bool binary);

// Standard output's errors surface only when it is flushed.
cli_status cli_finish_output(cli_status status);

// input.c

// Memory for the program's own use; running out ends it.
void *cli_need(void *block);
void *cli_allocate(void *old, size_t count, size_t item_size);
mdl_diags *cli_new_diags(void);

// New text, which the caller frees.
__attribute__((format(printf, 1, 2))) char *cli_format(const char *format, ...);

// For an mdl_files: read from the disk under `options`. The caller frees `file->handle`.
int cli_lend_file(const mdl_options *options, const char *path, mdl_file *file);

bool cli_is_standard_stream(const char *path);

// How diagnostics name an operand.
const char *cli_label(const cli_args *args, const char *file);

// All of standard input, which the caller frees; NULL after an error.
char *cli_read_stdin(const cli_args *args, size_t *size);

// The public functions of like names, with `-` for standard input.
mdl_spec *cli_load_spec(const cli_args *args, const char *file, mdl_diags *diags);
mdl_model *cli_load_model(const cli_args *args, const char *file, mdl_diags *diags);
mdl_deps *cli_find_deps(const cli_args *args, const char *file, mdl_diags *diags);
mdl_bytes *cli_upgrade_text(const cli_args *args, const char *file, mdl_diags *diags);
bool cli_check_model(const cli_args *args, const char *file, mdl_diags *diags);

// fmt_diff.c

// Print the changes from a file's text to its formatted text as a unified diff.
void cli_print_patch(FILE *stream, const char *path, const mdl_bytes *before,
                     const mdl_bytes *after);

// info_tree.c

// Print the bodies as a tree, or write them as a JSON array.
void cli_print_tree(const mdl_model *model);
struct cli_json;
void cli_json_tree(struct cli_json *json, const mdl_model *model);

// memory.c

// Call this first, before any thread starts.
void cli_tune_memory(void);

// Before writing a file of `size` bytes: if it is large, let it have the memory that is free.
void cli_make_room(size_t size);

#endif
