// Finding what is obsolete in a model, migrating it, and putting the new texts together.
#include "upgrade/upgrade.h"

#include <string.h>

#include "asset/cache.h"
#include "base/file.h"
#include "base/filetype.h"
#include "base/output.h"
#include "base/scratch_diags.h"
#include "base/sort.h"
#include "read/obsolete.h"
#include "upgrade/drafts.h"
#include "upgrade/marks.h"
#include "upgrade/upgrader.h"
#include "xml/encoding.h"

// NULL if the release that is upgraded to still has it.
static const mdl_obsolete *if_gone(const mdl_upgrader *self, const mdl_obsolete *entry) {
  return entry && !mdl_releases_have(entry->releases, mdl_release_of(self->reader.context)) ? entry
                                                                                            : NULL;
}

static bool find_in_attributes(mdl_upgrader *self, mdl_known_node at) {
  mdl_arena *arena = self->splices.arena;
  for (uint32_t i = 0; at.tag->obsolete_count && i < at.node->attr_count; i++) {
    const mdl_xml_attr *attr = &at.node->attrs[i];
    const mdl_obsolete *entry =
        if_gone(self, mdl_obsolete_attribute(at.tag, attr->name, attr->value));
    if (entry &&
        !MDL_PUSH(arena, &self->obsolete_uses, (mdl_obsolete_use){entry, at.node, attr->value})) {
      return false;
    }
  }
  const char *main_name = self->reader.spec->root->main_class->base.name;
  const mdl_obsolete *entry = at.tag->id == MDL_TAG_DEFAULT && at.node->parent == self->root
                                  ? mdl_renamed_main_class(at.node, main_name)
                                  : NULL;
  return !entry ||
         MDL_PUSH(arena, &self->obsolete_uses,
                  (mdl_obsolete_use){entry, at.node, mdl_xml_value(at.node, entry->name)});
}

static bool add_children(mdl_upgrader *self, mdl_known_node at) {
  mdl_arena *arena = self->splices.arena;
  for (mdl_xml_node *child = at.node->first_child; child; child = child->next) {
    const mdl_obsolete *entry =
        if_gone(self, mdl_obsolete_find(at.tag, MDL_OBSOLETE_ELEMENT, child->name));
    const bool renamed = entry && entry->migration == MDL_MIGRATE_RENAME;
    const mdl_child_rule *rule = mdl_tag_child(at.tag, renamed ? entry->detail : child->name);
    if ((entry && !MDL_PUSH(arena, &self->obsolete_uses, (mdl_obsolete_use){entry, child, NULL})) ||
        (rule && !MDL_PUSH(arena, &self->nodes, (mdl_known_node){child, rule->tag}))) {
      return false;
    }
  }
  return true;
}

static bool find_obsolete_uses(mdl_upgrader *self) {
  bool ok = MDL_PUSH(self->splices.arena, &self->nodes,
                     (mdl_known_node){self->root, &mdl_tags[MDL_TAG_MUJOCO]});
  for (size_t i = 0; ok && i < self->nodes.count; i++) {
    ok = find_in_attributes(self, self->nodes.items[i]) && add_children(self, self->nodes.items[i]);
  }
  return ok;
}

// The move has found that the physics can do without such attributes, or else it fails.
static void drop_foreign(mdl_upgrader *self, mdl_known_node at) {
  const mdl_context *context = self->reader.context;
  const mdl_release to = mdl_release_of(context);
  if (!mdl_releases_have(at.tag->releases, to)) {
    mdl_report(context->diags, MDL_E_RELEASE, at.node->loc, "MuJoCo %s does not have <%s>",
               mdl_show_release(to).text, at.node->name);
    if (at.tag->macro) {
      mdl_hint(context->diags, "'modelc save --from' writes out what it stands for");
    }
    return;
  }
  for (uint32_t i = 0; i < at.node->attr_count; i++) {
    const mdl_xml_attr *given = &at.node->attrs[i];
    const int row = mdl_tag_row_in(at.tag, given->name, to);
    const mdl_attr *attr = row < 0 ? NULL : at.tag->attrs[row];
    if (attr && !mdl_attr_exists(attr, to) && !(attr->flags & MDL_ATTR_RESPELT) &&
        !mdl_obsolete_attribute(at.tag, given->name, given->value)) {
      mdl_splice_unset(&self->splices, at.node->loc, given->name);
      mdl_report(context->diags, MDL_W_UPGRADED, mdl_loc_attribute(at.node->loc, given->name),
                 "MuJoCo %s does not have '%s' of <%s>: it is deleted", mdl_show_release(to).text,
                 given->name, at.node->name);
    }
  }
}

