// Recording which settings chose the folders of a model's assets, for the advice on a missing file.
#include <string.h>

#include "read/reader.h"

static void record(struct mdl_search_folder *folder, const mdl_xml_node *compiler,
                   const char *setting) {
  if (mdl_xml_value(compiler, setting)) {
    folder->setting = setting;
    folder->loc = mdl_loc_value(compiler->loc, setting);
  }
}

bool mdl_record_folders(mdl_reader *reader, const mdl_xml_node *parent) {
  mdl_search_folders *folders = reader->input->source.folders;
  struct mdl_search_folder *meshes = &folders->of[MDL_FILE_MESH];
  struct mdl_search_folder *textures = &folders->of[MDL_FILE_TEXTURE];
  for (const mdl_xml_node *node = parent ? parent->first_child : NULL; node; node = node->next) {
    if (strcmp(node->name, "compiler") != 0) {
      continue;
    }
    record(meshes, node, "assetdir");
    record(meshes, node, "meshdir");
    record(textures, node, "assetdir");
    record(textures, node, "texturedir");
    if (reader->spec->root->compiler->strippath && mdl_xml_value(node, "strippath")) {
      folders->strippath = mdl_loc_value(node->loc, "strippath");
    }
  }
  meshes->path = mdl_spec_path(reader->spec, reader->arena, MDL_FOLDER_MESHDIR, "");
  textures->path = mdl_spec_path(reader->spec, reader->arena, MDL_FOLDER_TEXTUREDIR, "");
  return meshes->path && textures->path;
}
