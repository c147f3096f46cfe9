// Finding the files that package:// and file:// addresses name.
#include <string.h>

#include "base/file.h"
#include "base/path.h"
#include "base/scratch_diags.h"
#include "read/urdf/robot.h"
#include "xml/span.h"

typedef struct search {
  const mdl_context *context;
  mdl_arena *arena;
  const char *package;
  const char *inside;     // the path within the package
  const char *qualified;  // the two together
} search;

static const char *existing(const search *self, const char *folder, const char *file) {
  const char *path = folder ? mdl_path_join(self->arena, folder, file) : NULL;
  return path && mdl_file_exists(self->context, path) ? path : NULL;
}

// The caller's word is final, so that a file which is not there is reported where it was sought.
static const char *in_named_folder(const search *self) {
  const size_t length = strlen(self->package);
  const char *folder = NULL;
  for (const char *const *entry = self->context->options->packages; entry && *entry; entry++) {
    if (strncmp(*entry, self->package, length) == 0 && (*entry)[length] == '=') {
      folder = *entry + length + 1;
    }
  }
  folder = folder ? mdl_file_identity(self->context, self->arena, folder) : NULL;
  return folder ? mdl_path_join(self->arena, folder, self->inside) : NULL;
}

// A checkout or an unpacked archive is often not named like the package that it holds.
static bool is_the_package(const search *self, const char *folder) {
  if (strcmp(mdl_path_name(folder), self->package) == 0) {
    return true;
  }
  const char *manifest = existing(self, folder, "package.xml");
  const char *wanted = mdl_arena_join(self->arena, "<name>", self->package, "</name>");
  mdl_context quiet = *self->context;
  quiet.diags = manifest && wanted ? mdl_scratch_diags(quiet.heap) : NULL;
  mdl_file file = {0};
  bool found = false;
  if (quiet.diags && mdl_file_open(&quiet, manifest, (mdl_loc){0}, "manifest", &file)) {
    const char *text = file.data;
    found = mdl_span_find((mdl_span){text, text + file.size}, wanted) != NULL;
    mdl_file_close(&quiet, &file);
  }
  mdl_diags_free(quiet.diags);
  return found;
}

// `folder` is the package, or holds it.
static const char *in_folder(const search *self, const char *folder) {
  const char *path = existing(self, folder, self->inside);
  return path && is_the_package(self, folder) ? path : existing(self, folder, self->qualified);
}

static const char *in_list(const search *self, const char *list, const char *below) {
  const char *path = NULL;
  while (list && *list && !path) {
    const size_t length = strcspn(list, ":");
    const char *entry =
        length ? mdl_arena_format(self->arena, "%.*s%s", (int)length, list, below) : NULL;
    const char *folder = entry ? mdl_file_identity(self->context, self->arena, entry) : NULL;
    path = folder ? in_folder(self, folder) : NULL;
    list += length + (list[length] == ':');
  }
  return path;
}

static const char *in_enclosing_folders(const search *self, const char *start) {
  char *folder = mdl_arena_string(self->arena, start);
  while (folder) {
    const char *path = in_folder(self, folder);
    const size_t name = (size_t)(mdl_path_name(folder) - folder);
    char *cut = folder + (name > 1 ? name - 1 : name);  // a root keeps its separator
    if (path || !*cut) {
      return path;
    }
    *cut = '\0';
  }
  return NULL;
}

static const char *find(const search *self, const mdl_spec *spec) {
  const mdl_options *options = self->context->options;
  const char *path = in_named_folder(self);
  path = path ? path : in_list(self, options->package_path, "");
  path = path ? path : in_list(self, options->prefix_path, "/share");
  return path ? path : in_enclosing_folders(self, spec->folder);
}

static void report_unfound(const search *self, const mdl_spec *spec, mdl_loc loc) {
  mdl_diags *diags = self->context->diags;
  mdl_report(diags, MDL_E_MISSING_FILE, loc, "found no package '%s' that has '%s'", self->package,
             self->inside);
  const char *stripped =
      mdl_spec_path(spec, self->arena, MDL_FOLDER_MESHDIR, mdl_path_name(self->inside));
  if (stripped && mdl_file_exists(self->context, stripped)) {
    mdl_hint(diags,
             "the mesh folder has a file of that name; to use it, put "
             "<mujoco><compiler strippath=\"true\"/></mujoco> in <robot>");
  } else {
    mdl_hint(diags, "give --package %s=DIR, or set ROS_PACKAGE_PATH or AMENT_PREFIX_PATH",
             self->package);
  }
}

static const char *locate_in_package(const mdl_robot *robot, const char *address, mdl_loc loc) {
  mdl_arena *arena = robot->scratch;
  address += strspn(address, "/");
  const size_t length = strcspn(address, "/\\");
  const search self = {robot->context, arena, mdl_arena_text(arena, address, length),
                       address + length + strspn(address + length, "/\\"), address};
  const char *base = mdl_spec_path(robot->spec, arena, MDL_FOLDER_MESHDIR, "");
  if (!self.package || !base) {
    return NULL;
  }
  const char *path = find(&self, robot->spec);
  if (!path) {
    report_unfound(&self, robot->spec, loc);
    return NULL;
  }
  // Only under a caller's own file system can one be absolute and the other not.
  return mdl_path_is_absolute(path) == mdl_path_is_absolute(base)
             ? mdl_path_relative(arena, base, path)
             : path;
}

static const char *after(const char *text, const char *prefix) {
  return mdl_span_starts(mdl_span_of(text), prefix) ? text + strlen(prefix) : NULL;
}

const char *mdl_urdf_locate(const mdl_robot *robot, const char *filename, mdl_loc loc) {
  const char *address = after(filename, "package://");
  address = address ? address : after(filename, "model://");  // Gazebo's spelling
  if (address) {
    return locate_in_package(robot, address, loc);
  }
  const char *path = after(filename, "file://");
  return mdl_path_clean(robot->scratch, path ? path : filename);
}
