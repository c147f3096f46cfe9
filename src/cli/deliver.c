// Sending a command's result where --output says.
#include "cli.h"

cli_status cli_deliver(const cli_args *args, mdl_bytes *result, bool binary, mdl_diags *diags) {
  const char *output = cli_value(args, "output");
  const bool to_file = output && !cli_is_standard_stream(output);
  const bool ok = result && (!to_file || mdl_bytes_save(result, output, &args->options, diags));
  cli_report(diags);
  cli_status status = ok ? CLI_OK : CLI_FAILED;
  if (ok && !to_file) {
    status = cli_emit(result->data, result->size, binary);
  }
  mdl_bytes_free(result);
  return status;
}
