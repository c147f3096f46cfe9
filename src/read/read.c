// Reading a model's file, and the files of its model assets.
#include "read/read.h"

#include <string.h>

#include "archive/archive.h"
#include "base/file.h"
#include "base/filetype.h"
#include "base/path.h"
#include "base/spelling.h"
#include "read/reader.h"
#include "read/urdf/urdf.h"
#include "spec/files.h"
#include "spec/report.h"
#include "spec/value.h"

// A model that has been read, or is being read.
typedef struct known_model {
  mdl_spec *spec;
  bool finished;
} known_model;

// What a model shares with all the models that it loads.
typedef struct mdl_library {
  const mdl_context *context;
  mdl_arena *arena;
  struct mdl_asset_cache *assets;
  mdl_names models;  // by identity
  bool archived;     // these are the models in an archive that is a model asset
} library;

typedef struct request {
  const char *path;
  const void *text;
  size_t size;
  mdl_loc origin;
  size_t depth;
} request;

static mdl_spec *read_model(library *shared, const request *wanted);

bool mdl_read_document(mdl_reader *reader, mdl_input_file *input, const char *path,
                       const char *what, mdl_xml_document *document) {
  mdl_file file;
  if (!mdl_file_open(reader->context, path, input->source.origin, what, &file)) {
    return false;
  }
  const bool ok = mdl_xml_parse(reader->context, &reader->trees, reader->arena, &input->source,
                                file.data, file.size, document);
  mdl_file_close(reader->context, &file);
  return ok;
}

static bool refuse_root(const mdl_context *context, const mdl_xml_node *root) {
  const bool fragment = strcmp(root->name, "mujocoinclude") == 0 ||
                        mdl_tag_child(&mdl_tags[MDL_TAG_MUJOCO], root->name) ||
                        mdl_tag_child(&mdl_tags[MDL_TAG_BODY], root->name);
  if (fragment) {
    mdl_report(context->diags, MDL_E_NOT_A_MODEL, root->loc,
               "this is a fragment for <include>, not a model: its root is <%s>", root->name);
    mdl_hint(context->diags, "give the model that includes it");
    return false;
  }
  // Unlike other XML, a model with a misspelt root is not passed over in a folder.
  mdl_spelling spelling = {.word = root->name};
  mdl_spelling_offer(&spelling, mdl_xml_child(root, "link") ? "robot" : "mujoco");
  if (spelling.best) {
    mdl_report(context->diags, MDL_E_UNKNOWN_ELEMENT, root->loc,
               "the root of a model is <mujoco> or <robot>, not <%s>", root->name);
    mdl_hint(context->diags, "did you mean <%s>?", spelling.best);
    return false;
  }
  return mdl_report(context->diags, MDL_E_NOT_A_MODEL, root->loc,
                    "this is not a model: its root is <%s>, not <mujoco> or <robot>", root->name);
}

static bool read_root(mdl_reader *reader, mdl_xml_node *root) {
  const mdl_filetype type = mdl_filetype_of_root(root->name);
  if (type == MDL_FILETYPE_URDF) {
    return mdl_read_urdf(reader, root);
  }
  if (type != MDL_FILETYPE_MJCF) {
    return refuse_root(reader->context, root);
  }
  return mdl_splice_includes(reader, root) &&
         mdl_read_tree(reader, root, &reader->spec->root->base) &&
         mdl_record_folders(reader, root) && mdl_locate_included_assets(reader);
}

static bool read_each_model(library *shared, mdl_spec *spec, size_t depth) {
  bool ok = true;
  MDL_EACH_CHILD (mdl_model_asset, asset, spec->root->asset, MDL_TAG_MODEL) {
    const request wanted = {
        .path = mdl_spec_path(spec, shared->arena, MDL_FOLDER_NONE, asset->file ? asset->file : ""),
        .origin = mdl_field_loc(&asset->base, &asset->file),
        .depth = depth + 1,
    };
    asset->spec = wanted.path && !asset->base.broken ? read_model(shared, &wanted) : NULL;
    if (asset->spec && !asset->base.name) {
      asset->base.name = asset->spec->root->model;
    }
    ok = ok && asset->spec;
  }
  return ok;
}

// This is early only for the sake of a borrowed class. Otherwise the XML tree is freed first.
bool mdl_read_model_assets(mdl_reader *reader) {
  if (reader->models == MDL_MODELS_UNREAD) {
    reader->models = read_each_model(reader->library, reader->spec, reader->depth)
                         ? MDL_MODELS_READ
                         : MDL_MODELS_FAILED;
  }
  return reader->models == MDL_MODELS_READ;
}

mdl_input_file *mdl_model_input(const mdl_context *context, mdl_arena *arena, const char *path) {
  mdl_input_file *input = MDL_NEW(arena, mdl_input_file, 1);
  if (!input) {
    return NULL;
  }
  input->source.path = mdl_arena_string(arena, path);
  input->identity = mdl_file_identity(context, arena, path);
  input->source.folders = MDL_NEW(arena, mdl_search_folders, 1);
  input->folder = "";
  return input->source.path && input->source.folders && input->identity ? input : NULL;
}

