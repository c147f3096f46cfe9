// What each parser promises for any bytes: a result that holds up, or an error.
#include "fuzz/targets.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/diag.h"
#include "base/number.h"
#include "libmodel.h"

enum { LONGEST_NUMBER = 2000 };

// Small enough that no input is slow merely by being large.
static const mdl_options small = {.size = sizeof small,
                                  .threads = 1,
                                  .max_memory = 64 << 20,
                                  .max_elements = 2000,
                                  .max_asset_size = 20000,
                                  .root = SOURCE_ROOT "/models"};
static const char input_path[] = SOURCE_ROOT "/models/input.xml";

static void expect(fuzz_outcome *outcome, bool holds, const char *problem) {
  if (!holds && !outcome->problem[0]) {
    (void)snprintf(outcome->problem, sizeof outcome->problem, "%s", problem);
  }
}

// Frees `diags`.
static void conclude(fuzz_outcome *outcome, bool accepted, mdl_diags *diags) {
  outcome->accepted = accepted;
  expect(outcome, accepted == (mdl_diags_errors(diags) == 0), "the result and the errors disagree");
  mdl_diags_free(diags);
}

// Takes the last byte off the input, to choose the release. A line break chooses the latest.
static mdl_options with_chosen_release(const char *data, size_t *size) {
  size_t count = 1;
  while (mdl_release_at(count)) {
    count++;
  }
  const size_t age = *size ? (size_t)((unsigned char)data[--*size] ^ '\n') % count : 0;
  mdl_options options = small;
  options.release = mdl_release_at(count - 1 - age);
  return options;
}

static void expect_roundtrip(const char *data, size_t size, const mdl_options *options,
                             fuzz_outcome *outcome) {
  mdl_diags *diags = mdl_diags_new();
  mdl_spec *spec = mdl_spec_load_memory(data, size, input_path, options, diags);
  const mdl_verdict verdict =
      spec ? mdl_spec_roundtrip(spec, outcome->problem, sizeof outcome->problem, diags)
           : MDL_FAILED;
  // A save may be larger than its source, and so pass the small limits.
  if (strstr(outcome->problem, "(max_")) {
    outcome->problem[0] = '\0';
  }
  mdl_spec_free(spec);
  conclude(outcome, verdict != MDL_FAILED, diags);
}

static void run_source(const fuzz_target *target, const char *data, size_t size,
                       fuzz_outcome *outcome) {
  (void)target;
  expect_roundtrip(data, size, &small, outcome);
}

static void run_dialect(const fuzz_target *target, const char *data, size_t size,
                        fuzz_outcome *outcome) {
  (void)target;
  const mdl_options options = with_chosen_release(data, &size);
  expect_roundtrip(data, size, &options, outcome);
}

// Tidying compares the binaries itself, and may leave out a step that would change them.
static void tidy(const char *data, size_t size, const mdl_options *options, fuzz_outcome *outcome) {
  mdl_diags *diags = mdl_diags_new();
  mdl_tidied *tidied = mdl_tidy_memory(data, size, input_path, NULL, options, diags);
  conclude(outcome, tidied != NULL, diags);
  mdl_tidied_free(tidied);
}

static void run_tools(const fuzz_target *target, const char *data, size_t size,
                      fuzz_outcome *outcome) {
  (void)target;
  const mdl_options options = with_chosen_release(data, &size);
  mdl_bytes_free(mdl_upgrade_from(input_path, data, size, mdl_release_default(), &options, NULL));
  mdl_diags *diags = mdl_diags_new();
  conclude(outcome, mdl_check_memory(data, size, input_path, &options, diags), diags);
  tidy(data, size, &options, outcome);
}

static void run_decompiler(const fuzz_target *target, const char *data, size_t size,
                           fuzz_outcome *outcome) {
  (void)target;
  tidy(data, size, &small, outcome);
}

// The reader of binaries checks every index, so it also judges what we compile. Frees `model`.
static void expect_sound(mdl_model *model, fuzz_outcome *outcome) {
  const size_t size = model ? mdl_model_save_mjb_memory(model, NULL, 0) : 0;
  void *binary = size ? malloc(size) : NULL;
  if (binary) {
    mdl_model_save_mjb_memory(model, binary, size);
    mdl_model *again = mdl_model_load_memory(binary, size, input_path, NULL, NULL);
    expect(outcome, again && mdl_model_equal(model, again, NULL, 0), "the binary does not reload");
    mdl_model_free(again);
  }
  free(binary);
  mdl_model_free(model);
}

static void run_binary(const fuzz_target *target, const char *data, size_t size,
                       fuzz_outcome *outcome) {
  (void)target;
  mdl_diags *diags = mdl_diags_new();
  mdl_model *model = mdl_model_load_memory(data, size, input_path, &small, diags);
  conclude(outcome, model != NULL, diags);
  expect_sound(model, outcome);
}

static int lend_input(void *input, const char *path, mdl_file *file) {
  (void)path;
  *file = *(const mdl_file *)input;
  return 0;
}