static bool drop_all_foreign(mdl_upgrader *self) {
  const size_t first_splice = self->splices.list.count;
  for (size_t i = 0; i < self->nodes.count; i++) {
    drop_foreign(self, self->nodes.items[i]);
  }
  const char *obstacle = mdl_beyond_reach(self, first_splice);
  return !obstacle || mdl_report(self->reader.context->diags, MDL_E_RELEASE, self->root->loc,
                                 "the model is not upgraded, because %s", obstacle);
}

// Half a migration would change the model's meaning, so one that reaches further is not begun.
const char *mdl_beyond_reach(const mdl_upgrader *upgrader, size_t first_splice) {
  for (size_t i = first_splice; !upgrader->in_place && i < upgrader->splices.list.count; i++) {
    const mdl_source *source = upgrader->splices.list.items[i].span.source;
    if (source != upgrader->root->loc.source) {
      return mdl_arena_join(
          upgrader->splices.arena, "that changes the included file '", source->path,
          "'; 'modelc upgrade --write' upgrades a model and its includes in place");
    }
  }
  return NULL;
}

static bool is_model_wide(mdl_migration migration) {
  return migration == MDL_MIGRATE_COLLISION || migration == MDL_MIGRATE_LOCALIZE ||
         migration == MDL_MIGRATE_MAIN_CLASS || migration == MDL_MIGRATE_MESH_INERTIA;
}

// `obstacles` keeps, for each migration of the whole model, why it has failed.
static void migrate(mdl_upgrader *self, const mdl_obsolete_use *use, const char **obstacles) {
  const mdl_obsolete *entry = use->entry;
  const size_t first_splice = self->splices.list.count;
  mdl_outcome outcome = {.obstacle = obstacles[entry->migration]};
  outcome = outcome.obstacle ? outcome : mdl_migrate(self, use);
  if (outcome.deed) {
    outcome.obstacle = mdl_beyond_reach(self, first_splice);
  }
  if (self->reader.context->heap->fault) {
    return;
  }
  mdl_diags *diags = self->reader.context->diags;
  if (outcome.obstacle || !outcome.deed) {
    self->splices.list.count = first_splice;
    obstacles[entry->migration] = is_model_wide(entry->migration) ? outcome.obstacle : NULL;
    mdl_report_obsolete(diags, entry, use->node, outcome.obstacle);
    return;
  }
  self->done |= UINT32_C(1) << entry->migration;
  mdl_report(diags, MDL_W_UPGRADED, mdl_obsolete_loc(entry, use->node), "%s went in MuJoCo %s: %s",
             mdl_obsolete_label(entry, use->node).text, entry->version, outcome.deed);
}

static int compare_splices(const void *first, const void *second, void *user) {
  const mdl_loc *a = &((const mdl_splice *)first)->span;
  const mdl_loc *b = &((const mdl_splice *)second)->span;
  if (a->source != b->source) {
    // The model's own file is replaced last, so that a run which is killed can be repeated.
    if (a->source == user || b->source == user) {
      return a->source == user ? 1 : -1;
    }
    return strcmp(mdl_input_of(*a)->identity, mdl_input_of(*b)->identity);
  }
  return (a->offset > b->offset) - (a->offset < b->offset);
}

// What is obsolete has no bearing on what is read from the spec, and would only cause errors.
static void remove_obsolete_uses(const mdl_upgrader *upgrader) {
  for (size_t i = 0; i < upgrader->obsolete_uses.count; i++) {
    const mdl_obsolete_use *use = &upgrader->obsolete_uses.items[i];
    mdl_xml_node *node = use->node;
    const mdl_xml_attr *attr = use->value ? mdl_xml_find_attr(node, use->entry->name) : NULL;
    if (attr) {
      node->attrs[attr - node->attrs] = node->attrs[--node->attr_count];
    }
  }
}

