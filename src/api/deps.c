// Listing the files that a model needs, from its XML alone.
#include "libmodel/deps.h"

#include <string.h>

#include "api/pipeline.h"
#include "api/spec_home.h"
#include "base/file.h"
#include "base/filetype.h"
#include "base/path.h"
#include "libmodel/spec.h"
#include "lower/passes.h"
#include "model/model.h"
#include "spec/files.h"
#include "spec/value.h"

typedef MDL_VECTOR(mdl_dep) dep_list;

// Lives in its own arena.
struct mdl_deps {
  mdl_heap heap;
  mdl_arena arena;
  dep_list files;
};

typedef struct finder {
  const mdl_context *context;
  mdl_arena *arena;  // the result's
  mdl_arena scratch;
  const char *given_folder;  // the model's, as the caller spelt it
  const char *true_folder;
  mdl_names seen;  // by identity
  MDL_VECTOR(mdl_spec *) models;
  dep_list files;
} finder;

// Spell an absolute path from the caller's folder, unless that is a detour or, because of a link,
// leads elsewhere.
static const char *spell(finder *self, const char *path, const char *identity) {
  if (self->context->options->files || path[0] != '/') {
    return path;
  }
  const char *way = mdl_path_relative(&self->scratch, self->true_folder, path);
  const char *spelt = way ? mdl_path_join(&self->scratch, self->given_folder, way) : NULL;
  const char *reached = spelt ? mdl_file_identity(self->context, &self->scratch, spelt) : NULL;
  if (!reached) {
    return NULL;
  }
  return strcmp(reached, identity) == 0 && strlen(way) <= strlen(path) ? spelt : path;
}

// The entry that was added. NULL if the file is listed already, or memory is refused.
static const mdl_dep *add(finder *self, const char *path, const char *kind) {
  const bool exists = mdl_file_exists(self->context, path);
  // Merging two spellings would tell where the links outside a root lead.
  const char *identity = exists || !self->context->options->root
                             ? mdl_file_identity(self->context, &self->scratch, path)
                             : mdl_arena_string(&self->scratch, path);
  if (!identity || mdl_names_find(&self->seen, identity) ||
      !mdl_names_add(&self->seen, &self->scratch, identity, self)) {
    return NULL;
  }
  const char *spelt = self->files.count ? spell(self, path, identity) : path;
  const mdl_dep dep = {spelt ? mdl_arena_string(self->arena, spelt) : NULL, kind, exists};
  return dep.path && MDL_PUSH(self->arena, &self->files, dep)
             ? &self->files.items[self->files.count - 1]
             : NULL;
}

static bool add_use(finder *self, const mdl_file_use *use) {
  const mdl_dep *added = add(self, use->path, use->element->tag->name);
  if (added && !added->exists) {
    mdl_report_at(self->context, use->element, mdl_field(use->element, use->attr), MDL_W_ABSENT,
                  "'%s' does not exist", added->path);
  }
  const mdl_model_asset *asset = (const mdl_model_asset *)use->element;
  if (added && mdl_is(use->element, MDL_TAG_MODEL) && !asset->spec->archived) {
    return MDL_PUSH(&self->scratch, &self->models, (mdl_spec *)asset->spec);
  }
  return !self->context->heap->fault;
}

static bool add_files_of(finder *self, mdl_spec *spec) {
  for (size_t i = 0; i < spec->includes.count; i++) {
    add(self, spec->includes.items[i], "include");
  }
  mdl_file_uses uses = {0};
  bool ok =
      mdl_lower_assets(self->context, spec) && mdl_spec_file_uses(spec, &self->scratch, &uses);
  for (size_t i = 0; ok && i < uses.count; i++) {
    ok = add_use(self, &uses.items[i]);
  }
  return ok;
}

static bool add_needs(finder *self, const void *data, size_t size, const char *path) {
  const mdl_filetype type = mdl_filetype_of(data, size);
  if (type == MDL_FILETYPE_MJB || type == MDL_FILETYPE_MJZ) {
    return true;
  }
  mdl_job job = {.path = path, .data = data, .size = size, .goal = MDL_GOAL_READ};
  if (!mdl_run_job(self->context, &job)) {
    return false;
  }
  self->given_folder = mdl_path_folder(&self->scratch, path);
  self->true_folder = job.spec->folder;
  bool ok = self->given_folder && MDL_PUSH(&self->scratch, &self->models, job.spec);
  for (size_t i = 0; ok && i < self->models.count; i++) {
    ok = add_files_of(self, self->models.items[i]);
  }
  ok = mdl_diags_check_heap(self->context->diags, job.spec->arena->heap) && ok;
  mdl_spec_free(job.spec);
  return ok;
}

static mdl_deps *find(const mdl_context *context, const void *data, size_t size, const char *path) {
  mdl_arena arena = {.heap = context->heap};
  finder self = {.context = context, .arena = &arena, .scratch = arena};
  mdl_deps *deps = MDL_NEW(&arena, mdl_deps, 1);
  const bool ok = deps && add(&self, path, "model") && add_needs(&self, data, size, path);
  mdl_arena_free(&self.scratch);
  if (!ok || context->heap->fault) {
    mdl_arena_free(&arena);
    return NULL;
  }
  mdl_heap_copy(&deps->heap, context->heap);
  deps->arena = arena;
  deps->files = self.files;
  return deps;
}

mdl_deps *mdl_deps_find_memory(const void *data, size_t size, const char *path,
                               const mdl_options *options, mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return NULL;
  }
  mdl_deps *deps = find(&call.context, data ? data : "", size, path ? path : "");
  mdl_call_end(&call, deps != NULL);
  return deps;
}

mdl_deps *mdl_deps_find(const char *path, const mdl_options *options, mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return NULL;
  }
  mdl_file file;
  mdl_deps *deps = NULL;
  if (mdl_file_open(&call.context, path, (mdl_loc){0}, "model", &file)) {
    deps = mdl_deps_find_memory(file.data, file.size, path, options, call.context.diags);
    mdl_file_close(&call.context, &file);
  }
  mdl_call_end(&call, deps != NULL);
  return deps;
}

size_t mdl_deps_count(const mdl_deps *deps) { return deps->files.count; }

const mdl_dep *mdl_deps_get(const mdl_deps *deps, size_t index) {
  return index < deps->files.count ? &deps->files.items[index] : NULL;
}

void mdl_deps_free(mdl_deps *deps) {
  if (deps) {
    mdl_free_own_arena(deps->arena, &deps->heap);
  }
}
