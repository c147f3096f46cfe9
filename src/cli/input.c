// Loading an operand, which may be standard input.
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "cli.h"

enum { FIRST_CAPACITY = 1 << 16 };

// Where no limit is given: enough for any model, and an end to an endless stream.
static const uint64_t most_input = UINT64_C(1) << 31;

void *cli_need(void *block) {
  if (!block) {
    exit((int)cli_fail("out of memory"));
  }
  return block;
}

void *cli_allocate(void *old, size_t count, size_t item_size) {
  return cli_need(count < SIZE_MAX / item_size ? realloc(old, count * item_size + 1) : NULL);
}

mdl_diags *cli_new_diags(void) { return cli_need(mdl_diags_new()); }

char *cli_format(const char *format, ...) {
  char *text = NULL;
  size_t size = 0;
  FILE *stream = cli_need(open_memstream(&text, &size));
  va_list arguments;
  va_start(arguments, format);
  const bool written = vfprintf(stream, format, arguments) >= 0;
  va_end(arguments);
  return cli_need(fclose(stream) == 0 && written ? text : NULL);
}

int cli_lend_file(const mdl_options *options, const char *path, mdl_file *file) {
  struct stat status;
  if (stat(path, &status) != 0) {
    return errno;
  }
  mdl_bytes *bytes = S_ISREG(status.st_mode) ? mdl_bytes_load(path, options, NULL) : NULL;
  if (!bytes) {
    return EACCES;
  }
  void *copy = memcpy(cli_allocate(NULL, bytes->size, 1), bytes->data, bytes->size);
  *file = (mdl_file){copy, bytes->size, copy};
  mdl_bytes_free(bytes);
  return 0;
}

bool cli_is_standard_stream(const char *path) { return strcmp(path, "-") == 0; }

const char *cli_label(const cli_args *args, const char *file) {
  const char *given = cli_value(args, "stdin-filename");
  return !cli_is_standard_stream(file) ? file : given ? given : "<stdin>";
}

char *cli_read_stdin(const cli_args *args, size_t *size) {
  const uint64_t limit = args->options.max_file_size ? args->options.max_file_size : most_input;
  char *data = NULL;
  *size = 0;
  // Standard input may be redirected from the file that --output names.
  if (!mdl_inputs_add(args->options.inputs, "/dev/stdin", NULL)) {
    cli_fail("out of memory");
    return NULL;
  }
  for (size_t capacity = FIRST_CAPACITY; !feof(stdin); capacity *= 2) {
    data = cli_allocate(data, capacity, 1);
    *size += fread(data + *size, 1, capacity - *size, stdin);
    if (ferror(stdin) || *size > limit) {
      cli_fail("cannot read standard input: %s",
               ferror(stdin) ? strerror(errno) : "it is longer than --max-file-size allows");
      free(data);
      return NULL;
    }
  }
  return data ? data : cli_allocate(NULL, 0, 1);
}

// Each public function that takes a path has a twin for text in memory.
#define DEFINE_LOADER(result, name, from_path, from_memory)                                   \
  result name(const cli_args *args, const char *file, mdl_diags *diags) {                     \
    mdl_options options;                                                                      \
    if (!cli_options_for(args, file, &options)) {                                             \
      return 0;                                                                               \
    }                                                                                         \
    if (!cli_is_standard_stream(file)) {                                                      \
      return from_path(file, &options, diags);                                                \
    }                                                                                         \
    size_t size = 0;                                                                          \
    char *data = cli_read_stdin(args, &size);                                                 \
    result made = data ? from_memory(data, size, cli_label(args, file), &options, diags) : 0; \
    free(data);                                                                               \
    return made;                                                                              \
  }

DEFINE_LOADER(mdl_spec *, cli_load_spec, mdl_spec_load, mdl_spec_load_memory)
DEFINE_LOADER(mdl_model *, cli_load_model, mdl_model_load, mdl_model_load_memory)
DEFINE_LOADER(mdl_deps *, cli_find_deps, mdl_deps_find, mdl_deps_find_memory)
DEFINE_LOADER(mdl_bytes *, cli_upgrade_text, mdl_upgrade, mdl_upgrade_memory)
DEFINE_LOADER(bool, cli_check_model, mdl_check, mdl_check_memory)
