// modelc diff
#include <math.h>
#include <stdlib.h>

#include "json.h"
#include "revision.h"

enum { EFFECTS_SHOWN = 5 };

// Above rounding, as between two spellings of one rotation, and below any edit.
static const double default_tolerance = 1e-9;

static bool read_tolerance(const cli_args *args, double *tolerance) {
  const char *text = cli_value(args, "tolerance");
  char *end = NULL;
  *tolerance = text ? strtod(text, &end) : default_tolerance;
  if (text && (*end || !isfinite(*tolerance) || *tolerance < 0)) {
    cli_fail("--tolerance takes a number that is 0 or more, not '%s'", text);
    return false;
  }
  return true;
}

// One changed mass alters a constant of every body, so effects are cut short when causes are known.
static void print_changes(const mdl_diff *diff, bool all) {
  const size_t count = mdl_diff_count(diff);
  size_t causes = 0;
  while (causes < count && !mdl_diff_get(diff, causes)->derived) {
    printf("%s\n", mdl_diff_get(diff, causes++)->text);
  }
  if (causes == count) {
    return;
  }
  printf("%sderived:\n", causes ? "\n" : "");
  const bool cuts = !all && causes && count - causes > EFFECTS_SHOWN + 1;
  const size_t end = cuts ? causes + EFFECTS_SHOWN : count;
  for (size_t i = causes; i < end; i++) {
    printf("  %s\n", mdl_diff_get(diff, i)->text);
  }
  if (cuts) {
    printf("  and %zu more, which --all lists\n", count - end);
  }
}

static void write_change(cli_json *json, const mdl_change *change) {
  static const char *const types[] = {[MDL_CHANGE_VALUE] = "value",
                                      [MDL_CHANGE_ADDED] = "added",
                                      [MDL_CHANGE_REMOVED] = "removed",
                                      [MDL_CHANGE_RENUMBERED] = "renumbered"};
  cli_json_open_flat(json, NULL, '{');
  cli_json_text(json, "type", types[change->type]);
  cli_json_bool(json, "derived", change->derived);
  cli_json_text(json, "kind", change->kind);
  cli_json_text(json, "name", change->name);
  cli_json_int(json, "old_id", change->old_id);
  cli_json_int(json, "new_id", change->new_id);
  cli_json_int(json, "count", change->count);
  cli_json_text(json, "attribute", change->attribute);
  cli_json_text(json, "old", change->old_value);
  cli_json_text(json, "new", change->new_value);
  cli_json_text(json, "text", change->text);
  cli_json_close(json, '}');
}

static void write_changes(const mdl_diff *diff) {
  cli_json json = {0};
  cli_json_open(&json, NULL, '{');
  cli_json_bool(&json, "same", !mdl_diff_count(diff));
  cli_json_open(&json, "changes", '[');
  for (size_t i = 0; i < mdl_diff_count(diff); i++) {
    write_change(&json, mdl_diff_get(diff, i));
  }
  cli_json_close(&json, ']');
  cli_json_close(&json, '}');
}

static mdl_model *load(const cli_args *args, const char *operand, mdl_diags *diags) {
  return cli_names_revision(operand) ? cli_load_revision(args, operand)
                                     : cli_load_model(args, operand, diags);
}

static cli_status run(const cli_args *args) {
  double tolerance = 0;
  if (!read_tolerance(args, &tolerance)) {
    return CLI_FAILED;
  }
  if (cli_is_standard_stream(args->files[0]) && cli_is_standard_stream(args->files[1])) {
    return cli_fail("only one of the two models can be standard input");
  }
  mdl_diags *diags = cli_new_diags();
  mdl_model *before = load(args, args->files[0], diags);
  mdl_model *after = load(args, args->files[1], diags);
  mdl_diff *diff =
      before && after ? mdl_model_diff(before, after, tolerance, &args->options, diags) : NULL;
  cli_report(diags);
  if (diff && cli_value(args, "json")) {
    write_changes(diff);
  } else if (diff) {
    print_changes(diff, cli_value(args, "all"));
  }
  const cli_status status = !diff ? CLI_FAILED : mdl_diff_count(diff) ? CLI_DIFFERENT : CLI_OK;
  mdl_diff_free(diff);
  mdl_model_free(before);
  mdl_model_free(after);
  return status;
}

const cli_command cli_diff_command = {
    .name = "diff",
    .operands = "OLD NEW",
    .summary = "say what differs physically between two models",
    .details =
        "Compile both models and list what differs, matched by name, causes first.\n"
        "Either may be REV:PATH, which is read from git with its includes and assets.\n"
        "Print nothing and exit 0 if they are the same; exit 1 if not.",
    .example = "modelc diff HEAD:arm.xml arm.xml",
    .flags = (const cli_flag[]){{"tolerance", 0, "X",
                                 "relative difference to overlook (default: 1e-9; 0 is exact)"},
                                {"all", 'a', NULL, "list every derived value that changed"},
                                {"json", 0, NULL, "print all changes as JSON"},
                                {0}},
    .least_files = 2,
    .most_files = 2,
    .reads_models = true,
    .run = run,
};
