// What the commands share that take --from, or several releases.
#include "moving.h"

#include <stdlib.h>

bool cli_open_move(const cli_args *args, const char *file, cli_move *move) {
  const char *from = cli_value(args, "from");
  *move = (cli_move){.path = cli_label(args, file), .from = from ? mdl_release_parse(from) : 0};
  if (from && !move->from) {
    cli_fail("--from takes a release such as 3.3.1, not '%s'", from);
    return false;
  }
  if (!cli_options_for(args, file, &move->options)) {
    return false;
  }
  move->data = cli_is_standard_stream(file) ? cli_read_stdin(args, &move->size) : NULL;
  return move->data || !cli_is_standard_stream(file);
}

void cli_move_free(cli_move *move) { free(move->data); }

mdl_spec *cli_load_moving_spec(const cli_args *args, mdl_release *to, mdl_diags *diags) {
  cli_move move;
  mdl_spec *spec = NULL;
  if (cli_open_move(args, args->files[0], &move)) {
    *to = move.options.release ? (mdl_release)move.options.release : mdl_release_default();
    move.options.release = move.from ? move.from : *to;
    spec = move.data ? mdl_spec_load_memory(move.data, move.size, move.path, &move.options, diags)
                     : mdl_spec_load(move.path, &move.options, diags);
  }
  cli_move_free(&move);
  return spec;
}

bool cli_check_releases(const cli_args *args, const char *file, mdl_diags *diags) {
  if (args->release_count < 2) {
    return cli_check_model(args, file, diags);
  }
  cli_move move;
  const bool ok = cli_open_move(args, file, &move) &&
                  mdl_check_releases(move.path, move.data, move.size, args->releases,
                                     args->release_count, &move.options, diags);
  cli_move_free(&move);
  return ok;
}
