// modelc info
#include <inttypes.h>

#include "batch.h"
#include "json.h"
#include "moving.h"

static const struct {
  const char *kind;
  const char *plural;
} counted[] = {
    {"body", "bodies"},          {"joint", "joints"},       {"geom", "geoms"},
    {"site", "sites"},           {"camera", "cameras"},     {"light", "lights"},
    {"flex", "flexes"},          {"mesh", "meshes"},        {"skin", "skins"},
    {"hfield", "height fields"}, {"texture", "textures"},   {"material", "materials"},
    {"pair", "contact pairs"},   {"exclude", "exclusions"}, {"equality", "equalities"},
    {"tendon", "tendons"},       {"actuator", "actuators"}, {"sensor", "sensors"},
    {"numeric", "numerics"},     {"text", "texts"},         {"tuple", "tuples"},
    {"key", "keyframes"},        {"plugin", "plugins"},
};

enum { KIND_COUNT = sizeof counted / sizeof counted[0], LABEL_WIDTH = 15 };

typedef struct facts {
  char hash[MDL_HASH_TEXT_SIZE];
  const char *oldest;  // of the releases that load the model; NULL for a binary
  const char *newest;
} facts;

static double total_mass(const mdl_model *model) {
  return mdl_model_doubles(model, "body_subtreemass")[0];
}

static void print_summary(const mdl_model *model, const facts *about) {
  printf("%-*s", LABEL_WIDTH, "model");
  cli_print_text(stdout, mdl_model_name(model));
  printf("\n%-*s%.6g kg\n", LABEL_WIDTH, "mass", total_mass(model));
  printf("%-*s%.6g s\n", LABEL_WIDTH, "timestep", *mdl_model_doubles(model, "opt.timestep"));
  printf("%-*snq %" PRId64 ", nv %" PRId64 ", nu %" PRId64 ", na %" PRId64 "\n", LABEL_WIDTH,
         "state", mdl_model_size(model, "nq"), mdl_model_size(model, "nv"),
         mdl_model_size(model, "nu"), mdl_model_size(model, "na"));
  for (size_t i = 0; i < KIND_COUNT; i++) {
    const int32_t count = mdl_model_element_count(model, counted[i].kind);
    if (count) {
      printf("%-*s%" PRId32 "\n", LABEL_WIDTH, counted[i].plural, count);
    }
  }
  printf("%-*s%s\n", LABEL_WIDTH, "release", mdl_release_name(mdl_model_release(model)));
  printf("%-*s%zu bytes\n", LABEL_WIDTH, "binary", mdl_model_save_mjb_memory(model, NULL, 0));
  printf("%-*s%s\n", LABEL_WIDTH, "sha256", about->hash);
  if (about->oldest) {
    printf("%-*s%s to %s\n", LABEL_WIDTH, "loads in", about->oldest, about->newest);
  }
}

static void write_item(cli_json *json, const mdl_array *array, int64_t index) {
  switch (array->type) {
    case MDL_SCALAR_DOUBLE:
      cli_json_double(json, NULL, ((const double *)array->data)[index]);
      break;
    case MDL_SCALAR_FLOAT:
      cli_json_float(json, NULL, ((const float *)array->data)[index]);
      break;
    case MDL_SCALAR_INT32:
      cli_json_int(json, NULL, ((const int32_t *)array->data)[index]);
      break;
    case MDL_SCALAR_INT64:
      cli_json_int(json, NULL, ((const int64_t *)array->data)[index]);
      break;
    default:
      cli_json_int(json, NULL, ((const uint8_t *)array->data)[index]);
      break;
  }
}

static void write_array(cli_json *json, const mdl_array *array) {
  static const char *const types[] = {
      [MDL_SCALAR_DOUBLE] = "double", [MDL_SCALAR_FLOAT] = "float", [MDL_SCALAR_INT32] = "int32",
      [MDL_SCALAR_INT64] = "int64",   [MDL_SCALAR_BYTE] = "byte",   [MDL_SCALAR_BOOL] = "bool",
      [MDL_SCALAR_CHAR] = "char"};
  cli_json_open_flat(json, array->name, '{');
  cli_json_text(json, "type", types[array->type]);
  cli_json_open(json, "shape", '[');
  cli_json_int(json, NULL, array->rows);
  cli_json_int(json, NULL, array->columns);
  cli_json_close(json, ']');
  cli_json_open(json, "data", '[');
  for (int64_t i = 0; i < array->rows * array->columns; i++) {
    write_item(json, array, i);
  }
  cli_json_close(json, ']');
  cli_json_close(json, '}');
}

