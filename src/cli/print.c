// Results to standard output, and diagnostics to standard error.
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli.h"

enum { MESSAGE_SIZE = 4096 };

// The length of the character that starts `text`, or 0 if that is not UTF-8.
static size_t decode(const char *text, uint32_t *character) {
  static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
  const unsigned char *at = (const unsigned char *)text;
  const size_t length = *at < 0x80 ? 1 : *at < 0xC0 ? 0 : *at < 0xE0 ? 2 : *at < 0xF0 ? 3 : 4;
  uint32_t value = length > 1 ? *at & (0xFFU >> length) : *at;
  for (size_t i = 1; i < length; i++) {
    if ((at[i] & 0xC0) != 0x80) {
      return 0;
    }
    value = value << 6 | (at[i] & 0x3F);
  }
  *character = value;
  const bool is_surrogate = value >= 0xD800 && value < 0xE000;
  return value < least[length] || value > 0x10FFFF || is_surrogate ? 0 : length;
}

// Whether a terminal would act on a character, and not show it.
static bool is_control(uint32_t character) {
  const bool reverses_text =
      (character >= 0x202A && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
  return character < ' ' || (character >= 0x7F && character < 0xA0) || reverses_text;
}

// Returns where the next character starts.
static const char *print_character(FILE *stream, const char *at) {
  uint32_t character = 0;
  const size_t length = decode(at, &character);
  if (length && !is_control(character)) {
    (void)fwrite(at, 1, length, stream);
  } else if (length > 1) {
    (void)fprintf(stream, "\\u%04x", (unsigned)character);
  } else {
    (void)fprintf(stream, "\\x%02x", (unsigned char)*at);
  }
  return at + (length ? length : 1);
}

void cli_print_text(FILE *stream, const char *text) {
  while (*text) {
    text = print_character(stream, text);
  }
}

static void print_lines(const char *text, size_t size) {
  for (const char *end = text + size; text < end;) {
    if (*text == '\n' || *text == '\t') {
      (void)putchar(*text++);
    } else {
      text = print_character(stdout, text);
    }
  }
}

const char *cli_plural(size_t count) { return count == 1 ? "" : "s"; }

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

void cli_print_diag(const mdl_diag *diag) {
  const bool color = wants_color();
  const size_t size = mdl_diag_format(diag, color, NULL, 0) + 1;
  char *text = cli_allocate(NULL, size, 1);
  mdl_diag_format(diag, color, text, size);
  (void)fflush(stdout);
  (void)fputs(text, stderr);
  free(text);
}

void cli_report(mdl_diags *diags) {
  for (size_t i = 0; i < mdl_diags_count(diags); i++) {
    cli_print_diag(mdl_diags_get(diags, i));
  }
  mdl_diags_free(diags);
}

// A reader such as `head` leaves on purpose, and that needs no message.
static cli_status fail_output(void) {
  if (errno != EPIPE) {
    cli_fail("cannot write to standard output: %s", strerror(errno));
  }
  clearerr(stdout);
  return CLI_FAILED;
}

cli_status cli_emit(const void *data, size_t size, bool binary) {
  if (binary && isatty(STDOUT_FILENO)) {
    return cli_fail("the output is binary; give -o a file, or redirect standard output");
  }
  if (isatty(STDOUT_FILENO)) {
    print_lines(data, size);
    return CLI_OK;
  }
  return fwrite(data, 1, size, stdout) == size && fflush(stdout) == 0 ? CLI_OK : fail_output();
}

cli_status cli_finish_output(cli_status status) {
  return fflush(stdout) == 0 && !ferror(stdout) ? status : fail_output();
}
