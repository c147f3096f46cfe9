// Expanding <attach>.
#include <string.h>

#include "base/path.h"
#include "base/rules.h"
#include "base/spelling.h"
#include "compile/probe.h"
#include "lower/compose/macros.h"
#include "lower/compose/referrers.h"
#include "lower/keyframes.h"
#include "lower/skins.h"
#include "spec/value.h"

static void report_unknown_model(const mdl_assembly *self, const mdl_attach *attach) {
  mdl_report_at(self->context, &attach->base, &attach->model, MDL_E_UNKNOWN_NAME,
                "no model asset named '%s'", attach->model);
  const char *nearest = mdl_suggest_name(self->context->diags, &self->models, attach->model);
  if (nearest) {
    mdl_hint(self->context->diags, "did you mean '%s'?", nearest);
  } else {
    mdl_hint(self->context->diags, "add <model name=\"%s\" file=\"...\"/> to <asset>",
             attach->model);
  }
}

static void report_unknown_subtree(const mdl_assembly *self, const mdl_attach *attach,
                                   const mdl_assembly *child, mdl_object kind) {
  const char *const *name = attach->body ? &attach->body : &attach->frame;
  if (attach->model) {
    mdl_report_at(self->context, &attach->base, name, MDL_E_UNKNOWN_NAME,
                  "model '%s' has no %s named '%s'", attach->model, mdl_kind_name(kind), *name);
  } else {
    mdl_report_at(self->context, &attach->base, name, MDL_E_UNKNOWN_NAME,
                  "no %s named '%s' comes before this <attach>", mdl_kind_name(kind), *name);
  }
  const char *nearest = mdl_suggest_name(self->context->diags, &child->symbols[kind], *name);
  if (nearest && mdl_assembly_find(child, kind, nearest)) {
    mdl_hint(self->context->diags, "did you mean '%s'?", nearest);
  }
}

bool mdl_find_attachment(const mdl_assembly *self, const mdl_attach *attach, bool report,
                         mdl_attachment *what) {
  const mdl_element *asset = attach->model ? mdl_names_find(&self->models, attach->model) : NULL;
  const char *name = attach->body ? attach->body : attach->frame;
  const mdl_object kind = attach->body ? MDL_OBJ_BODY : MDL_OBJ_FRAME;
  if (!asset && (attach->model || !name)) {
    if (report && attach->model) {
      report_unknown_model(self, attach);
    } else if (report) {
      mdl_report_at(self->context, &attach->base, NULL, MDL_E_MISSING,
                    "<attach> needs a 'model', or a 'body' or 'frame' of this model");
    }
    return false;
  }
  *what = (mdl_attachment){.child = self->history->files.items[asset ? asset->index : self->file],
                           .prefix = attach->prefix ? attach->prefix : "",
                           .macro = &attach->base,
                           .asset = asset};
  const mdl_symbol *found = name ? mdl_assembly_find(what->child, kind, name) : NULL;
  if (name && !found && report) {
    report_unknown_subtree(self, attach, what->child, kind);
  }
  what->subtree = found ? found->element : NULL;
  return found || !name;
}

// The way from one of the parent's asset folders to the child's; NULL when memory is refused.
static const char *way_to_child(const mdl_copier *self, mdl_folder folder) {
  mdl_arena *arena = &self->into->history->arena;
  const mdl_settings *settings = self->from->spec->root->compiler;
  const char *setting = folder == MDL_FOLDER_MESHDIR ? settings->meshdir : settings->texturedir;
  const char *start = mdl_spec_path(self->into->spec, arena, folder, "");
  const char *end = mdl_spec_path(self->from->spec, arena, folder, "");
  if (!start || !end) {
    return NULL;
  }
  return setting && mdl_path_is_absolute(setting) && strcmp(start, end) != 0
             ? end
             : mdl_path_relative(arena, start, end);
}

// `ways` has a place for each folder, which is filled on first use.
static bool rebase_files(const mdl_copier *self, mdl_element *copy, const char **ways) {
  const mdl_tag *tag = copy->tag;
  for (size_t i = 0; tag->has_files && i < tag->attr_count; i++) {
    const mdl_folder folder = tag->attrs[i]->folder;
    const char **file = mdl_field(copy, tag->attrs[i]);
    if (folder == MDL_FOLDER_NONE || !*file) {
      continue;
    }
    ways[folder] = ways[folder] ? ways[folder] : way_to_child(self, folder);
    *file = ways[folder] ? mdl_path_join(self->into->spec->arena, ways[folder], *file) : NULL;
    if (!*file) {
      return false;
    }
  }
  return true;
}

// The bones in a file cannot take a prefix, so the copy is made from a skin that spells them out.
static const mdl_element *with_own_bones(const mdl_copier *self, const mdl_element *original) {
  mdl_history *history = self->into->history;
  const mdl_skin *skin = (const mdl_skin *)original;
  mdl_skin_data data;
  if (!skin->file || !*self->prefix || !mdl_holds(history->context, MDL_RULE_ATTACH_PREFIXES_ALL) ||
      !mdl_probe_skin(history->context, self->from->spec, skin, &history->arena, &data)) {
    return original;
  }
  mdl_element *spelled = mdl_element_clone(self->into->spec->arena, original);
  return spelled && mdl_spell_out_skin(self->into->spec, (mdl_skin *)spelled, &data) ? spelled
                                                                                     : NULL;
}

