// modelc load
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli.h"
#include "stopwatch.h"

static void print_summary(const mdl_model *model) {
  static const struct {
    const char *size;  // NULL for actuators, whose size has had two names
    const char *one;
    const char *many;
  } counted[] = {
      {"nbody", "body", "bodies"},
      {"njnt", "joint", "joints"},
      {"nv", "degree of freedom", "degrees of freedom"},
      {"ngeom", "geom", "geoms"},
      {"nmesh", "mesh", "meshes"},
      {"nflex", "flex", "flexes"},
      {"ntendon", "tendon", "tendons"},
      {NULL, "actuator", "actuators"},
      {"nsensor", "sensor", "sensors"},
  };
  cli_print_text(stdout, mdl_model_name(model));
  for (size_t i = 0; i < sizeof counted / sizeof counted[0]; i++) {
    const int64_t count = counted[i].size ? mdl_model_size(model, counted[i].size)
                                          : mdl_model_element_count(model, counted[i].one);
    if (count) {
      printf("%s %" PRId64 " %s", i ? "," : ":", count,
             count == 1 ? counted[i].one : counted[i].many);
    }
  }
  printf("; %.6g kg\n", mdl_model_doubles(model, "body_subtreemass")[0]);
}

static cli_status emit_binary(const mdl_model *model) {
  const size_t size = mdl_model_save_mjb_memory(model, NULL, 0);
  void *bytes = cli_allocate(NULL, size, 1);
  mdl_model_save_mjb_memory(model, bytes, size);
  const cli_status status = cli_emit(bytes, size, true);
  free(bytes);
  return status;
}

// A binary opens in one release only, so someone who chose none should know which.
static void mention_default_release(const cli_args *args, mdl_release release) {
  mdl_options options;
  if (isatty(STDERR_FILENO) && cli_options_for(args, args->files[0], &options) &&
      !options.release) {
    (void)fprintf(stderr,
                  "note: this binary is for MuJoCo %s only; --mujoco chooses another release\n",
                  mdl_release_name(release));
  }
}

// An MJB keeps its release, whatever was asked for.
static bool has_chosen_release(const cli_args *args, const mdl_model *model) {
  const mdl_release release = mdl_model_release(model);
  if (!cli_value(args, "output") || !args->options.release || args->options.release == release) {
    return true;
  }
  cli_fail("this binary is for MuJoCo %s; compile its XML for another release",
           mdl_release_name(release));
  return false;
}

static cli_status load(const cli_args *args) {
  const char *file = cli_output_file(args);
  mdl_diags *diags = cli_new_diags();
  mdl_model *model = cli_load_model(args, args->files[0], diags);
  bool ok = model && has_chosen_release(args, model);
  const mdl_release release = ok ? mdl_model_release(model) : 0;
  if (ok && file) {
    cli_make_room(mdl_model_save_mjb_memory(model, NULL, 0));
    ok = mdl_model_save_mjb_and_free(model, file, &args->options, diags);
    model = NULL;
  }
  cli_report(diags);
  cli_status status = ok ? CLI_OK : CLI_FAILED;
  if (ok && !cli_value(args, "output")) {
    print_summary(model);
  } else if (ok && !file) {
    status = emit_binary(model);
  }
  if (status == CLI_OK && cli_value(args, "output")) {
    mention_default_release(args, release);
  }
  mdl_model_free(model);
  return status;
}

static cli_status run(const cli_args *args) {
  if (!cli_output_suits(args, "MJB")) {
    return CLI_FAILED;
  }
  if (!cli_value(args, "timings")) {
    return load(args);
  }
  cli_stopwatch stopwatch;
  cli_stopwatch_start(&stopwatch);
  cli_args timed = *args;
  timed.options.observer = &stopwatch.observer;
  const cli_status status = load(&timed);
  cli_stopwatch_lap(&stopwatch, "output");
  cli_stopwatch_print(&stopwatch, stderr);
  return status;
}

const cli_command cli_load_command = {
    .name = "load",
    .operands = "MODEL [-o OUT.mjb]",
    .summary = "compile a model to a binary that MuJoCo runs",
    .details =
        "Compile MODEL. Print a one-line summary, or write the binary for one release of MuJoCo.",
    .example = "modelc load humanoid.xml --mujoco 4.1 -o humanoid.mjb",
    .flags =
        (const cli_flag[]){{"output", 'o', "FILE", "write the binary to FILE"},
                           {"timings", 0, NULL, "print the time of each stage to standard error"},
                           {0}},
    .least_files = 1,
    .most_files = 1,
    .reads_models = true,
    .run = run,
};
