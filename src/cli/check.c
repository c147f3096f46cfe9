// modelc check
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "annotations.h"
#include "includers.h"
#include "moving.h"

enum { CODE_SIZE = 64 };

typedef enum format { TEXT, JSON, SARIF, GITHUB, FORMAT_COUNT } format;

typedef struct tally {
  const cli_args *args;
  format format;
  cli_json json;
  cli_entries checked;
  cli_entries includers;  // of the fragments that were named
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
  if (!apply_ignores(args, task->diags) || !cli_check_releases(args, task->path, task->diags)) {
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
  cli_add_entry(&seen->checked, cli_format("%s", label), false);
  for (size_t i = 0; i < mdl_diags_count(diags); i++) {
    const mdl_diag *diag = mdl_diags_get(diags, i);
    if (!is_new(seen, diag)) {
      continue;
    }
    seen->by_severity[diag->severity]++;
    if (seen->format == TEXT) {
      cli_print_diag(diag);
    } else if (seen->format == SARIF) {
      cli_sarif_result(&seen->json, label, diag);
    } else if (seen->format == GITHUB) {
      cli_print_annotation(label, diag);
    }
  }
  if (seen->format == JSON) {
    cli_json_open(&seen->json, NULL, '{');
    cli_json_text(&seen->json, "path", label);
    cli_json_bool(&seen->json, "loads", status != CLI_FAILED);
    cli_json_diags(&seen->json, diags);
    cli_json_close(&seen->json, '}');
  }
}

// A file that is no whole model is checked through the models that include it, if there are any.
static bool hands_over(void *user, const char *path, cli_status status) {
  tally *seen = user;
  if (cli_is_standard_stream(path) || !cli_is_regular_file(path) ||
      (status != CLI_FAILED && !cli_lacks_world(seen->args, path))) {
    return false;
  }
  cli_entries found = cli_find_includers(seen->args, path);
  for (size_t i = 0; i < found.count; i++) {
    cli_add_entry(&seen->includers, found.items[i].path, false);
    if (seen->format == TEXT) {
      char *line = cli_format("%s is checked through %s", path, found.items[i].path);
      cli_print_text(stdout, line);
      (void)putchar('\n');
      free(line);
    }
  }
  free(found.items);
  return found.count > 0;
}

static bool is_listed(const cli_entry *entries, size_t count, const char *path) {
  for (size_t i = 0; i < count; i++) {
    if (cli_is_same_file(entries[i].path, path)) {
      return true;
    }
  }
  return false;
}

static cli_totals check_all(tally *seen) {
  cli_batch batch = {.work = check_one,
                     .report = report,
                     .hands_over = hands_over,
                     .user = seen,
                     .needs_whole_models = true};
  cli_totals totals = cli_run_batch(seen->args, &batch);
  cli_args more = *seen->args;
  more.files = cli_allocate(NULL, seen->includers.count, sizeof *more.files);
  more.file_count = 0;
  for (size_t i = 0; i < seen->includers.count; i++) {
    const char *path = seen->includers.items[i].path;
    if (!is_listed(seen->includers.items, i, path) &&
        !is_listed(seen->checked.items, seen->checked.count, path)) {
      more.files[more.file_count++] = path;
    }
  }
  batch.hands_over = NULL;
  const cli_totals later = cli_run_batch(&more, &batch);
  totals.files += later.files;
  totals.skipped += later.skipped;
  totals.status = later.status > totals.status ? later.status : totals.status;
  free((void *)more.files);
  return totals;
}

// False after a usage error.
static bool read_format(const cli_args *args, format *chosen) {
  static const char *const names[FORMAT_COUNT] = {"text", "json", "sarif", "github"};
  const char *name = cli_value(args, "format");
  const bool wants_json = cli_value(args, "json");
  *chosen = wants_json ? JSON : TEXT;
  for (format each = TEXT; name && each < FORMAT_COUNT; each++) {
    if (strcmp(name, names[each]) == 0 && (!wants_json || each == JSON)) {
      *chosen = each;
      return true;
    }
  }
  if (name) {
    cli_fail(wants_json ? "give --json or --format %s, not both"
                        : "--format takes text, json, sarif or github, not '%s'",
             name);
  }
  return !name;
}

static void begin_output(tally *seen) {
  if (seen->format == JSON) {
    cli_json_open(&seen->json, NULL, '{');
    cli_json_open(&seen->json, "models", '[');
  } else if (seen->format == SARIF) {
    cli_sarif_begin(&seen->json);
  }
}

static void end_output(tally *seen, const cli_totals *totals) {
  const size_t errors = seen->by_severity[MDL_ERROR];
  const size_t warnings = seen->by_severity[MDL_WARNING];
  if (seen->format == JSON) {
    cli_json_close(&seen->json, ']');
    cli_json_int(&seen->json, "errors", (int64_t)errors);
    cli_json_int(&seen->json, "warnings", (int64_t)warnings);
    cli_json_int(&seen->json, "skipped", (int64_t)totals->skipped);
    cli_json_close(&seen->json, '}');
  } else if (seen->format == SARIF) {
    cli_sarif_end(&seen->json);
  } else if (totals->files || totals->skipped) {
    printf("%zu model%s: %zu error%s, %zu warning%s", totals->files, cli_plural(totals->files),
           errors, cli_plural(errors), warnings, cli_plural(warnings));
    cli_end_summary(stdout, totals);
  }
}

static cli_status run(const cli_args *args) {
  tally seen = {.args = args};
  if (!apply_ignores(args, NULL) || !read_format(args, &seen.format)) {
    return CLI_FAILED;
  }
  begin_output(&seen);
  const cli_totals totals = check_all(&seen);
  end_output(&seen, &totals);
  forget_printed(&seen);
  cli_entries_free(&seen.checked);
  cli_entries_free(&seen.includers);
  // A gate that has looked at no model must not pass, unless it was told to expect other files.
  if (!totals.files && totals.skipped && cli_value(args, "strict") &&
      !cli_value(args, "only-models")) {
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
        "A fragment is checked through the models beside or above it that include it.\n"
        "With several releases, as in --mujoco 3.3.1,4.1, also warn where their physics differs.\n"
        "Exit 2 if a model does not load. 'modelc explain NAME' describes a warning.",
    .example = "modelc check --strict --ignore unused-class robots/",
    .flags = (const cli_flag[]){{"strict", 0, NULL, "exit 1 if there is a warning"},
                                {"ignore", 0, "NAMES", "leave out these warnings, as in a,b"},
                                {"format", 0, "NAME", "print as text, json, sarif or github"},
                                {"json", 0, NULL, "the same as --format json"},
                                {"only-models", 0, NULL, "skip named files of other XML"},
                                {0}},
    .least_files = 1,
    .most_files = SIZE_MAX,
    .reads_models = true,
    .run = run,
};
