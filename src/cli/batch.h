// Running a command over many files and folders, on all cores, with output in a fixed order.
#ifndef MODELC_BATCH_H
#define MODELC_BATCH_H

#include "cli.h"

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

// Takes over `path`.
void cli_add_entry(cli_entries *entries, char *path, bool found);

// Add the model files that lie in the folder itself; none if it cannot be read.
void cli_list_folder(cli_entries *entries, const char *folder);

bool cli_is_regular_file(const char *path);
bool cli_is_same_file(const char *a, const char *b);

// Files, known by device and inode so that no spelling of a path hides one. All zero is empty.
typedef struct cli_file_set {
  void *tree;
} cli_file_set;

// A path that leads to no file is never a member.
void cli_file_set_add(cli_file_set *set, const char *path);
bool cli_file_set_has(const cli_file_set *set, const char *path);
void cli_file_set_free(cli_file_set *set);

// One file's share of the work.
typedef struct cli_task {
  const char *path;
  mdl_diags *diags;
  FILE *out;  // goes to standard output when the file's turn comes
  // Set `*replacement` to give the file new contents when its turn comes. The batch frees them.
  mdl_bytes **replacement;
} cli_task;

typedef struct cli_batch {
  // Runs on any thread.
  cli_status (*work)(const cli_args *args, const cli_task *task);
  // Called in the order of the files, on the caller's thread. NULL prints the diagnostics.
  void (*report)(void *user, const char *label, cli_status status, const mdl_diags *diags);
  // May be NULL. Asked, like `report`, of each file that the user named: true drops its result.
  bool (*hands_over)(void *user, const char *path, cli_status status);
  void *user;
  // Skip a file of a folder that fails on its own, but that another file includes.
  bool needs_whole_models;
} cli_batch;

typedef struct cli_totals {
  size_t files;  // without the skipped
  size_t by_status[CLI_FAILED + 1];
  size_t skipped;
  cli_status status;  // the worst
} cli_totals;

// A file that is no model is skipped if it was found in a folder, or under --only-models.
cli_totals cli_run_batch(const cli_args *args, const cli_batch *batch);

// End a line of totals with the number of skipped files.
void cli_end_summary(FILE *stream, const cli_totals *totals);

#endif
