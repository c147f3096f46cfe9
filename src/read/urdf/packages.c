// Finding the files that package:// and file:// addresses name.
#include <string.h>

#include "base/file.h"
#include "base/listing.h"
#include "base/path.h"
#include "read/urdf/robot.h"
#include "xml/span.h"

typedef struct search {
  mdl_locator *locator;
  const mdl_context *context;
  mdl_arena *arena;
  const char *package;
  const char *inside;     // the path within the package
  const char *qualified;  // the two together
} search;

static const char *existing(const search *self, const char *folder, const char *file) {
  const char *path = folder ? mdl_path_join(self->arena, folder, file) : NULL;
  if (path && !*self->inside) {  // the package's own folder is sought
    return mdl_list_folder(self->context, self->arena, path).count ? path : NULL;
  }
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
  const char *name = mdl_urdf_package_name(self->context, self->arena, folder);
  return name && strcmp(name, self->package) == 0;
}

// `folder` is the package, or holds it.
static const char *in_folder(const search *self, const char *folder) {
  const char *path = existing(self, folder, self->inside);
  return path && is_the_package(self, folder) ? path : existing(self, folder, self->qualified);
}

static const char *in_workspace(const search *self, const char *folder) {
  const char *path = in_folder(self, folder);
  return path ? path
              : existing(self, mdl_urdf_package_below(self->locator, folder, self->package),
                         self->inside);
}

static const char *in_list(const search *self, const char *list, const char *below,
                           const char *(*seek)(const search *self, const char *folder)) {
  const char *path = NULL;
  while (list && *list && !path) {
    const size_t length = strcspn(list, ":");
    const char *entry =
        length ? mdl_arena_format(self->arena, "%.*s%s", (int)length, list, below) : NULL;
    const char *folder = entry ? mdl_file_identity(self->context, self->arena, entry) : NULL;
    path = folder ? seek(self, folder) : NULL;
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

static const char *find(const search *self) {
  const mdl_options *options = self->context->options;
  const char *path = in_named_folder(self);
  path = path ? path : in_list(self, options->package_path, "", in_workspace);
  path = path ? path : in_list(self, options->prefix_path, "/share", in_folder);
  const char *folder = self->locator->folder;
  // If the file was reached through a link, the folders around its target come first.
  const char *target = path ? NULL : mdl_file_identity(self->context, self->arena, folder);
  path = target ? in_enclosing_folders(self, target) : path;
  return path ? path : in_enclosing_folders(self, folder);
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

static search search_for(mdl_locator *locator, const char *address) {
  address += strspn(address, "/");
  const size_t length = strcspn(address, "/\\");
  return (search){.locator = locator,
                  .context = locator->context,
                  .arena = locator->arena,
                  .package = mdl_arena_text(locator->arena, address, length),
                  .inside = address + length + strspn(address + length, "/\\"),
                  .qualified = address};
}

static int hex_value(char digit) {
  static const char digits[] = "0123456789abcdef";
  const char *found = digit ? strchr(digits, mdl_to_lower(digit)) : NULL;
  return found ? (int)(found - digits) : -1;
}

// `a%20b` is `a b`. A `%` that starts no escape stands for itself.
static const char *unescape(const mdl_locator *locator, const char *address) {
  if (locator->like_mujoco || !strchr(address, '%')) {
    return address;
  }
  char *plain = mdl_arena_string(locator->arena, address);
  char *out = plain;
  for (const char *at = address; out && *at; at++) {
    const int high = *at == '%' ? hex_value(at[1]) : -1;
    const int low = high >= 0 ? hex_value(at[2]) : -1;
    const bool is_escape = low >= 0 && (high || low);
    *out++ = (char)(is_escape ? high << 4 | low : *at);
    *out = '\0';
    at += is_escape ? 2 : 0;
  }
  return plain;
}

// What follows `prefix`, in any letter case; NULL if the text starts otherwise.
static const char *after(const char *text, const char *prefix) {
  const char *end = text + strnlen(text, strlen(prefix));
  return mdl_span_spells((mdl_span){text, end}, prefix) ? end : NULL;
}

// The path that follows `package://`, or NULL for an address of another kind.
static const char *in_package_scheme(const char *filename) {
  const char *address = after(filename, "package://");
  return address ? address : after(filename, "model://");  // Gazebo's spelling
}

static const char *locate_in_package(mdl_locator *locator, const char *address) {
  const char *plain = unescape(locator, address);
  const search self = search_for(locator, plain ? plain : address);
  const search as_written = search_for(locator, address);
  if (!self.package || !as_written.package) {
    return NULL;
  }
  const char *path = plain != address ? find(&as_written) : NULL;
  return path && mdl_file_exists(locator->context, path) ? path : find(&self);
}

// `file:///a`, `file://localhost/a` and `file:/a` are all `/a`. People also write `file://a` for
// the relative path `a`, and leave a `%` in a name unescaped.
static const char *locate_file(const mdl_locator *locator, const char *address) {
  const char *on_host = locator->like_mujoco ? NULL : after(address, "//localhost/");
  const char *written = on_host ? on_host - 1 : after(address, "//");
  written = written ? written : address;
  const char *plain = unescape(locator, written);
  if (plain != written) {
    const char *path = mdl_path_join(locator->arena, locator->base, written);
    plain = path && mdl_file_exists(locator->context, path) ? written : plain;
  }
  return plain ? mdl_path_clean(locator->arena, plain) : NULL;
}

const char *mdl_locator_find(mdl_locator *locator, const char *filename) {
  const char *address = in_package_scheme(filename);
  if (address) {
    return locate_in_package(locator, address);
  }
  address = after(filename, "file:");
  return address ? locate_file(locator, address) : mdl_path_clean(locator->arena, filename);
}

const char *mdl_urdf_locate(mdl_robot *robot, const char *filename, mdl_loc loc) {
  mdl_locator *locator = &robot->locator;
  const char *base = mdl_spec_path(robot->spec, robot->scratch, MDL_FOLDER_MESHDIR, "");
  *locator = (mdl_locator){.context = robot->context,
                           .arena = robot->scratch,
                           .folder = robot->spec->folder,
                           .base = base,
                           .like_mujoco = robot->like_mujoco,
                           .workspaces = locator->workspaces};
  const char *address = in_package_scheme(filename);
  const char *path = base ? mdl_locator_find(locator, filename) : NULL;
  if (!path && address && !robot->context->heap->fault) {
    const char *plain = unescape(locator, address);
    const search self = search_for(locator, plain ? plain : address);
    if (self.package) {
      report_unfound(&self, robot->spec, loc);
    }
  }
  // Only under a caller's own file system can one be absolute and the other not.
  return path && address && mdl_path_is_absolute(path) == mdl_path_is_absolute(base)
             ? mdl_path_relative(robot->scratch, base, path)
             : path;
}
