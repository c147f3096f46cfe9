// A generated file. It appears under its name only once it is complete.
#ifndef GEN_OUTPUT_H
#define GEN_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

typedef struct gen_output {
  const char *path;
  const char *temporary;
  FILE *file;
} gen_output;

// Both print why they fail. Closing without `keep` leaves no file, not even an older one.
bool gen_output_open(gen_output *output, const char *path);
bool gen_output_close(gen_output *output, bool keep);

__attribute__((format(printf, 2, 3))) void gen_print(gen_output *output, const char *format, ...);

// Print `text` as a C string literal.
void gen_print_string(gen_output *output, const char *text);

#endif
