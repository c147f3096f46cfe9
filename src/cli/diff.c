// modelc diff
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "json.h"
#include "moving.h"
#include "revision.h"

enum { EFFECTS_SHOWN = 5 };

// Above rounding, as between two spellings of one rotation, and below any edit.
static const double default_tolerance = 1e-9;

// Releases also round differently, some in single precision.
static const double moving_tolerance = 1e-6;

static bool read_tolerance(const cli_args *args, double *tolerance) {
  const char *text = cli_value(args, "tolerance");
  char *end = NULL;
  *tolerance = text                      ? strtod(text, &end)
               : cli_value(args, "from") ? moving_tolerance
                                         : default_tolerance;
  if (text && (*end || !isfinite(*tolerance) || *tolerance < 0)) {
    cli_fail("--tolerance takes a number that is 0 or more, not '%s'", text);
    return false;
  }
  return true;
}

static void print_change(const char *indent, const mdl_change *change) {
  printf("%s%s", indent, change->text);
  for (const mdl_cause *cause = change->causes; cause; cause = cause->next) {
    printf("%s%s%s", cause == change->causes ? " [" : ", ", cause->rule, cause->next ? "" : "]");
  }
  (void)putchar('\n');
}

// Those before the changes to the engine.
static size_t count_model_changes(const mdl_diff *diff) {
  size_t count = mdl_diff_count(diff);
  while (count && mdl_diff_get(diff, count - 1)->type == MDL_CHANGE_ENGINE) {
    count--;
  }
  return count;
}

// One changed mass alters a constant of every body, so effects are cut short when causes are known.
// Returns how many changes it has printed.
static size_t print_changes(const mdl_diff *diff, bool all) {
  const size_t count = count_model_changes(diff);
  size_t causes = 0;
  while (causes < count && !mdl_diff_get(diff, causes)->derived) {
    print_change("", mdl_diff_get(diff, causes++));
  }
  if (causes == count) {
    return count;
  }
  printf("%sderived:\n", causes ? "\n" : "");
  const bool cuts = !all && causes && count - causes > EFFECTS_SHOWN + 1;
  const size_t end = cuts ? causes + EFFECTS_SHOWN : count;
  for (size_t i = causes; i < end; i++) {
    print_change("  ", mdl_diff_get(diff, i));
  }
  if (cuts) {
    printf("  and %zu more, which --all lists\n", count - end);
  }
  return end;
}

static void print_cause(const mdl_cause *cause) {
  printf("  %s%s%s%s: %s\n", cause->rule, *cause->releases ? " (" : "", cause->releases,
         *cause->releases ? ")" : "", cause->sentence);
}

// Explain each rule that the first `printed` changes name, once, and then those of the engine.
static void print_rules(const mdl_diff *diff, size_t printed) {
  const char **seen = NULL;
  size_t seen_count = 0;
  for (size_t i = 0; i < printed; i++) {
    for (const mdl_cause *cause = mdl_diff_get(diff, i)->causes; cause; cause = cause->next) {
      size_t k = 0;
      while (k < seen_count && strcmp(seen[k], cause->rule) != 0) {
        k++;
      }
      if (k == seen_count) {
        printf("%s", seen_count ? "" : "\nrules:\n");
        print_cause(cause);
        seen = cli_allocate((void *)seen, ++seen_count, sizeof *seen);
        seen[k] = cause->rule;
      }
    }
  }
  free((void *)seen);
  const size_t first = count_model_changes(diff);
  if (first < mdl_diff_count(diff)) {
    printf("%snotes on the engine, which no compiler can undo:\n", first ? "\n" : "");
  }
  for (size_t i = first; i < mdl_diff_count(diff); i++) {
    print_cause(mdl_diff_get(diff, i)->causes);
  }
}

static void write_causes(cli_json *json, const mdl_cause *cause) {
  cli_json_open(json, "causes", '[');
  for (; cause; cause = cause->next) {
    cli_json_open(json, NULL, '{');
    cli_json_text(json, "rule", cause->rule);
    cli_json_text(json, "releases", cause->releases);
    cli_json_text(json, "sentence", cause->sentence);
    cli_json_close(json, '}');
  }
  cli_json_close(json, ']');
}