// Its diagnostics are not shown: loading the result reports them.
static bool read_spec(mdl_upgrader *self) {
  const mdl_context *shown = self->reader.context;
  mdl_context quiet = *shown;
  quiet.diags = mdl_scratch_diags(shown->heap);
  self->reader.context = &quiet;
  remove_obsolete_uses(self);
  const bool ok = quiet.diags &&
                  mdl_read_tree(&self->reader, self->root, &self->reader.spec->root->base) &&
                  mdl_locate_included_assets(&self->reader);
  self->reader.context = shown;
  mdl_diags_free(quiet.diags);
  return ok;
}

// Coordinates come last, because their conversion reads the model as the others leave it.
static bool migrate_all(mdl_upgrader *self) {
  const mdl_obsolete_use *uses = self->obsolete_uses.items;
  const char *obstacles[MDL_MIGRATION_COUNT] = {0};
  bool is_global = false;
  for (size_t i = 0; i < self->obsolete_uses.count; i++) {
    is_global |= uses[i].entry->migration == MDL_MIGRATE_LOCALIZE;
  }
  if (!is_global && !mdl_check_lost_setting(self)) {
    return false;
  }
  for (size_t i = 0; i < self->obsolete_uses.count; i++) {
    if (uses[i].entry->migration != MDL_MIGRATE_LOCALIZE) {
      migrate(self, &uses[i], obstacles);
    }
  }
  self->has_spec = read_spec(self);
  if (self->has_spec) {
    mdl_migrate_shells(self);
  }
  for (size_t i = 0; i < self->obsolete_uses.count; i++) {
    if (uses[i].entry->migration == MDL_MIGRATE_LOCALIZE) {
      migrate(self, &uses[i], obstacles);
    }
  }
  return !self->reader.context->heap->fault;
}

static bool plan(mdl_upgrader *self, const char *path, const void *text, size_t size) {
  const mdl_context *context = self->reader.context;
  mdl_input_file *input = mdl_model_input(context, self->reader.arena, path);
  self->root = input ? mdl_open_model(&self->reader, input, text, size) : NULL;
  if (!self->root) {
    return false;
  }
  if (mdl_filetype_of_root(self->root->name) != MDL_FILETYPE_MJCF) {
    mdl_report(context->diags, MDL_E_NOT_A_MODEL, self->root->loc,
               "only a whole MJCF model can be upgraded, and this file's root is <%s>",
               self->root->name);
    mdl_hint(context->diags, "for an included file, give the model that includes it, and --write");
    return false;
  }
  self->reader.spec->assets = mdl_asset_cache_new(context->heap);
  return mdl_splice_includes(&self->reader, self->root) && find_obsolete_uses(self) &&
         (!self->moves || drop_all_foreign(self)) && migrate_all(self) &&
         mdl_sort(context->heap, self->splices.list.items, self->splices.list.count,
                  sizeof(mdl_splice), compare_splices, (void *)self->root->loc.source);
}

static void finish(mdl_upgrader *self) {
  if (self->reader.spec) {
    mdl_asset_cache_free(self->reader.spec->assets);
  }
  mdl_arena_free(&self->reader.trees);
  mdl_arena_free(self->reader.arena);
}

static mdl_upgrader begin(const mdl_context *context, mdl_arena *arena) {
  return (mdl_upgrader){
      .reader = {.context = context, .arena = arena, .trees = {.heap = context->heap}},
      .splices = {.arena = arena}};
}

bool mdl_upgrade_text(const mdl_context *context, const char *path, const void *text, size_t size,
                      mdl_buffer *out) {
  mdl_arena arena = {.heap = context->heap};
  mdl_upgrader self = begin(context, &arena);
  const bool ok =
      plan(&self, path, text, size) && mdl_xml_may_rewrite(context, self.root->loc.source);
  if (ok) {
    mdl_splices_apply(self.root->loc.source, self.splices.list.items, self.splices.list.count, out);
  }
  finish(&self);
  return ok && !out->failed;
}

typedef MDL_VECTOR(mdl_output) new_files;

// The path that diagnostics show, unless a link makes that lead to another file.
static const char *path_to_write(const mdl_upgrader *self, const mdl_source *source) {
  const char *identity = mdl_input_of((mdl_loc){.source = source})->identity;
  const char *reached = mdl_file_identity(self->reader.context, self->splices.arena, source->path);
  return reached && strcmp(reached, identity) == 0 ? source->path : identity;
}

