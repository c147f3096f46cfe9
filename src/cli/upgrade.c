// modelc upgrade
#include <string.h>
#include <sys/stat.h>

#include "moving.h"

static bool has_errors(const mdl_diags *diags) {
  for (size_t i = 0; i < mdl_diags_count(diags); i++) {
    if (mdl_diags_get(diags, i)->severity == MDL_ERROR) {
      return true;
    }
  }
  return false;
}

// Whether `text`, or if that is NULL the file, compiles at `path`. Only errors are printed.
static bool loads(const cli_args *args, const char *path, const mdl_bytes *text) {
  mdl_options options;
  if (!cli_options_for(args, args->files[0], &options)) {
    return false;
  }
  mdl_diags *diags = cli_new_diags();
  const bool ok = text ? mdl_check_memory(text->data, text->size, path, &options, diags)
                       : mdl_check(path, &options, diags);
  for (size_t i = 0; i < mdl_diags_count(diags); i++) {
    if (mdl_diags_get(diags, i)->severity == MDL_ERROR) {
      cli_print_diag(mdl_diags_get(diags, i));
    }
  }
  mdl_diags_free(diags);
  return ok;
}

static size_t folder_length(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? (size_t)(slash + 1 - path) : 0;
}

// Whether `output` is a file from whose folder the paths in `model` may lead elsewhere.
static bool lies_elsewhere(const char *output, const char *model) {
  struct stat status;
  const size_t length = folder_length(model);
  return lstat(output, &status) == 0 && S_ISREG(status.st_mode) &&
         (folder_length(output) != length || strncmp(output, model, length) != 0);
}

static cli_status upgrade_in_place(const cli_args *args) {
  mdl_options options;
  mdl_diags *diags = cli_new_diags();
  const bool ok = cli_options_for(args, args->files[0], &options) &&
                  mdl_upgrade_in_place(args->files[0], &options, diags) && !has_errors(diags);
  cli_report(diags);
  if (ok && !loads(args, args->files[0], NULL)) {
    return cli_fail("the model is upgraded as far as it can be, but does not load");
  }
  return ok ? CLI_OK : CLI_FAILED;
}

static cli_status upgrade_to_output(const cli_args *args) {
  const char *model = cli_label(args, args->files[0]);
  const char *output = cli_output_file(args);
  mdl_diags *diags = cli_new_diags();
  mdl_bytes *text = cli_upgrade_text(args, args->files[0], diags);
  const bool is_complete = text && !has_errors(diags);
  cli_report(diags);
  // Loading comes before writing, so that the assets are protected from it.
  const bool is_sound = is_complete && loads(args, model, text);
  if (cli_deliver(args, text, false, cli_new_diags()) != CLI_OK || !is_complete) {
    return CLI_FAILED;
  }
  if (!is_sound) {
    return cli_fail("the model is upgraded as far as it can be, but does not load");
  }
  if (output && lies_elsewhere(output, model) && !loads(args, output, NULL)) {
    return cli_fail("paths stay as they are written, so '%s' loads only beside '%s'", output,
                    model);
  }
  return CLI_OK;
}

// The library has loaded the result, and gives none that is incomplete.
static cli_status upgrade_from(const cli_args *args, bool in_place) {
  cli_move move;
  cli_status status = CLI_FAILED;
  if (cli_open_move(args, args->files[0], &move)) {
    mdl_diags *diags = cli_new_diags();
    if (in_place) {
      status = mdl_upgrade_in_place_from(move.path, move.from, &move.options, diags) ? CLI_OK
                                                                                     : CLI_FAILED;
      cli_report(diags);
    } else {
      status = cli_deliver(
          args, mdl_upgrade_from(move.path, move.data, move.size, move.from, &move.options, diags),
          false, diags);
    }
  }
  cli_move_free(&move);
  return status;
}

static cli_status run(const cli_args *args) {
  if (!cli_output_suits(args, "MJCF")) {
    return CLI_FAILED;
  }
  const char *output = cli_value(args, "output");
  const bool in_place = cli_value(args, "write") != NULL;
  if (in_place && (output || cli_is_standard_stream(args->files[0]))) {
    return cli_fail("--write replaces files; it takes neither --output nor standard input");
  }
  if (cli_value(args, "from")) {
    return upgrade_from(args, in_place);
  }
  return in_place ? upgrade_in_place(args) : upgrade_to_output(args);
}

const cli_command cli_upgrade_command = {
    .name = "upgrade",
    .operands = "MODEL [-o OUT.xml]",
    .summary = "rewrite what MuJoCo has removed or renamed",
    .details =
        "Replace the obsolete parts of MODEL, convert global coordinates, and list each change.\n"
        "All else stays as it is written, paths too, so OUT belongs in the folder of MODEL.\n"
        "What needs work by hand is left and listed. Exit 2 unless the result loads.\n"
        "With --from, also edit so that --mujoco builds the physics of that release.",
    .example = "modelc upgrade old.xml -o new.xml",
    .flags =
        (const cli_flag[]){{"output", 'o', "FILE", "write to FILE, not standard output"},
                           {"write", 'w', NULL, "replace MODEL and the files that it includes"},
                           CLI_FROM_FLAG,
                           {0}},
    .least_files = 1,
    .most_files = 1,
    .reads_models = true,
    .run = run,
};
