// modelc-import: what `modelc import` and `modelc xacro` run.
#include <signal.h>
#include <stdlib.h>

#include "../src/cli/import.h"
#include "robot/import.h"
#include "xacro/xacro.h"

// The operands are one file and any number of NAME:=VALUE.
static bool start_job(const cli_args *args, job *work, xacro_settings *settings) {
  size_t files = 0;
  for (size_t i = 0; i < args->file_count; i++) {
    if (strstr(args->files[i], ":=")) {
      PUSH(work->memory, &settings->arguments, args->files[i]);
    } else if (files++) {
      cli_fail("'%s' would be a second file; write an argument as NAME:=VALUE", args->files[i]);
    } else {
      work->path = args->files[i];
    }
  }
  if (!files) {
    cli_fail("usage: modelc %s %s", args->command->name, args->command->operands);
  }
  return files == 1;
}

static node *read_input(const cli_args *args, job *work) {
  if (!cli_is_standard_stream(work->path)) {
    const mdl_bytes *bytes = load_file(work, work->memory, (place){0}, "robot", work->path);
    return bytes ? parse_tree(work, bytes, work->path) : NULL;
  }
  mdl_bytes input = {0};
  input.data = arena_own(work->memory, cli_read_stdin(args, &input.size), free);
  work->path = cli_label(args, work->path);
  return input.data ? parse_tree(work, &input, work->path) : NULL;
}

typedef bool step(const cli_args *args, job *work, xacro_settings *settings);

static cli_status run_job(const cli_args *args, step *run) {
  arena memory = {0};
  job work = {.memory = &memory, .options = &args->options, .diags = cli_new_diags()};
  xacro_settings settings = {0};
  const bool ok = start_job(args, &work, &settings) && run(args, &work, &settings);
  cli_report(work.diags);
  arena_free(&memory);
  return ok ? CLI_OK : CLI_FAILED;
}

static bool expand(const cli_args *args, job *work, xacro_settings *settings) {
  const node *root = read_input(args, work);
  root = root ? expand_template(work, root, settings) : NULL;
  if (!root) {
    return false;
  }
  buffer text = {.memory = work->memory};
  put(&text, "<?xml version=\"1.0\"?>\n");
  print_tree(&text, root, NULL);
  const char *file = cli_output_file(args);
  if (!file) {
    return cli_emit(text.data, text.size, false) == CLI_OK;
  }
  (void)mdl_inputs_add(args->options.inputs, work->path, "template");
  return mdl_bytes_save(&(mdl_bytes){text.data, text.size}, file, work->options, work->diags);
}

// The index in `choices` of the flag's value, or 0 if it is not given; -1 after a report.
static int choose(const cli_args *args, const char *flag, const char *const *choices, int count,
                  const char *described) {
  const char *given = cli_value(args, flag);
  for (int i = 0; i < count; i++) {
    if (!given || same(given, choices[i])) {
      return i;
    }
  }
  cli_fail("--%s takes %s, not '%s'", flag, described, given);
  return -1;
}

// What would make the same folder again, wherever the robot's file lies.
static words command_words(const cli_args *args, const job *work, const xacro_settings *settings) {
  words line = {0};
  PUSH(work->memory, &line, path_name(work->path));
  for (size_t i = 0; i < settings->arguments.count; i++) {
    PUSH(work->memory, &line, settings->arguments.items[i]);
  }
  for (size_t i = 0; i < args->setting_count; i++) {
    if (!is_among(args->settings[i].flag->name, "output root")) {
      PUSH(work->memory, &line, format(work->memory, "--%s", args->settings[i].flag->name));
      PUSH(work->memory, &line, args->settings[i].value);
    }
  }
  return line;
}

static bool convert(const cli_args *args, job *work, xacro_settings *settings) {
  static const char *const bases[] = {[BASE_FIXED] = "fixed", [BASE_FREE] = "free"};
  static const char *const drives[] = {
      [DRIVE_POSITION] = "position", [DRIVE_MOTOR] = "motor", [DRIVE_NONE] = "none"};
  const int base = choose(args, "base", bases, COUNT_OF(bases), "fixed or free");
  const int drive = choose(args, "actuators", drives, COUNT_OF(drives), "position, motor or none");
  const import_settings wishes = {.folder = cli_output_file(args),
                                  .base = (base_kind)base,
                                  .drive = (drive_kind)drive,
                                  .srdf = cli_value(args, "srdf"),
                                  .command = command_words(args, work, settings),
                                  .xacro = settings};
  if (!wishes.folder) {
    cli_fail("say where the model goes: -o FOLDER");
  }
  settings->defers_packages = true;
  node *root = base >= 0 && drive >= 0 && wishes.folder ? read_input(args, work) : NULL;
  if (root && (is_template(root) || settings->arguments.count)) {
    root = expand_template(work, root, settings);
  }
  const char *summary = root ? import_robot(work, root, &wishes) : NULL;
  return summary && cli_emit(summary, strlen(summary), false) == CLI_OK;
}

cli_status cli_run_xacro(const cli_args *args) { return run_job(args, expand); }

cli_status cli_run_import(const cli_args *args) { return run_job(args, convert); }

int main(int argc, char **argv) {
  (void)signal(SIGPIPE, SIG_IGN);
  (void)signal(SIGXFSZ, SIG_IGN);
  const char *name = argc > 1 ? argv[1] : "";
  if (!is_among(name, "import xacro")) {
    return (int)cli_fail("this program is run by 'modelc import' and 'modelc xacro'");
  }
  const cli_command *command = same(name, "import") ? &cli_import_command : &cli_xacro_command;
  return (int)cli_finish_output(cli_run(command, argv + 2, (size_t)argc - 2));
}
