// modelc export
#include <stdlib.h>

#include "cli.h"

enum { DECIMAL = 10, MOST_KEYS_LISTED = 20 };

static bool read_groups(const char *list, uint32_t *groups) {
  *groups = list ? 0 : MDL_VISIBLE_GROUPS;
  for (const char *at = list; at; at = at[1] ? at + 2 : NULL) {
    if (*at < '0' || *at > '5' || (at[1] && at[1] != ',')) {
      cli_fail("--groups takes numbers from 0 to 5 with commas between, not '%s'", list);
      return false;
    }
    *groups |= 1U << (*at - '0');
  }
  return true;
}

static void list_keys(const mdl_model *model, int32_t count) {
  (void)fputs(count ? "help: its keyframes are" : "help: it has none", stderr);
  for (int32_t i = 0; i < count && i < MOST_KEYS_LISTED; i++) {
    const char *name = mdl_model_element_name(model, "key", i);
    (void)fprintf(stderr, "%s %ld%s", i ? "," : "", (long)i, *name ? " " : "");
    cli_print_text(stderr, name);
  }
  (void)fputs(count > MOST_KEYS_LISTED ? " and more\n" : "\n", stderr);
}

// Keyframes need no names, so a number will do too.
static bool find_key(const mdl_model *model, const char *name, int32_t *key) {
  *key = name ? mdl_model_element_id(model, "key", name) : MDL_REFERENCE_POSE;
  if (!name || *key >= 0) {
    return true;
  }
  const int32_t count = mdl_model_element_count(model, "key");
  char *end = NULL;
  const long number = strtol(name, &end, DECIMAL);
  if (end != name && !*end && number >= 0 && number < count) {
    *key = (int32_t)number;
    return true;
  }
  cli_fail("the model has no keyframe '%s'", name);
  list_keys(model, count);
  return false;
}

static cli_status run(const cli_args *args) {
  if (!cli_value(args, "output")) {
    return cli_fail("the picture is binary glTF; say where it goes with -o OUT.glb");
  }
  uint32_t groups = 0;
  if (!cli_output_suits(args, "GLB") || !read_groups(cli_value(args, "groups"), &groups)) {
    return CLI_FAILED;
  }
  mdl_diags *diags = cli_new_diags();
  mdl_model *model = cli_load_model(args, args->files[0], diags);
  int32_t key = MDL_REFERENCE_POSE;
  mdl_bytes *picture = model && find_key(model, cli_value(args, "key"), &key)
                           ? mdl_model_export_glb(model, key, groups, &args->options, diags)
                           : NULL;
  mdl_model_free(model);
  return cli_deliver(args, picture, true, diags);
}

const cli_command cli_export_command = {
    .name = "export",
    .operands = "MODEL -o OUT.glb [--key NAME]",
    .summary = "write a picture of a model for any glTF viewer",
    .details =
        "Write MODEL as binary glTF: its bodies as named nodes, with the geoms, flexes and skins\n"
        "of the visible groups in their colours and textures.",
    .example = "modelc export scene.xml --key home -o scene.glb",
    .flags = (const cli_flag[]){{"output", 'o', "FILE", "write the picture to FILE"},
                                {"key", 0, "NAME",
                                 "pose the model as in the keyframe of this name or number"},
                                {"groups", 0, "LIST", "the groups to show (default: 0,1,2)"},
                                {0}},
    .least_files = 1,
    .most_files = 1,
    .reads_models = true,
    .run = run,
};
