// Results to standard output, and diagnostics to standard error.
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli.h"

enum {
  MESSAGE_SIZE = 4096,
  DELETE = 0x7F,
  LATIN_LEAD = 0xC2,
  FIRST_HIGH = 0x80,
  FIRST_LATIN = 0xA0
};

void cli_print_text(FILE *stream, const char *text) {
  for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
    if (at[0] == LATIN_LEAD && at[1] >= FIRST_HIGH && at[1] < FIRST_LATIN) {
      (void)fprintf(stream, "\\u%04x", *++at);
    } else if (*at < ' ' || *at == DELETE) {
      (void)fprintf(stream, "\\x%02x", *at);
    } else {
      (void)fputc(*at, stream);
    }
  }
}

cli_status cli_fail(const char *format, ...) {
  char message[MESSAGE_SIZE];
  va_list arguments;
  va_start(arguments, format);
  (void)vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  (void)fputs("modelc: error: ", stderr);
  cli_print_text(stderr, message);
  (void)fputc('\n', stderr);
  return CLI_FAILED;
}

static bool wants_color(void) {
  const char *refusal = getenv("NO_COLOR");
  const char *terminal = getenv("TERM");
  return isatty(STDERR_FILENO) && !(refusal && *refusal) && terminal &&
         strcmp(terminal, "dumb") != 0;
}

void cli_report(mdl_diags *diags) {
  const size_t count = mdl_diags_count(diags);
  const bool color = count && wants_color();
  if (count) {
    (void)fflush(stdout);
  }
  for (size_t i = 0; i < count; i++) {
    const mdl_diag *diag = mdl_diags_get(diags, i);
    const size_t size = mdl_diag_format(diag, color, NULL, 0) + 1;
    char *text = cli_allocate(NULL, size, 1);
    mdl_diag_format(diag, color, text, size);
    (void)fputs(text, stderr);
    free(text);
  }
  mdl_diags_free(diags);
}

static cli_status fail_output(void) {
  const cli_status status = cli_fail("cannot write to standard output: %s", strerror(errno));
  clearerr(stdout);
  return status;
}

cli_status cli_emit(const void *data, size_t size, bool binary) {
  if (binary && isatty(STDOUT_FILENO)) {
    return cli_fail("the output is binary; give -o a file, or redirect standard output");
  }
  return fwrite(data, 1, size, stdout) == size && fflush(stdout) == 0 ? CLI_OK : fail_output();
}

cli_status cli_finish_output(cli_status status) {
  return fflush(stdout) == 0 && !ferror(stdout) ? status : fail_output();
}
