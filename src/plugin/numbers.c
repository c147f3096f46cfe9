// Reading the numbers in a plugin's configuration.
#include "plugin/numbers.h"

#include <string.h>

#include "base/number.h"
#include "base/text.h"

static const char *skip_space(const char *text) {
  while (mdl_is_space(*text)) {
    text++;
  }
  return text;
}

int mdl_plugin_numbers(const char *text, double *numbers, int capacity) {
  const char *end = text + strlen(text);
  int count = 0;
  for (text = skip_space(text); *text; text = skip_space(text)) {
    if (count == capacity || mdl_parse_double(&text, end, &numbers[count]) == MDL_NUMBER_INVALID) {
      return -1;
    }
    count++;
  }
  return count;
}
