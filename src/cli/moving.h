// What the commands share that take --from, or several releases.
#ifndef MODELC_MOVING_H
#define MODELC_MOVING_H

#include "cli.h"

#define CLI_FROM_FLAG \
  { "from", 0, "RELEASE", "the release of MuJoCo that the model was made for" }

// A model's file, and the releases that it moves between.
typedef struct cli_move {
  const char *path;
  char *data;  // standard input, or NULL for a file
  size_t size;
  mdl_release from;     // 0 without --from
  mdl_options options;  // with the release that it moves to
} cli_move;

// False after an error. Free the move in either case.
bool cli_open_move(const cli_args *args, const char *file, cli_move *move);
void cli_move_free(cli_move *move);

// The spec as the release of --from, if there is one, reads it, and the release to save it for.
mdl_spec *cli_load_moving_spec(const cli_args *args, mdl_release *to, mdl_diags *diags);

// As cli_check_model, for each release if --mujoco lists several.
bool cli_check_releases(const cli_args *args, const char *file, mdl_diags *diags);

#endif