static bool make_texts(const mdl_upgrader *self, new_files *files) {
  const mdl_splice *splices = self->splices.list.items;
  bool ok = true;
  for (size_t first = 0, end = 0; ok && first < self->splices.list.count; first = end) {
    const mdl_source *source = splices[first].span.source;
    if (first && strcmp(mdl_input_of(splices[first].span)->identity,
                        mdl_input_of(splices[first - 1].span)->identity) == 0) {
      return mdl_report(self->reader.context->diags, MDL_E_CONFLICT, source->origin,
                        "nothing is written: '%s' must change, but is included twice",
                        source->path);
    }
    while (end < self->splices.list.count && splices[end].span.source == source) {
      end++;
    }
    mdl_buffer text = {.heap = self->reader.context->heap};
    mdl_splices_apply(source, splices + first, end - first, &text);
    const void *kept =
        text.failed ? NULL : mdl_arena_copy(self->splices.arena, text.data, text.size, 1);
    ok = kept && mdl_xml_may_rewrite(self->reader.context, source) &&
         MDL_PUSH(self->splices.arena, files,
                  (mdl_output){path_to_write(self, source), {kept, text.size}});
    mdl_buffer_free(&text);
  }
  return ok;
}

static bool replace_files(const mdl_context *given, const mdl_output *files, size_t count) {
  // Replacing the files that were read is the purpose here.
  mdl_options options = *given->options;
  options.inputs = NULL;
  mdl_context context = *given;
  context.options = &options;
  if (!mdl_output_write_all(&context, files, count)) {
    if (!context.heap->fault) {
      mdl_hint(context.diags, "no file has been changed");
    }
    return false;
  }
  return true;
}

static void name_files(const mdl_upgrader *self, const new_files *files, mdl_diags *diags) {
  for (size_t i = 0; i < files->count; i++) {
    mdl_report(diags, MDL_W_UPGRADED, (mdl_loc){0}, "'%s' is rewritten", files->items[i].path);
    if (files->items[i].path != self->root->loc.source->path) {
      mdl_hint(diags, "upgrade any other model that includes it, too");
    }
  }
}

// The files are named first: a list stops at 200 warnings, and each change is one.
bool mdl_upgrade_files(const mdl_context *context, const char *path) {
  mdl_context deferred = *context;
  deferred.diags = mdl_scratch_diags(context->heap);
  mdl_arena arena = {.heap = context->heap};
  mdl_upgrader self = begin(&deferred, &arena);
  self.in_place = true;
  new_files files = {0};
  const bool ok = deferred.diags && plan(&self, path, NULL, 0) && make_texts(&self, &files) &&
                  replace_files(&deferred, files.items, files.count);
  if (ok) {
    name_files(&self, &files, context->diags);
  }
  mdl_diags_take(context->diags, deferred.diags);
  mdl_diags_free(deferred.diags);
  finish(&self);
  return ok;
}

bool mdl_upgrade_dialect(const mdl_context *context, const char *path, const void *text,
                         size_t size, bool in_place, mdl_drafts *drafts) {
  mdl_arena arena = {.heap = context->heap};
  mdl_upgrader self = begin(context, &arena);
  self.in_place = in_place;
  self.moves = true;
  new_files files = {0};
  bool ok = plan(&self, path, text, size) && make_texts(&self, &files);
  if (ok && !in_place) {
    const mdl_source *own = self.root->loc.source;
    mdl_buffer same = {.heap = context->heap};
    mdl_splices_apply(own, NULL, 0, &same);
    ok = mdl_xml_may_rewrite(context, own) && !same.failed &&
         mdl_drafts_put(drafts, path, same.data, same.size);
    mdl_buffer_free(&same);
  }
  for (size_t i = 0; ok && i < files.count; i++) {
    const mdl_output *file = &files.items[i];
    ok = mdl_drafts_put(drafts, file->path, file->contents.data, file->contents.size);
  }
  finish(&self);
  return ok;
}

bool mdl_upgrade_replace(const mdl_context *context, const mdl_output *files, size_t count) {
  const bool ok = replace_files(context, files, count);
  for (size_t i = 0; ok && i < count; i++) {
    mdl_report(context->diags, MDL_W_UPGRADED, (mdl_loc){0}, "'%s' is rewritten", files[i].path);
  }
  return ok;
}
