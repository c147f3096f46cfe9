// Physical units, such as `1,L,L` or `F/Q2`.
#include <string.h>

#include "schema.h"

typedef struct unit {
  int length;
  int mass;
  int coordinate;
  bool force;
} unit;

static const struct {
  char letter;
  unit meaning;
} symbols[] = {
    {'1', {0, 0, 0, false}}, {'L', {1, 0, 0, false}}, {'M', {0, 1, 0, false}},
    {'Q', {0, 0, 1, false}}, {'N', {1, 1, 0, true}},  {'F', {2, 1, -1, true}},
};

// Multiply by the symbol at `text`, or divide. Returns what follows it and its power, or NULL.
static const char *multiply(unit *product, const char *text, int sign) {
  for (size_t i = 0; i < sizeof symbols / sizeof *symbols; i++) {
    if (*text == symbols[i].letter) {
      const bool raised = text[1] >= '2' && text[1] <= '9';
      const int power = sign * (raised ? text[1] - '0' : 1);
      product->length += power * symbols[i].meaning.length;
      product->mass += power * symbols[i].meaning.mass;
      product->coordinate += power * symbols[i].meaning.coordinate;
      product->force = product->force || symbols[i].meaning.force;
      return text + 1 + raised;
    }
  }
  return NULL;
}

const char *mjcf_parse_units(const char *text, long *count) {
  if (strcmp(text, "vector") == 0) {
    *count = 1;
    return "(const mdl_unit[]){{.vector = true}}";
  }
  const char *list = "";
  *count = 0;
  do {
    unit product = {0};
    text = multiply(&product, text + (*count > 0), 1);
    while (text && (*text == '*' || *text == '/')) {
      text = multiply(&product, text + 1, *text == '*' ? 1 : -1);
    }
    list = gen_format("%s{%d, %d, %d, %d, 0}, ", list, product.length, product.mass,
                      product.coordinate, product.force);
    ++*count;
  } while (text && *text == ',');
  return text && !*text ? gen_format("(const mdl_unit[]){%s}", list) : NULL;
}
