// Keeping a draft's paths true when its file moves. Only folders change where they can, since the
// binary stores the paths below them.
#include <string.h>

#include "base/path.h"
#include "spec/value.h"
#include "tidy/passes.h"

static const char *const folder_attributes[] = {
    [MDL_FOLDER_MESHDIR] = "meshdir", [MDL_FOLDER_TEXTUREDIR] = "texturedir"};

// A bit for each folder under which a file is sought.
static unsigned folders_used(const mdl_draft *draft) {
  unsigned used = 0;
  for (const mdl_draft_node *node = draft->root; node; node = mdl_draft_next(node, draft->root)) {
    for (size_t i = 0; node->tag && node->tag->has_files && i < node->attrs.count; i++) {
      const mdl_draft_attr *attr = &node->attrs.items[i];
      if (attr->row && attr->row->type == MDL_TYPE_FILE && !mdl_path_is_absolute(attr->text)) {
        used |= 1U << attr->row->folder;
      }
    }
  }
  return used;
}

// `ways` has a path for each folder in `used`, which is empty for the file's own.
static void set_folders(mdl_draft *draft, unsigned used, const char *const *ways) {
  bool had_assetdir = false;
  for (mdl_draft_node *each = draft->root->first_child; each; each = each->next) {
    if (mdl_draft_is(each, MDL_TAG_COMPILER)) {
      had_assetdir |= mdl_draft_get(each, "assetdir") != NULL;
      mdl_draft_unset(each, "assetdir");
      mdl_draft_unset(each, folder_attributes[MDL_FOLDER_MESHDIR]);
      mdl_draft_unset(each, folder_attributes[MDL_FOLDER_TEXTUREDIR]);
    }
  }
  const bool both = used >> MDL_FOLDER_MESHDIR & used >> MDL_FOLDER_TEXTUREDIR & 1;
  const bool shared =
      (both || had_assetdir) && strcmp(ways[MDL_FOLDER_MESHDIR], ways[MDL_FOLDER_TEXTUREDIR]) == 0;
  for (mdl_folder folder = MDL_FOLDER_MESHDIR; folder <= MDL_FOLDER_TEXTUREDIR; folder++) {
    mdl_draft_node *compiler =
        used >> folder & 1 && *ways[folder] ? mdl_draft_section(draft, MDL_TAG_COMPILER) : NULL;
    if (compiler) {
      mdl_draft_set(draft, compiler, shared ? "assetdir" : folder_attributes[folder], ways[folder]);
    }
  }
}

// Without a final slash. NULL when memory is refused.
static const char *way_to(mdl_draft *draft, const mdl_spec *spec, const char *output,
                          mdl_folder folder, const char *file) {
  const char *target = mdl_spec_path(spec, &draft->arena, folder, file);
  char *way = target ? mdl_path_relative(&draft->arena, output, target) : NULL;
  if (way && *way && !*mdl_path_name(way)) {
    way[strlen(way) - 1] = '\0';
  }
  return way;
}

static void rebase_models(mdl_draft *draft, const mdl_spec *spec, const char *output) {
  for (mdl_draft_node *node = draft->root; node; node = mdl_draft_next(node, draft->root)) {
    const char *file = mdl_draft_is(node, MDL_TAG_MODEL) ? mdl_draft_get(node, "file") : NULL;
    if (file && !mdl_path_is_absolute(file)) {
      mdl_draft_set(draft, node, "file", way_to(draft, spec, output, MDL_FOLDER_NONE, file));
    }
  }
}

// The paths of attached assets start from the parent's folders too.
static unsigned folders_of_spec(const mdl_spec *spec) {
  unsigned used = 0;
  const mdl_element *top = &spec->root->base;
  for (const mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    for (size_t i = 0; element->tag->has_files && i < element->tag->attr_count; i++) {
      const mdl_attr *row = element->tag->attrs[i];
      const char *const *file = row->folder ? mdl_values_of(element, row).items : NULL;
      used |= file && *file && !mdl_path_is_absolute(*file) ? 1U << row->folder : 0;
    }
  }
  return used;
}

void mdl_rebase_paths(mdl_draft *draft, const mdl_spec *spec, const char *folder) {
  if (strcmp(folder, spec->folder) == 0) {
    return;
  }
  rebase_models(draft, spec, folder);
  const mdl_settings *settings = spec->root->compiler;
  const char *ways[] = {
      [MDL_FOLDER_MESHDIR] = settings->meshdir, [MDL_FOLDER_TEXTUREDIR] = settings->texturedir};
  const unsigned used = (folders_used(draft) | folders_of_spec(spec)) & ~(1U << MDL_FOLDER_NONE);
  for (mdl_folder each = MDL_FOLDER_MESHDIR; each <= MDL_FOLDER_TEXTUREDIR; each++) {
    const bool stays = ways[each] && mdl_path_is_absolute(ways[each]);
    ways[each] =
        stays ? mdl_arena_string(&draft->arena, ways[each]) : way_to(draft, spec, folder, each, "");
  }
  if (used && !draft->arena.heap->fault) {
    set_folders(draft, used, ways);
  }
}

void mdl_set_asset_folder(mdl_draft *draft, const char *folder) {
  const char *const ways[] = {[MDL_FOLDER_MESHDIR] = folder, [MDL_FOLDER_TEXTUREDIR] = folder};
  set_folders(draft, folders_used(draft), ways);
}
