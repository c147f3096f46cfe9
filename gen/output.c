// Writes a generated file under a temporary name, and renames it.
#include "output.h"

#include <stdarg.h>
#include <string.h>

#include "lines.h"

bool gen_output_open(gen_output *output, const char *path) {
  *output = (gen_output){.path = path, .temporary = gen_format("%s.part", path)};
  output->file = fopen(output->temporary, "wb");
  if (!output->file) {
    perror(gen_format("%s: error", path));
  }
  return output->file != NULL;
}

bool gen_output_close(gen_output *output, bool keep) {
  const bool written = !ferror(output->file);
  const bool closed = fclose(output->file) == 0;
  if (keep && written && closed && rename(output->temporary, output->path) == 0) {
    return true;
  }
  if (keep) {
    perror(gen_format("%s: error", output->path));
  }
  (void)remove(output->temporary);
  (void)remove(output->path);
  return false;
}

void gen_print(gen_output *output, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  (void)vfprintf(output->file, format, arguments);
  va_end(arguments);
}

void gen_print_string(gen_output *output, const char *text) {
  gen_print(output, "\"");
  for (; *text; text++) {
    gen_print(output, "%s%c", strchr("\"\\?", *text) ? "\\" : "", *text);
  }
  gen_print(output, "\"");
}
