// Sending a command's result where --output says.
#include <string.h>
#include <strings.h>

#include "cli.h"

// The extensions that promise a format; the first of each is the usual one. Any other, such as
// .tmp or .bin, promises nothing.
static const struct {
  const char *format;
  const char *extensions;
} formats[] = {
    {"MJCF", ".xml .mjcf"},
    {"MJB", ".mjb"},
    {"a bundle", ".mjz .zip"},
    {"GLB", ".glb"},
    {"Markdown", ".md"},
    {"XSD", ".xsd .xml"},
    {"", ".urdf .xacro .sdf .usd .usda .usdc .usdz .json .yaml .html .pdf"},
    {"", ".gltf .obj .stl .ply .dae .fbx .msh .skn .step"},
    {"", ".png .jpg .jpeg .gif .bmp .webp .svg .ktx .mp4"},
    {"", ".tar .gz .tgz .bz2 .xz .zst .7z"},
};

static bool is_listed(const char *extension, const char *list) {
  const size_t length = strlen(extension);
  for (const char *at = list; at; at = strchr(at + 1, '.')) {
    if (strcspn(at, " ") == length && strncasecmp(at, extension, length) == 0) {
      return true;
    }
  }
  return false;
}

bool cli_output_suits(const cli_args *args, const char *format) {
  const char *file = cli_output_file(args);
  const char *extension = file ? strrchr(file, '.') : NULL;
  const char *own = "";
  bool promises = false;
  for (size_t i = 0; extension && i < sizeof formats / sizeof formats[0]; i++) {
    promises |= is_listed(extension, formats[i].extensions);
    own = strcmp(formats[i].format, format) == 0 ? formats[i].extensions : own;
  }
  if (!promises || is_listed(extension, own)) {
    return true;
  }
  cli_fail("'%s' writes %s, which the name '%s' does not suit; say where it goes with -o OUT%.*s",
           args->command->name, format, file, (int)strcspn(own, " "), own);
  return false;
}

const char *cli_output_file(const cli_args *args) {
  const char *output = cli_value(args, "output");
  return output && !cli_is_standard_stream(output) ? output : NULL;
}

cli_status cli_deliver(const cli_args *args, mdl_bytes *result, bool binary, mdl_diags *diags) {
  const char *file = cli_output_file(args);
  const bool ok = result && (!file || mdl_bytes_save(result, file, &args->options, diags));
  cli_report(diags);
  cli_status status = ok ? CLI_OK : CLI_FAILED;
  if (ok && !file) {
    status = cli_emit(result->data, result->size, binary);
  }
  mdl_bytes_free(result);
  return status;
}
