// Finding the files that a URDF names.
#include "libmodel/packages.h"

#include "api/call.h"
#include "base/file.h"
#include "base/path.h"
#include "read/urdf/locator.h"

struct mdl_packages {
  mdl_options options;
  mdl_heap heap;
  mdl_arena arena;  // holds this struct too
  mdl_context context;
  mdl_locator locator;
};

mdl_packages *mdl_packages_new(const char *folder, const mdl_options *options, mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return NULL;
  }
  mdl_arena arena = {.heap = &call.heap};
  const char *start = mdl_file_identity(&call.context, &arena, *folder ? folder : ".");
  mdl_packages *self = start ? MDL_NEW(&arena, mdl_packages, 1) : NULL;
  if (self) {
    self->options = call.options;
    mdl_heap_copy(&self->heap, &call.heap);
    self->arena = arena;
    self->arena.heap = &self->heap;
    self->context = (mdl_context){.options = &self->options, .heap = &self->heap};
    self->locator = (mdl_locator){
        .context = &self->context, .arena = &self->arena, .folder = start, .base = start};
  } else {
    mdl_arena_free(&arena);
  }
  mdl_call_end(&call, self != NULL);
  return self;
}

const char *mdl_packages_locate(mdl_packages *packages, const char *address) {
  const char *path = mdl_locator_find(&packages->locator, address);
  return path ? mdl_path_join(&packages->arena, packages->locator.base, path) : NULL;
}

void mdl_packages_free(mdl_packages *packages) {
  if (packages) {
    mdl_free_own_arena(packages->arena, &packages->heap);
  }
}
