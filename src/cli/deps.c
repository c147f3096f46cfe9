// modelc deps
#include <stdlib.h>
#include <string.h>

#include "json.h"

// Make has no spelling for these, and takes `a(b)` for a member of an archive.
static bool suits_make(const char *path) {
  for (const char *at = path; *at; at++) {
    if ((unsigned char)*at < ' ' || *at == '\x7f' || *at == ';' || (*at == '\\' && !at[1]) ||
        (*at == ')' && !at[1] && strchr(path, '('))) {
      cli_fail("make cannot name the file '%s'", path);
      return false;
    }
  }
  return true;
}

static void print_for_make(FILE *stream, const char *path, bool is_target) {
  const char *special = is_target ? " #:*?[%" : " #:*?[|";
  size_t backslashes = 0;
  (void)fputs(*path == '~' ? "./" : "", stream);
  for (const char *at = path; *at; at++) {
    for (size_t i = 0; strchr(special, *at) && i <= backslashes; i++) {
      (void)fputc('\\', stream);
    }
    if (*at == '$' || *at == '=') {
      // Only a function's result hides an equals sign from the parser.
      (void)fputs(*at == '$' ? "$$" : "$(strip =)", stream);
    } else {
      (void)fputc(*at, stream);
    }
    backslashes = *at == '\\' ? backslashes + 1 : 0;
  }
}

// The empty rules keep make going when a file is no longer needed and has been removed.
static cli_status print_rule(FILE *stream, const mdl_deps *deps, size_t first, const char *target) {
  bool ok = suits_make(target);
  for (size_t i = first; i < mdl_deps_count(deps); i++) {
    ok &= suits_make(mdl_deps_get(deps, i)->path);
  }
  if (!ok) {
    return CLI_FAILED;
  }
  print_for_make(stream, target, true);
  (void)fputc(':', stream);
  for (size_t i = first; i < mdl_deps_count(deps); i++) {
    (void)fputs(i > first ? " \\\n  " : " ", stream);
    print_for_make(stream, mdl_deps_get(deps, i)->path, false);
  }
  (void)fputs(mdl_deps_count(deps) > 1 ? "\n\n" : "\n", stream);
  for (size_t i = 1; i < mdl_deps_count(deps); i++) {
    print_for_make(stream, mdl_deps_get(deps, i)->path, true);
    (void)fputs(":\n", stream);
  }
  return CLI_OK;
}

static cli_status emit_rule(const mdl_deps *deps, size_t first, const char *target) {
  char *text = NULL;
  size_t size = 0;
  FILE *stream = open_memstream(&text, &size);
  cli_status status = stream ? print_rule(stream, deps, first, target) : CLI_OK;
  if (!stream || fclose(stream) != 0) {
    status = cli_fail("out of memory");
  }
  status = status == CLI_OK ? cli_emit(text, size, false) : status;
  free(text);
  return status;
}

static void write_files(const mdl_deps *deps, size_t first) {
  cli_json json = {0};
  cli_json_open(&json, NULL, '{');
  cli_json_open(&json, "files", '[');
  for (size_t i = first; i < mdl_deps_count(deps); i++) {
    const mdl_dep *dep = mdl_deps_get(deps, i);
    cli_json_open_flat(&json, NULL, '{');
    cli_json_text(&json, "path", dep->path);
    cli_json_text(&json, "kind", dep->kind);
    cli_json_bool(&json, "exists", dep->exists);
    cli_json_close(&json, '}');
  }
  cli_json_close(&json, ']');
  cli_json_close(&json, '}');
}

static cli_status run(const cli_args *args) {
  const char *target = cli_value(args, "make");
  if (target && cli_value(args, "json")) {
    return cli_fail("give --make or --json, not both");
  }
  mdl_diags *diags = cli_new_diags();
  mdl_deps *deps = cli_find_deps(args, args->files[0], diags);
  cli_report(diags);
  if (!deps) {
    return CLI_FAILED;
  }
  // Standard input is no file, unless it stands for one.
  const size_t first = cli_is_standard_stream(args->files[0]) && !cli_value(args, "stdin-filename");
  cli_status status = CLI_OK;
  if (target) {
    status = emit_rule(deps, first, target);
  } else if (cli_value(args, "json")) {
    write_files(deps, first);
  } else {
    for (size_t i = first; i < mdl_deps_count(deps); i++) {
      cli_print_text(stdout, mdl_deps_get(deps, i)->path);
      (void)putchar('\n');
    }
  }
  mdl_deps_free(deps);
  return status;
}

const cli_command cli_deps_command = {
    .name = "deps",
    .operands = "MODEL",
    .summary = "list the files that a model needs",
    .details =
        "List MODEL, what it includes and attaches, and its assets, one file a line.\n"
        "Only XML is read: an asset that does not exist is listed, with a warning.",
    .example = "modelc deps scene.xml --make scene.mjb >scene.d",
    .flags = (const cli_flag[]){{"make", 0, "TARGET", "print a make rule for TARGET"},
                                {"json", 0, NULL, "print the files and their kinds as JSON"},
                                {0}},
    .least_files = 1,
    .most_files = 1,
    .reads_models = true,
    .run = run,
};
