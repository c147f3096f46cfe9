// Write binaries of a robot whose bodies each weigh up to 20% more or less, as for training with
// domain randomisation. The spec is loaded once, and its meshes are reused by every compile.
// Usage: randomise MODEL FOLDER [COUNT]     COUNT is 1000 unless given.
#include <libmodel.h>
#include <stdio.h>
#include <stdlib.h>

#include "report.h"

enum { USUAL_COUNT = 1000, DECIMAL = 10, TENSOR_SIZE = 6 };
static const double spread = 0.2;

// An attribute that grows with its body's mass, and its value in the model as loaded.
typedef struct knob {
  mdl_element *element;
  const mdl_element *body;
  const char *attribute;
  double values[TENSOR_SIZE];
  size_t count;
} knob;

typedef struct knobs {
  knob *items;
  size_t count;
} knobs;

// Only inertials and geoms have these attributes.
static bool collect(mdl_element *parent, knobs *all) {
  static const char *const attributes[] = {"mass", "density", "diaginertia", "fullinertia"};
  for (mdl_element *child = mdl_element_first_child(parent); child;
       child = mdl_element_next_sibling(child)) {
    for (size_t i = 0; i < sizeof attributes / sizeof attributes[0]; i++) {
      knob found = {.element = child, .body = parent, .attribute = attributes[i]};
      const ptrdiff_t count = mdl_element_numbers(child, attributes[i], found.values, TENSOR_SIZE);
      if (count <= 0 || found.values[0] == 0) {
        continue;
      }
      knob *items = realloc(all->items, (all->count + 1) * sizeof *items);
      if (!items) {
        return false;
      }
      found.count = (size_t)count;
      all->items = items;
      all->items[all->count++] = found;
    }
    if (!collect(child, all)) {
      return false;
    }
  }
  return true;
}

// A linear congruential generator, so that every run writes the same files.
static double random_factor(uint32_t *state) {
  static const uint32_t multiplier = 1664525;
  static const uint32_t increment = 1013904223;
  *state = *state * multiplier + increment;
  return 1 + spread * (2 * (*state / (double)UINT32_MAX) - 1);
}

static bool turn_knobs(mdl_spec *spec, const knobs *all, uint32_t *state, mdl_diags *diags) {
  double factor = 1;
  for (size_t i = 0; i < all->count; i++) {
    const knob *turned = &all->items[i];
    if (i == 0 || turned->body != turned[-1].body) {
      factor = random_factor(state);
    }
    double values[TENSOR_SIZE];
    for (size_t j = 0; j < turned->count; j++) {
      values[j] = factor * turned->values[j];
    }
    if (!mdl_spec_set_numbers(spec, turned->element, turned->attribute, values, turned->count,
                              diags)) {
      return false;
    }
  }
  return true;
}

static bool write_binary(const mdl_spec *spec, const char *folder, long number, mdl_diags *diags) {
  char path[FILENAME_MAX];
  const int length = snprintf(path, sizeof path, "%s/%04ld.mjb", folder, number);
  mdl_model *model = length < (int)sizeof path ? mdl_spec_compile(spec, diags) : NULL;
  const bool ok = model && mdl_model_save_mjb(model, path, NULL, diags);
  mdl_model_free(model);
  return ok;
}

int main(int argc, char **argv) {
  if (argc != 3 && argc != 4) {
    (void)fputs("usage: randomise MODEL FOLDER [COUNT]\n", stderr);
    return EXIT_FAILURE;
  }
  const long count = argc == 4 ? strtol(argv[3], NULL, DECIMAL) : USUAL_COUNT;
  mdl_diags *diags = mdl_diags_new();
  mdl_spec *spec = mdl_spec_load(argv[1], NULL, diags);
  knobs all = {0};
  uint32_t state = 1;
  bool ok = spec && collect(mdl_spec_lookup(spec, "body", "world"), &all);
  for (long number = 0; ok && number < count; number++) {
    ok = turn_knobs(spec, &all, &state, diags) && write_binary(spec, argv[2], number, diags);
  }
  free(all.items);
  mdl_spec_free(spec);
  report(diags);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
