// The entry function for templates, and for the YAML files that they load.
#include "xacro/xacro.h"

#include <errno.h>
#include <stdio.h>

#include "fuzz/targets.h"

static int lend_yaml(void *input, const char *path, mdl_file *file) {
  *file = *(const mdl_file *)input;
  return same(path_name(path), "a.yaml") ? 0 : ENOENT;
}

void fuzz_xacro(const fuzz_target *target, const char *data, size_t size, fuzz_outcome *outcome) {
  mdl_file input = {.data = data, .size = size};
  const mdl_files files = {.open = lend_yaml, .user = &input};
  const mdl_options options = {.size = sizeof options, .files = &files};
  const mdl_bytes text =
      target->host ? (mdl_bytes){target->host, strlen(target->host)} : (mdl_bytes){data, size};
  arena memory = {0};
  job work = {
      .memory = &memory, .options = &options, .diags = mdl_diags_new(), .path = "input.xacro"};
  const node *source = parse_tree(&work, &text, work.path);
  const node *result = source ? expand_template(&work, source, &(xacro_settings){0}) : NULL;
  outcome->accepted = result != NULL;
  buffer printed = {.memory = &memory};
  if (outcome->accepted == has_errors(&work)) {
    (void)snprintf(outcome->problem, sizeof outcome->problem, "the result and the errors disagree");
  } else if (result) {
    print_tree(&printed, result, NULL);
    if (!parse_tree(&work, &(mdl_bytes){printed.data, printed.size}, "output") &&
        !same(mdl_diags_get(work.diags, mdl_diags_count(work.diags) - 1)->code, "limit")) {
      (void)snprintf(outcome->problem, sizeof outcome->problem, "the result is not XML");
    }
  }
  mdl_diags_free(work.diags);
  arena_free(&memory);
}