static bool copy_skin(mdl_copier *self, const mdl_element *original, const char **ways) {
  const mdl_element *skin = with_own_bones(self, original);
  if (!skin) {
    return false;
  }
  // MuJoCo does not see the bones of a file here, so a missing one is an error later.
  MDL_EACH_CHILD (const mdl_bone, bone, original, MDL_TAG_BONE) {
    if (bone->body && !mdl_find_copied(self, MDL_OBJ_BODY, bone->body)) {
      mdl_report(self->into->context->diags, MDL_W_DROPPED, mdl_copied_loc(self, skin->loc),
                 "%s is left out of the copy, which has no '%s'", mdl_describe(skin).text,
                 bone->body);
      return true;
    }
  }
  mdl_element *copy = mdl_copy_plain(self, skin, self->into->spec->root->deformable);
  return copy && rebase_files(self, copy, ways);
}

// Flexes and tuples, which share these sections, are referrers.
static bool copy_section(mdl_copier *self, const mdl_element *from, mdl_element *into) {
  const char *ways[MDL_FOLDER_TEXTUREDIR + 1] = {0};
  for (const mdl_element *each = from->first_child; each; each = each->next) {
    if (mdl_is(each, MDL_TAG_SKIN)) {
      if (!copy_skin(self, each, ways)) {
        return false;
      }
    } else if (!mdl_is(each, MDL_TAG_FLEX) && !mdl_is(each, MDL_TAG_TUPLE)) {
      mdl_element *copy = mdl_copy_plain(self, each, into);
      if (!copy || !rebase_files(self, copy, ways)) {
        return false;
      }
    }
  }
  return true;
}

static bool declare_plugins(mdl_copier *self) {
  mdl_spec *spec = self->into->spec;
  MDL_EACH_CHILD (const mdl_plugin_declaration, each, self->from->spec->root->extension,
                  MDL_TAG_PLUGIN_DECLARATION) {
    if (each->plugin && !mdl_names_find(&self->into->plugins, each->plugin)) {
      mdl_element *copy = mdl_element_clone(spec->arena, &each->base);
      if (!copy || !mdl_adapt_copy(self, copy, false) || !mdl_assembly_enter(self->into, copy)) {
        return false;
      }
      mdl_element_append(spec->root->extension, copy);
    }
  }
  return true;
}

static bool copy_tree(mdl_copier *self, const mdl_attachment *what, mdl_element *target) {
  mdl_element *top = what->subtree ? what->subtree : &what->child->spec->root->world->base;
  return mdl_assembly_has_room(self->into, what->macro, (double)mdl_tree_size(top)) &&
         mdl_keys_load(self) &&
         mdl_copy_subtree(self, top, !what->subtree || mdl_is(top, MDL_TAG_FRAME), target);
}

static bool attach_other(mdl_copier *self, const mdl_attachment *what, mdl_element *target) {
  const mdl_root *from = self->from->spec->root;
  const mdl_root *into = self->into->spec->root;
  mdl_merge_globals(self);
  mdl_keys_choose_asset(self->from, what->asset);
  return mdl_copy_classes(self) && copy_tree(self, what, target) &&
         copy_section(self, from->asset, into->asset) &&
         copy_section(self, from->deformable, into->deformable) &&
         copy_section(self, from->custom, into->custom) && mdl_keys_inherit(self) &&
         mdl_copy_foreign_referrers(self, !what->subtree) && declare_plugins(self);
}

static bool attach_own(mdl_copier *self, const mdl_attachment *what, mdl_element *target) {
  mdl_referrer_list referrers = {0};
  return mdl_find_referrers(self->into, what->subtree, &referrers) &&
         copy_tree(self, what, target) && mdl_copy_referrers(self, &referrers);
}

static bool is_taken(mdl_copier *self, const mdl_element *subtree) {
  const mdl_symbol *taken =
      subtree && subtree->name ? mdl_find_copied(self, subtree->tag->kind, subtree->name) : NULL;
  if (taken) {
    mdl_diags *diags = self->into->context->diags;
    mdl_report(diags, MDL_E_DUPLICATE_NAME, self->macro->loc, "there is already a %s named '%s'",
               mdl_kind_name(subtree->tag->kind), taken->name);
    mdl_note_at(diags, taken->element->loc, "the first is here");
    mdl_hint(diags, "give each attachment its own 'prefix'");
  }
  return taken != NULL;
}

// Whether the <attach> stands in a <replicate> within the very body that it copies, so that the
// copy would hold a replicate that is only half read.
static bool encloses_replicate(const mdl_assembly *self, const mdl_attachment *what,
                               const mdl_element *target) {
  bool replicated = false;
  for (; what->child == self && target && target != what->subtree; target = target->parent) {
    replicated = replicated || mdl_is(target, MDL_TAG_REPLICATE);
  }
  if (!replicated || !target) {
    return false;
  }
  mdl_report(self->context->diags, MDL_E_CYCLE, what->macro->loc,
             "%s cannot be attached inside a <replicate> that it holds", mdl_describe(target).text);
  return true;
}

bool mdl_attach_copy(mdl_assembly *self, const mdl_attachment *what, mdl_element *target) {
  mdl_copier copier;
  mdl_copier_start(&copier, self, what->child, what->macro);
  copier.prefix = what->prefix;
  bool ok = true;
  if (is_taken(&copier, what->subtree) || encloses_replicate(self, what, target)) {
    self->failed = true;
  } else {
    ok = (mdl_is_foreign(&copier) ? attach_other : attach_own)(&copier, what, target) &&
         mdl_copy_instances(&copier) && mdl_assembly_has_room(self, what->macro, 0);
    mdl_keys_note_copy(self);
  }
  mdl_copier_finish(&copier);
  return ok;
}
