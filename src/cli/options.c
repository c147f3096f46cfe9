// The flags that every command reading models takes, and the library options that they set.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "cli.h"

const cli_flag cli_model_flags[] = {
    CLI_RELEASE_FLAG,
    {"stdin-filename", 0, "PATH", "name standard input, and seek other files from its folder"},
    {"threads", 'j', "N", "use at most N threads (default: one for each core)"},
    {"max-memory", 0, "N", "limit the bytes of memory for one model"},
    {"max-file-size", 0, "N", "limit the bytes of one file"},
    {"max-depth", 0, "N", "limit the nesting of elements"},
    {"max-file-depth", 0, "N", "limit the nesting of included and attached files"},
    {"max-includes", 0, "N", "limit the files spliced into one file, counting repeats"},
    {"max-elements", 0, "N", "limit the elements once macros are expanded"},
    {"max-asset-size", 0, "N", "limit the vertices, faces, pixels or cells of one asset"},
    {"root", 0, "DIR", "read no file outside DIR, not even through a link"},
    {"max-expansion", 0, "N", "limit how many times its size an archive expands to"},
    {"plugin-order", 0, "LIST", "the plugins in the order that MuJoCo loads them, as in pid,cable"},
    {"qhull", 0, NULL, "build every convex hull with qhull, in MuJoCo's order; slower"},
    {"package", 0, "NAME=DIR", "URDF: where package://NAME lies; may be repeated"},
    {"keep-visuals", 0, NULL, "URDF: do not discard visual shapes"},
    {"keep-fixed", 0, NULL, "URDF: do not fuse fixed links into their parents"},
    {"like-mujoco", 0, NULL, "URDF: read as MuJoCo does, even against the specification"},
    {0},
};

enum { DECIMAL = 10, SUFFIX_BITS = 10 };

// A positive whole number, which K, M, G or T may follow.
bool cli_read_count(const cli_args *args, const char *name, uint64_t *count) {
  static const char suffixes[] = "KMGT";
  const char *text = cli_value(args, name);
  if (!text) {
    return true;
  }
  char *end = NULL;
  errno = 0;
  const unsigned long long value = strtoull(text, &end, DECIMAL);
  const char *suffix = *end ? strchr(suffixes, *end) : NULL;
  const int shift = suffix ? SUFFIX_BITS * (int)(suffix - suffixes + 1) : 0;
  if (text[0] < '0' || text[0] > '9' || errno || !value || end[suffix != NULL] ||
      value > UINT64_MAX >> shift) {
    cli_fail("--%s takes a positive whole number, not '%s'", name, text);
    return false;
  }
  *count = (uint64_t)value << shift;
  return true;
}

static bool read_plugin_order(cli_args *args) {
  const char *list = cli_value(args, "plugin-order");
  if (!list) {
    return true;
  }
  const size_t size = strlen(list) + 1;
  char *text = memcpy(cli_allocate(NULL, size, 1), list, size);
  const char **names = cli_allocate(NULL, size, sizeof *names);
  size_t count = 0;
  for (char *name = text; name; count++) {
    names[count] = name;
    name = strchr(name, ',');
    if (name) {
      *name++ = '\0';
    }
  }
  mdl_diags *diags = cli_new_diags();
  args->plugins = mdl_plugins_new(NULL);
  args->options.plugins = args->plugins;
  if (!args->plugins) {
    cli_fail("out of memory");
  }
  const bool ok = args->plugins && mdl_plugins_set_order(args->plugins, names, count, diags);
  cli_report(diags);
  free(names);
  free(text);
  return ok;
}

static bool read_urdf_options(cli_args *args) {
  mdl_options *options = &args->options;
  options->urdf_flags = (cli_value(args, "like-mujoco") ? MDL_URDF_LIKE_MUJOCO : 0U) |
                        (cli_value(args, "keep-visuals") ? MDL_URDF_KEEP_VISUALS : 0U) |
                        (cli_value(args, "keep-fixed") ? MDL_URDF_KEEP_FIXED : 0U);
  options->package_path = getenv("ROS_PACKAGE_PATH");
  options->prefix_path = getenv("AMENT_PREFIX_PATH");
  const char **packages = cli_allocate(NULL, args->setting_count + 1, sizeof *packages);
  options->packages = packages;
  for (size_t cursor = 0; (*packages = cli_next_value(args, "package", &cursor)) != NULL;
       packages++) {
    const char *equals = strchr(*packages, '=');
    if (!equals || equals == *packages || !equals[1]) {
      cli_fail("--package takes NAME=DIR, not '%s'", *packages);
      return false;
    }
  }
  return true;
}

bool cli_read_options(cli_args *args) {
  mdl_options *options = &args->options;
  options->progress = cli_progress();
  options->root = cli_value(args, "root");
  options->qhull = cli_value(args, "qhull") != NULL;
  options->inputs = cli_output_file(args) ? cli_need(mdl_inputs_new()) : NULL;
  return cli_read_count(args, "threads", &options->threads) &&
         cli_read_count(args, "max-memory", &options->max_memory) &&
         cli_read_count(args, "max-file-size", &options->max_file_size) &&
         cli_read_count(args, "max-depth", &options->max_depth) &&
         cli_read_count(args, "max-file-depth", &options->max_file_depth) &&
         cli_read_count(args, "max-includes", &options->max_includes) &&
         cli_read_count(args, "max-elements", &options->max_elements) &&
         cli_read_count(args, "max-asset-size", &options->max_asset_size) &&
         cli_read_count(args, "max-expansion", &options->max_expansion) && cli_read_release(args) &&
         read_plugin_order(args) && read_urdf_options(args);
}
