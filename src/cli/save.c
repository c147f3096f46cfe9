// modelc save
#include "moving.h"

static cli_status run(const cli_args *args) {
  if (!cli_output_suits(args, "MJCF")) {
    return CLI_FAILED;
  }
  const char *file = cli_output_file(args);
  mdl_diags *diags = cli_new_diags();
  mdl_release to = 0;
  mdl_spec *spec = cli_load_moving_spec(args, &to, diags);
  mdl_bytes *text = spec && !file ? mdl_spec_save_memory_for(spec, to, NULL, diags) : NULL;
  cli_status status =
      spec && file && mdl_spec_save_for(spec, to, file, diags) ? CLI_OK : CLI_FAILED;
  cli_report(diags);
  if (text) {
    status = cli_emit(text->data, text->size, false);
  }
  mdl_bytes_free(text);
  mdl_spec_free(spec);
  return status;
}

const cli_command cli_save_command = {
    .name = "save",
    .operands = "MODEL [-o OUT.xml]",
    .summary = "write a model as one canonical XML file",
    .details =
        "Write MODEL as one flat, canonical MJCF file that reloads to the same binary.\n"
        "Asset paths work from the folder of OUT, or on standard output from that of MODEL.\n"
        "With --from, write a file from which --mujoco builds the physics of that release.",
    .example = "modelc save scene.xml -o flat/scene.xml",
    .flags =
        (const cli_flag[]){
            {"output", 'o', "FILE", "write to FILE, not standard output"}, CLI_FROM_FLAG, {0}},
    .least_files = 1,
    .most_files = 1,
    .reads_models = true,
    .run = run,
};
