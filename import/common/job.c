#include "common/job.h"

enum { CALLS_AT_EACH_END = 5 };

static void note_calls(const job *work, const call *calls) {
  size_t count = 0;
  for (const call *at = calls; at; at = at->outer) {
    count++;
  }
  size_t index = 0;
  for (const call *at = calls; at; at = at->outer, index++) {
    if (index < CALLS_AT_EACH_END || count - index <= CALLS_AT_EACH_END) {
      mdl_diags_add_note(work->diags, at->at, NULL,
                         at->macro
                             ? format(work->memory, "in the macro '%s', called here", at->macro)
                             : "included from here");
    } else if (index == CALLS_AT_EACH_END) {
      mdl_diags_add_note(
          work->diags, NULL, NULL,
          format(work->memory, "through %zu more calls", count - 2 * (size_t)CALLS_AT_EACH_END));
    }
  }
}

bool report(const job *work, const char *code, place at, const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  const char *message = format_list(work->memory, pattern, arguments);
  va_end(arguments);
  mdl_diags_add(work->diags, code, at.node, at.attribute, message);
  note_calls(work, at.calls);
  return false;
}

bool has_errors(const job *work) {
  for (size_t i = 0; i < mdl_diags_count(work->diags); i++) {
    if (mdl_diags_get(work->diags, i)->severity == MDL_ERROR) {
      return true;
    }
  }
  return false;
}

static void release_bytes(void *bytes) { mdl_bytes_free(bytes); }

const mdl_bytes *load_file(const job *work, arena *memory, place at, const char *role,
                           const char *path) {
  mdl_bytes *bytes =
      mdl_bytes_load_for(at.node, at.attribute, role, path, work->options, work->diags);
  if (!bytes) {
    note_calls(work, at.calls);
  }
  return arena_own(memory, bytes, release_bytes);
}

const mdl_bytes *try_file(const job *work, arena *memory, const char *path) {
  const job quiet = {.memory = work->memory, .options = work->options};
  return path_is_pipe(path) ? NULL : load_file(&quiet, memory, (place){0}, "file", path);
}

static const char *own_folder(const job *work) {
  return path_absolute(work->memory, path_folder(work->memory, work->path));
}

// NULL above the root.
static const char *parent_of(const job *work, const char *folder) {
  return *folder == '/' && folder[1] ? path_folder(work->memory, folder) : NULL;
}

const char *own_package(const job *work) {
  const char *folder = own_folder(work);
  while (folder && !path_exists(path_join(work->memory, folder, "package.xml"))) {
    folder = parent_of(work, folder);
  }
  return folder;
}

static void release_packages(void *packages) { mdl_packages_free(packages); }

static mdl_packages *new_search(const job *work, const mdl_options *options) {
  return arena_own(work->memory, mdl_packages_new(own_folder(work), options, work->diags),
                   release_packages);
}

static mdl_packages *new_search_of_neighbours(const job *work) {
  const char *own = own_package(work);
  const char *above = own ? parent_of(work, own) : NULL;
  const words manifests = above ? path_matches(work->memory, above, "*/package.xml") : (words){0};
  buffer list = {.memory = work->memory};
  for (size_t i = 0; i < manifests.count; i++) {
    put_format(&list, "%s:", path_folder(work->memory, manifests.items[i]));
  }
  mdl_options options = *work->options;
  options.package_path = buffer_text(&list);
  return new_search(work, &options);
}

// For a checkout that was renamed and has no package.xml.
static const char *in_any_enclosing_folder(const job *work, const char *address) {
  const char *scheme_end = strstr(address, "://");
  const char *inside = scheme_end ? strchr(scheme_end + strlen("://"), '/') : NULL;
  inside = inside ? inside + strspn(inside, "/") : "";
  for (const char *folder = own_folder(work); folder && *inside; folder = parent_of(work, folder)) {
    const char *path = path_join(work->memory, folder, inside);
    if (path_exists(path_join(work->memory, folder, "package.xml"))) {
      break;  // the library has seen that this is another package
    }
    if (path_exists(path)) {
      return path;
    }
  }
  return NULL;
}

const char *locate(job *work, const char *address) {
  work->packages = work->packages ? work->packages : new_search(work, work->options);
  const char *path = work->packages ? mdl_packages_locate(work->packages, address) : NULL;
  if (path) {
    return path;
  }
  work->neighbours = work->neighbours ? work->neighbours : new_search_of_neighbours(work);
  path = work->neighbours ? mdl_packages_locate(work->neighbours, address) : NULL;
  return path ? path : in_any_enclosing_folder(work, address);
}

void hint_package(const job *work, const char *name) {
  mdl_diags_add_hint(
      work->diags,
      format(work->memory, "give --package %s=DIR, or set ROS_PACKAGE_PATH or AMENT_PREFIX_PATH",
             name));
}
