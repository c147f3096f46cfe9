// Sending a command's result where --output says.
#include "cli.h"

const char *cli_output_file(const cli_args *args) {
  const char *output = cli_value(args, "output");
  return output && !cli_is_standard_stream(output) ? output : NULL;
}

cli_status cli_deliver(const cli_args *args, mdl_bytes *result, bool binary, mdl_diags *diags) {
  const char *file = cli_output_file(args);
  const bool ok = result && (!file || mdl_bytes_save(result, file, &args->options, diags));
  cli_report(diags);
  cli_status status = ok ? CLI_OK : CLI_FAILED;
  if (ok && !file) {
    status = cli_emit(result->data, result->size, binary);
  }
  mdl_bytes_free(result);
  return status;
}