static void load_host(const char *host, mdl_file input, mdl_release release,
                      fuzz_outcome *outcome) {
  const mdl_files files = {.open = lend_input, .user = &input};
  mdl_options options = small;
  options.files = &files;
  options.release = release;
  mdl_diags *diags = mdl_diags_new();
  mdl_model *model = mdl_model_load_memory(host, strlen(host), "host.xml", &options, diags);
  conclude(outcome, model != NULL, diags);
  expect_sound(model, outcome);
}

static void run_asset(const fuzz_target *target, const char *data, size_t size,
                      fuzz_outcome *outcome) {
  load_host(target->host, (mdl_file){.data = data, .size = size}, 0, outcome);
}

// Later releases read a Gmsh file as a mesh first.
static void run_gmsh(const fuzz_target *target, const char *data, size_t size,
                     fuzz_outcome *outcome) {
  load_host(target->host, (mdl_file){.data = data, .size = size}, mdl_release_parse("latest"),
            outcome);
  const bool accepted = outcome->accepted;
  run_asset(target, data, size, outcome);
  outcome->accepted = outcome->accepted && accepted;
}

static void run_xml(const fuzz_target *target, const char *data, size_t size,
                    fuzz_outcome *outcome) {
  (void)target;
  mdl_diags *diags = mdl_diags_new();
  mdl_bytes *once = mdl_format(data, size, input_path, 0, &small, diags);
  conclude(outcome, once != NULL, diags);
  if (once) {
    mdl_bytes *twice = mdl_format(once->data, once->size, input_path, 0, &small, NULL);
    expect(outcome,
           twice && twice->size == once->size && memcmp(twice->data, once->data, once->size) == 0,
           "formatting twice differs from formatting once");
    mdl_bytes_free(twice);
  }
  mdl_bytes_free(once);
}

static bool same_number(double left, double right) {
  return isnan(left) ? isnan(right) : left == right && !signbit(left) == !signbit(right);
}

static void run_number(const fuzz_target *target, const char *data, size_t size,
                       fuzz_outcome *outcome) {
  (void)target;
  const char *cursor = data;
  int64_t whole = 0;
  (void)mdl_parse_int64(&cursor, data + size, &whole);
  float single = 0;
  cursor = data;
  (void)mdl_parse_float(&cursor, data + size, &single);
  double value = 0;
  cursor = data;
  outcome->accepted = mdl_parse_double(&cursor, data + size, &value) != MDL_NUMBER_INVALID;
  if (!outcome->accepted || cursor - data >= LONGEST_NUMBER) {
    return;
  }
  char text[LONGEST_NUMBER] = "";
  memcpy(text, data, (size_t)(cursor - data));
  expect(outcome, same_number(value, strtod(text, NULL)), "strtod reads another value");
  expect(outcome, same_number(single, strtof(text, NULL)), "strtof reads another value");
  mdl_print_double(text, value);
  expect(outcome, same_number(value, strtod(text, NULL)), "the printed double is another");
  mdl_print_float(text, single);
  expect(outcome, same_number(single, strtof(text, NULL)), "the printed float is another");
}

#define HOST(assets, world) \
  "<mujoco><asset>" assets "</asset><worldbody>" world "</worldbody></mujoco>"
#define MESH_HOST(file) \
  HOST("<mesh name='m' file='" file "'/>", "<body><geom type='mesh' mesh='m'/></body>")

const fuzz_target fuzz_targets[FUZZ_TARGET_COUNT] = {
    {"mjcf", run_source, NULL},
    {"dialects", run_dialect, NULL},
    {"tools", run_tools, NULL},
    {"urdf", run_source, NULL},
    {"xml", run_xml, NULL},
    {"mjb", run_binary, NULL},
    {"decompile", run_decompiler, NULL},
    {"mjz", run_binary, NULL},
    {"number", run_number, NULL},
    {"schema", fuzz_schema, NULL},
    {"stl", run_asset, MESH_HOST("a.stl")},
    {"obj", run_asset, MESH_HOST("a.obj")},
    {"msh", run_asset, MESH_HOST("a.msh")},
    {"skn", run_asset, HOST("<skin file='a.skn'/>", "<body name='upper'/><body name='lower'/>")},
    {"gmsh", run_gmsh, HOST("", "<flexcomp name='f' type='gmsh' dim='3' file='a.msh'/>")},
    {"png", run_asset, HOST("<texture type='2d' file='a.png'/>", "")},
    {"ktx", run_asset, HOST("<texture type='2d' file='a.ktx'/>", "")},
    {"hfield", run_asset, HOST("<hfield size='1 1 1 1' file='a.bin'/>", "")},
#ifdef HAVE_IMPORT
    {"import", fuzz_import, NULL},
    {"xacro", fuzz_xacro, NULL},
    {"yaml", fuzz_xacro, "<r>${xacro.load_yaml('a.yaml')}</r>"},
#endif
};
