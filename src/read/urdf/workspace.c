// The ROS packages that lie below a folder, at any depth.
#include <string.h>

#include "base/file.h"
#include "base/listing.h"
#include "base/path.h"
#include "base/scratch_diags.h"
#include "read/urdf/locator.h"
#include "xml/span.h"
#include "xml/tree.h"

// A breadth-first walk, so that of two packages with one name the shallower wins.
typedef struct crawl {
  const mdl_context *context;
  mdl_arena *arena;
  MDL_VECTOR(const char *) queue;
  mdl_names seen;  // by identity, since links can form a loop
} crawl;

typedef struct workspace {
  mdl_names packages;  // from the name in a manifest to its folder
  mdl_names folders;   // from the name of any folder to the folder
} workspace;

static const char *name_in_manifest(mdl_arena *arena, const mdl_xml_node *root) {
  const mdl_xml_node *node = strcmp(root->name, "name") == 0 ? root : mdl_xml_child(root, "name");
  if (!node || !node->text) {
    return NULL;
  }
  const mdl_span name = mdl_span_trim(mdl_span_of(node->text));
  return mdl_arena_text(arena, name.begin, mdl_span_length(name));
}

const char *mdl_urdf_package_name(const mdl_context *context, mdl_arena *arena,
                                  const char *folder) {
  mdl_source source = {.path = mdl_arena_join(arena, folder, "/", "package.xml")};
  if (!source.path || !mdl_file_exists(context, source.path)) {
    return NULL;
  }
  mdl_context quiet = *context;
  quiet.diags = mdl_scratch_diags(context->heap);
  mdl_arena tree = {.heap = context->heap};
  mdl_file file = {0};
  mdl_xml_document document;
  const bool read =
      quiet.diags &&
      mdl_file_open(&quiet, source.path, (mdl_loc){&source, 0, 0}, "manifest", &file) &&
      mdl_xml_parse(&quiet, &tree, &tree, &source, file.data, file.size, &document);
  const char *name = read ? name_in_manifest(arena, document.root) : NULL;
  mdl_file_close(&quiet, &file);
  mdl_arena_free(&tree);
  mdl_diags_free(quiet.diags);
  return name;
}

static bool is_ignored(const mdl_listing *listing) {
  static const char *const markers[] = {"AMENT_IGNORE", "CATKIN_IGNORE", "COLCON_IGNORE"};
  for (size_t i = 0; i < listing->count; i++) {
    for (size_t k = 0; k < MDL_COUNT_OF(markers); k++) {
      if (strcmp(listing->items[i].name, markers[k]) == 0) {
        return true;
      }
    }
  }
  return false;
}

static bool enqueue(crawl *self, const char *folder) {
  char *identity = folder ? mdl_file_identity(self->context, self->arena, folder) : NULL;
  const char *first = identity ? mdl_names_add(&self->seen, self->arena, identity, identity) : NULL;
  return first && (first != identity || MDL_PUSH(self->arena, &self->queue, folder));
}

// As in ROS, nothing is sought inside a package.
static bool visit(crawl *self, workspace *found, const char *folder) {
  mdl_arena *arena = self->arena;
  const mdl_listing listing = mdl_list_folder(self->context, arena, folder);
  if (is_ignored(&listing)) {
    return true;
  }
  if (!mdl_names_add(&found->folders, arena, mdl_path_name(folder), (void *)folder)) {
    return false;
  }
  const char *package = mdl_urdf_package_name(self->context, arena, folder);
  if (package) {
    return mdl_names_add(&found->packages, arena, package, (void *)folder) != NULL;
  }
  for (size_t i = 0; i < listing.count; i++) {
    if (listing.items[i].is_folder &&
        !enqueue(self, mdl_arena_join(arena, folder, "/", listing.items[i].name))) {
      return false;
    }
  }
  return true;
}

static const workspace *workspace_at(mdl_locator *locator, const char *top) {
  workspace *found = mdl_names_find(&locator->workspaces, top);
  if (found) {
    return found;
  }
  found = MDL_NEW(locator->arena, workspace, 1);
  crawl self = {.context = locator->context, .arena = locator->arena};
  bool ok = found && enqueue(&self, top);
  for (size_t i = 0; ok && i < self.queue.count; i++) {
    ok = visit(&self, found, self.queue.items[i]);
  }
  return ok ? mdl_names_add(&locator->workspaces, locator->arena, top, found) : NULL;
}

const char *mdl_urdf_package_below(mdl_locator *locator, const char *top, const char *package) {
  const workspace *found = workspace_at(locator, top);
  if (!found) {
    return NULL;
  }
  const char *folder = mdl_names_find(&found->packages, package);
  return folder ? folder : mdl_names_find(&found->folders, package);
}