static void write_arrays(cli_json *json, const mdl_model *model) {
  cli_json_open(json, "arrays", '{');
  mdl_array array;
  for (size_t i = 0; (array = mdl_model_array_at(model, i)).name; i++) {
    write_array(json, &array);
  }
  cli_json_close(json, '}');
}

static void write_summary(const cli_args *args, const mdl_model *model, const facts *about) {
  cli_json json = {0};
  cli_json_open(&json, NULL, '{');
  cli_json_text(&json, "model", mdl_model_name(model));
  cli_json_double(&json, "mass", total_mass(model));
  cli_json_double(&json, "timestep", *mdl_model_doubles(model, "opt.timestep"));
  cli_json_text(&json, "release", mdl_release_name(mdl_model_release(model)));
  cli_json_int(&json, "bytes", (int64_t)mdl_model_save_mjb_memory(model, NULL, 0));
  cli_json_text(&json, "sha256", about->hash);
  cli_json_text(&json, "oldest_release", about->oldest);
  cli_json_text(&json, "newest_release", about->newest);
  cli_json_open(&json, "counts", '{');
  for (size_t i = 0; i < KIND_COUNT; i++) {
    cli_json_int(&json, counted[i].kind, mdl_model_element_count(model, counted[i].kind));
  }
  cli_json_close(&json, '}');
  cli_json_open(&json, "sizes", '{');
  const char *size = NULL;
  for (size_t i = 0; (size = mdl_model_size_name(model, i)) != NULL; i++) {
    cli_json_int(&json, size, mdl_model_size(model, size));
  }
  cli_json_close(&json, '}');
  if (cli_value(args, "tree")) {
    cli_json_tree(&json, model);
  }
  if (cli_value(args, "arrays")) {
    write_arrays(&json, model);
  }
  cli_json_close(&json, '}');
}

static mdl_model *load(const cli_args *args, facts *about, mdl_diags *diags) {
  cli_move file;
  mdl_model *model = NULL;
  if (cli_open_move(args, args->files[0], &file)) {
    model = file.data ? mdl_model_load_memory(file.data, file.size, file.path, &file.options, diags)
                      : mdl_model_load(file.path, &file.options, diags);
  }
  mdl_release oldest = 0;
  mdl_release newest = 0;
  // A pipe cannot be read again.
  if (model && (file.data || cli_is_regular_file(file.path)) &&
      mdl_loading_releases(file.path, file.data, file.size, &file.options, &oldest, &newest,
                           NULL)) {
    about->oldest = mdl_release_name(oldest);
    about->newest = mdl_release_name(newest);
  }
  cli_move_free(&file);
  return model;
}

static cli_status run(const cli_args *args) {
  if (cli_value(args, "arrays") && !cli_value(args, "json")) {
    return cli_fail("--arrays needs --json");
  }
  mdl_diags *diags = cli_new_diags();
  facts about = {0};
  mdl_model *model = load(args, &about, diags);
  cli_report(diags);
  if (!model) {
    return CLI_FAILED;
  }
  mdl_model_hash(model, about.hash);
  if (cli_value(args, "json")) {
    write_summary(args, model, &about);
  } else {
    print_summary(model, &about);
    if (cli_value(args, "tree")) {
      (void)putchar('\n');
      cli_print_tree(model);
    }
  }
  mdl_model_free(model);
  return CLI_OK;
}

const cli_command cli_info_command = {
    .name = "info",
    .operands = "MODEL",
    .summary = "describe a model: counts, mass, hash and tree",
    .details =
        "Print the counts, the total mass and the SHA-256 of the binary of MODEL,\n"
        "and the oldest and newest releases of MuJoCo that load it.",
    .example = "modelc info humanoid.xml --tree",
    .flags = (const cli_flag[]){{"tree", 0, NULL, "add the bodies, with their masses and joints"},
                                {"json", 0, NULL, "print JSON, with every size"},
                                {"arrays", 0, NULL, "with --json, add every compiled array"},
                                {0}},
    .least_files = 1,
    .most_files = 1,
    .reads_models = true,
    .run = run,
};