mdl_xml_node *mdl_open_model(mdl_reader *reader, mdl_input_file *input, const void *text,
                             size_t size) {
  const char *path = input->source.path;
  mdl_xml_document document;
  reader->input = input;
  const bool ok = text ? mdl_xml_parse(reader->context, &reader->trees, reader->arena,
                                       &input->source, text, size, &document)
                       : mdl_read_document(reader, input, path, "model", &document);
  mdl_spec *spec =
      ok ? mdl_spec_new_empty(reader->arena, mdl_release_of(reader->context), document.root->loc)
         : NULL;
  if (!spec) {
    return NULL;
  }
  const char *comment = document.leading_comment;
  spec->folder = mdl_file_folder(reader->context, reader->arena, path);
  input->source.folders->of[MDL_FILE_XML].path = spec->folder;
  spec->comment = comment ? mdl_arena_string(reader->arena, comment) : NULL;
  reader->spec = spec;
  return spec->folder && !reader->context->heap->fault ? document.root : NULL;
}

// As in MuJoCo, such an archive serves files only while its XML is read.
static bool needs_no_entry(const mdl_context *context, mdl_arena *scratch, const mdl_spec *spec) {
  mdl_file_uses uses = {0};
  if (!mdl_spec_file_uses(spec, scratch, &uses)) {
    return false;
  }
  for (size_t i = 0; i < uses.count; i++) {
    const mdl_file_use *use = &uses.items[i];
    if (!mdl_is(use->element, MDL_TAG_MODEL)) {
      mdl_report_at(context, use->element, mdl_field(use->element, use->attr), MDL_E_IO,
                    "an archive that is a model asset can hold only XML, and this names a file");
      mdl_hint(context->diags, "unpack it with 'modelc bundle ARCHIVE -o FOLDER'");
      return false;
    }
  }
  return true;
}

// `file` is closed as soon as it is parsed. Without it, the request has the text.
static mdl_spec *read_file(library *shared, const request *wanted, mdl_input_file *input,
                           mdl_file *file) {
  mdl_reader reader = {.context = shared->context,
                       .arena = shared->arena,
                       .trees = {.heap = shared->context->heap},
                       .depth = wanted->depth,
                       .library = shared};
  mdl_xml_node *root = file ? mdl_open_model(&reader, input, file->data, file->size)
                            : mdl_open_model(&reader, input, wanted->text, wanted->size);
  if (file) {
    mdl_file_close(shared->context, file);
  }
  mdl_stage_ended(shared->context, "parse");
  if (root) {
    reader.spec->assets = shared->assets;
    reader.spec->archived = shared->archived;
  }
  const bool ok =
      root && read_root(&reader, root) &&
      (!shared->archived || needs_no_entry(shared->context, &reader.trees, reader.spec));
  mdl_arena_free(&reader.trees);
  mdl_stage_ended(shared->context, "read");
  return ok && mdl_read_model_assets(&reader) ? reader.spec : NULL;
}

// The entries stay in the arena, so that the limit on memory bounds all archives together.
static mdl_spec *read_archive(const library *shared, const request *wanted, const mdl_file *file) {
  const mdl_archive *archive =
      mdl_archive_open(shared->context, shared->arena, wanted->path, file->data, file->size);
  if (!archive) {
    return NULL;
  }
  mdl_options options = *shared->context->options;
  options.files = &archive->files;
  mdl_context context = *shared->context;
  context.options = &options;
  library inside = {
      .context = &context, .arena = shared->arena, .assets = shared->assets, .archived = true};
  const request root = {.path = archive->root, .origin = wanted->origin, .depth = wanted->depth};
  mdl_spec *spec = read_model(&inside, &root);
  return spec && mdl_archive_check_strays(&context, archive) ? spec : NULL;
}

static mdl_spec *read_any(library *shared, const request *wanted, mdl_input_file *input) {
  if (wanted->text) {
    return read_file(shared, wanted, input, NULL);
  }
  mdl_file file;
  if (!mdl_file_open(shared->context, wanted->path, wanted->origin, "model", &file)) {
    return NULL;
  }
  mdl_spec *spec = mdl_filetype_of(file.data, file.size) == MDL_FILETYPE_MJZ
                       ? read_archive(shared, wanted, &file)
                       : read_file(shared, wanted, input, &file);
  mdl_file_close(shared->context, &file);
  return spec;
}

static mdl_spec *read_model(library *shared, const request *wanted) {
  const mdl_context *context = shared->context;
  mdl_input_file *input = mdl_model_input(context, shared->arena, wanted->path);
  known_model *fresh = MDL_NEW(shared->arena, known_model, 1);
  if (!input || !fresh ||
      !mdl_within_limit(context, wanted->origin, wanted->depth, "nested files",
                        context->options->max_file_depth, "max_file_depth")) {
    return NULL;
  }
  input->source.origin = wanted->origin;
  input->source.origin_note = "in the model that is loaded here";
  known_model *known = mdl_names_add(&shared->models, shared->arena, input->identity, fresh);
  if (known == fresh) {
    known->spec = read_any(shared, wanted, input);
    known->finished = true;
  } else if (known && !known->finished) {
    mdl_report(context->diags, MDL_E_CYCLE, wanted->origin, "'%s' loads itself as a model asset",
               mdl_path_name(wanted->path));
  }
  return known ? known->spec : NULL;
}

mdl_spec *mdl_read(const mdl_context *context, mdl_arena *arena, struct mdl_asset_cache *assets,
                   const char *path, const void *text, size_t size) {
  library shared = {.context = context, .arena = arena, .assets = assets};
  return mdl_release_check_text(context->diags, mdl_release_of(context))
             ? read_model(&shared, &(request){.path = path, .text = text, .size = size})
             : NULL;
}
