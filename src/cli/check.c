// modelc check
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "batch.h"
#include "json.h"

enum { CODE_SIZE = 64 };

typedef struct tally {
  cli_json *json;  // NULL for text
  size_t by_severity[MDL_ERROR + 1];
  void *printed;  // a search tree of texts
} tally;

// `diags` may be NULL, to try the names only. False after a usage error.
static bool apply_ignores(const cli_args *args, mdl_diags *diags) {
  size_t cursor = 0;
  for (const char *list = NULL; (list = cli_next_value(args, "ignore", &cursor)) != NULL;) {
    while (*list) {
      const size_t length = strcspn(list, ",");
      char code[CODE_SIZE] = "";
      memcpy(code, list, length < sizeof code ? length : sizeof code - 1);
      if (!mdl_diags_ignore(diags, code)) {
        cli_fail(mdl_diag_explain(code) ? "'%s' is an error, and cannot be ignored"
                                        : "no warning is named '%s'; 'modelc explain' lists them",
                 code);
        return false;
      }
      list += length + (list[length] == ',');
    }
  }
  return true;
}

static cli_status check_one(const cli_args *args, const cli_task *task) {
  if (!apply_ignores(args, task->diags) || !cli_check_model(args, task->path, task->diags)) {
    return CLI_FAILED;
  }
  return mdl_diags_count(task->diags) && cli_value(args, "strict") ? CLI_DIFFERENT : CLI_OK;
}

static int by_text(const void *a, const void *b) { return strcmp(a, b); }

// What several models include is reported for each of them, but printed once.
static bool is_new(tally *seen, const mdl_diag *diag) {
  mdl_diag alone = *diag;
  alone.notes = NULL;
  const size_t size = mdl_diag_format(&alone, false, NULL, 0) + 1;
  char *text = cli_allocate(NULL, size, 1);
  mdl_diag_format(&alone, false, text, size);
  char *const *kept = diag->place.line ? tsearch(text, &seen->printed, by_text) : NULL;
  const bool is_first = !kept || *kept == text;
  if (!kept || !is_first) {
    free(text);
  }
  return is_first;
}

static void forget_printed(tally *seen) {
  while (seen->printed) {
    char *text = *(char **)seen->printed;
    (void)tdelete(text, &seen->printed, by_text);
    free(text);
  }
}

static void report(void *user, const char *label, cli_status status, const mdl_diags *diags) {
  tally *seen = user;
  for (size_t i = 0; i < mdl_diags_count(diags); i++) {
    const mdl_diag *diag = mdl_diags_get(diags, i);
    if (is_new(seen, diag)) {
      seen->by_severity[diag->severity]++;
      if (!seen->json) {
        cli_print_diag(diag);
      }
    }
  }
  if (seen->json) {
    cli_json_open(seen->json, NULL, '{');
    cli_json_text(seen->json, "path", label);
    cli_json_bool(seen->json, "loads", status != CLI_FAILED);
    cli_json_diags(seen->json, diags);
    cli_json_close(seen->json, '}');
  }
}

static cli_status run(const cli_args *args) {
  if (!apply_ignores(args, NULL)) {
    return CLI_FAILED;
  }
  cli_json json = {0};
  tally seen = {.json = cli_value(args, "json") ? &json : NULL};
  if (seen.json) {
    cli_json_open(&json, NULL, '{');
    cli_json_open(&json, "models", '[');
  }
  const cli_totals totals = cli_run_batch(
      args,
      &(cli_batch){.work = check_one, .report = report, .user = &seen, .needs_whole_models = true});
  forget_printed(&seen);
  const size_t errors = seen.by_severity[MDL_ERROR];
  const size_t warnings = seen.by_severity[MDL_WARNING];
  if (seen.json) {
    cli_json_close(&json, ']');
    cli_json_int(&json, "errors", (int64_t)errors);
    cli_json_int(&json, "warnings", (int64_t)warnings);
    cli_json_int(&json, "skipped", (int64_t)totals.skipped);
    cli_json_close(&json, '}');
  } else if (totals.files || totals.skipped) {
    printf("%zu model%s: %zu error%s, %zu warning%s", totals.files, cli_plural(totals.files),
           errors, cli_plural(errors), warnings, cli_plural(warnings));
    cli_end_summary(stdout, &totals);
  }
  // A gate that has looked at no model must not pass.
  if (!totals.files && totals.skipped && cli_value(args, "strict")) {
    return cli_fail("nothing was checked: every file is a fragment, or XML of another kind");
  }
  return totals.status;
}

const cli_command cli_check_command = {
    .name = "check",
    .operands = "MODEL|DIR...",
    .summary = "report every error, and what is probably wrong",
    .details =
        "Report every error of each model, and warn of what loads but is probably wrong.\n"
        "Exit 2 if a model does not load. 'modelc explain NAME' describes a warning.",
    .example = "modelc check --strict --ignore unused-class robots/",
    .flags = (const cli_flag[]){{"strict", 0, NULL, "exit 1 if there is a warning"},
                                {"ignore", 0, "NAMES", "leave out these warnings, as in a,b"},
                                {"json", 0, NULL, "print the diagnostics as JSON"},
                                {0}},
    .least_files = 1,
    .most_files = SIZE_MAX,
    .reads_models = true,
    .run = run,
};