static void write_change(cli_json *json, const mdl_change *change) {
  static const char *const types[] = {[MDL_CHANGE_VALUE] = "value",
                                      [MDL_CHANGE_ADDED] = "added",
                                      [MDL_CHANGE_REMOVED] = "removed",
                                      [MDL_CHANGE_RENUMBERED] = "renumbered",
                                      [MDL_CHANGE_ENGINE] = "engine"};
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
  if (change->causes) {
    write_causes(json, change->causes);
  }
  cli_json_close(json, '}');
}

static void write_changes(const mdl_diff *diff) {
  cli_json json = {0};
  cli_json_open(&json, NULL, '{');
  cli_json_bool(&json, "same", !count_model_changes(diff));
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

static mdl_diff *compare_models(const cli_args *args, double tolerance, mdl_diags *diags) {
  if (cli_is_standard_stream(args->files[0]) && cli_is_standard_stream(args->files[1])) {
    cli_fail("only one of the two models can be standard input");
    return NULL;
  }
  mdl_model *before = load(args, args->files[0], diags);
  mdl_model *after = load(args, args->files[1], diags);
  if (before && after && mdl_model_release(before) != mdl_model_release(after)) {
    (void)fprintf(stderr,
                  "note: this compares a model for MuJoCo %s with one for %s; --mujoco chooses the "
                  "release of XML\n",
                  mdl_release_name(mdl_model_release(before)),
                  mdl_release_name(mdl_model_release(after)));
  }
  mdl_diff *diff =
      before && after ? mdl_model_diff(before, after, tolerance, &args->options, diags) : NULL;
  mdl_model_free(before);
  mdl_model_free(after);
  return diff;
}

static mdl_diff *compare_releases(const cli_args *args, double tolerance, mdl_diags *diags) {
  cli_move move;
  mdl_diff *diff = cli_open_move(args, args->files[0], &move)
                       ? mdl_release_diff(move.path, move.data, move.size, move.from, tolerance,
                                          &move.options, diags)
                       : NULL;
  cli_move_free(&move);
  return diff;
}

static cli_status run(const cli_args *args) {
  const bool moves = cli_value(args, "from") != NULL;
  if (args->file_count != (moves ? 1 : 2)) {
    return cli_fail("usage: modelc diff OLD NEW, or modelc diff MODEL --from RELEASE");
  }
  double tolerance = 0;
  if (!read_tolerance(args, &tolerance)) {
    return CLI_FAILED;
  }
  mdl_diags *diags = cli_new_diags();
  mdl_diff *diff = (moves ? compare_releases : compare_models)(args, tolerance, diags);
  cli_report(diags);
  if (diff && cli_value(args, "json")) {
    write_changes(diff);
  } else if (diff) {
    print_rules(diff, print_changes(diff, cli_value(args, "all")));
  }
  const cli_status status = !diff ? CLI_FAILED : count_model_changes(diff) ? CLI_DIFFERENT : CLI_OK;
  mdl_diff_free(diff);
  return status;
}

const cli_command cli_diff_command = {
    .name = "diff",
    .operands = "OLD NEW",
    .summary = "say what differs physically between two models",
    .details =
        "Compile both models and list what differs, matched by name, causes first.\n"
        "Either may be REV:PATH, which is read from git with its includes and assets.\n"
        "With --from, compare what that release and --mujoco make of one model, and say why.\n"
        "Print nothing and exit 0 if they are the same; exit 1 if not.",
    .example = "modelc diff HEAD:arm.xml arm.xml",
    .flags = (const cli_flag[]){{"tolerance", 0, "X",
                                 "relative difference to overlook (default: 1e-9; 0 is exact)"},
                                {"all", 'a', NULL, "list every derived value that changed"},
                                {"json", 0, NULL, "print all changes as JSON"},
                                CLI_FROM_FLAG,
                                {0}},
    .least_files = 1,
    .most_files = 2,
    .reads_models = true,
    .run = run,
};
