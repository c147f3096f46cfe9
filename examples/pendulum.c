// Build a driven pendulum of three links in code, and save it as XML and as a binary.
// Usage: pendulum OUT.xml OUT.mjb
#include <libmodel.h>
#include <stdio.h>
#include <stdlib.h>

#include "report.h"

#define WITH(...) ((const char *const[]){__VA_ARGS__, NULL})

static bool build(mdl_spec *spec, mdl_diags *diags) {
  static const char *const links[] = {"upper", "middle", "lower"};
  mdl_element *parent = mdl_spec_lookup(spec, "body", "world");
  for (size_t i = 0; i < sizeof links / sizeof links[0]; i++) {
    const char *pos = i == 0 ? "0 0 2" : "0 0 -0.5";
    parent = mdl_spec_add(spec, parent, "body", WITH("name", links[i], "pos", pos), diags);
    if (!parent ||
        !mdl_spec_add(spec, parent, "joint", WITH("name", links[i], "axis", "0 1 0"), diags) ||
        !mdl_spec_add(spec, parent, "geom",
                      WITH("type", "capsule", "size", "0.02", "fromto", "0 0 0 0 0 -0.5"), diags)) {
      return false;
    }
  }
  mdl_element *actuators = mdl_spec_add(spec, NULL, "actuator", NULL, diags);
  return actuators &&
         mdl_spec_add(spec, actuators, "position", WITH("joint", links[0], "kp", "40"), diags) &&
         mdl_spec_set(spec, mdl_spec_root(spec), "model", "pendulum", diags);
}

int main(int argc, char **argv) {
  if (argc != 3) {
    (void)fputs("usage: pendulum OUT.xml OUT.mjb\n", stderr);
    return EXIT_FAILURE;
  }
  mdl_diags *diags = mdl_diags_new();
  mdl_spec *spec = mdl_spec_new(NULL, NULL, diags);
  mdl_model *model = spec && build(spec, diags) ? mdl_spec_compile(spec, diags) : NULL;
  const bool ok = model && mdl_spec_save(spec, argv[1], diags) &&
                  mdl_model_save_mjb(model, argv[2], NULL, diags);
  mdl_model_free(model);
  mdl_spec_free(spec);
  report(diags);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
