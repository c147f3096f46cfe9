// What the parts of the reader share while one model is read.
#ifndef MDL_READ_READER_H
#define MDL_READ_READER_H

#include <stdbool.h>
#include <stddef.h>

#include "base/missing.h"
#include "spec/spec.h"
#include "xml/tree.h"

// The source of every location that the reader makes.
typedef struct mdl_input_file {
  mdl_source source;
  const char *identity;
  const char *folder;  // from the model's folder to this file's
} mdl_input_file;

typedef struct mdl_reader {
  const mdl_context *context;
  mdl_arena *arena;  // the spec's
  mdl_arena trees;   // the XML, and whatever else is not needed once the spec is made
  mdl_spec *spec;
  mdl_input_file *input;        // the model's own file
  size_t depth;                 // files that enclose it
  struct mdl_library *library;  // NULL if model assets are not to be read
  struct mdl_lenders *lenders;  // see borrowed.h
  enum { MDL_MODELS_UNREAD, MDL_MODELS_READ, MDL_MODELS_FAILED } models;
} mdl_reader;

static inline const mdl_input_file *mdl_input_of(mdl_loc loc) {
  return (const mdl_input_file *)loc.source;
}

// Describe a model's own file. NULL when memory is refused.
mdl_input_file *mdl_model_input(const mdl_context *context, mdl_arena *arena, const char *path);

// Parse that file, or `text` in its stead, and give the reader an empty spec. Returns the root.
mdl_xml_node *mdl_open_model(mdl_reader *reader, mdl_input_file *input, const void *text,
                             size_t size);

// Open and parse the file at `path`, which `input` describes; `what` is its role.
bool mdl_read_document(mdl_reader *reader, mdl_input_file *input, const char *path,
                       const char *what, mdl_xml_document *document);

// Replace each <include> under `root` by the children of its file's root.
bool mdl_splice_includes(mdl_reader *reader, mdl_xml_node *root);

// Read the attributes and descendants of `node` into `element`. False only if a limit is passed or
// memory is refused.
bool mdl_read_tree(mdl_reader *reader, const mdl_xml_node *node, mdl_element *element);

// The same for a node without children: as a new child of `parent`, which is returned, or as more
// attributes of an element that has been read.
mdl_element *mdl_read_child(mdl_reader *reader, const mdl_xml_node *node, mdl_element *parent);
bool mdl_read_more(mdl_reader *reader, const mdl_xml_node *node, mdl_element *element);

// Record where the <compiler> children of `parent`, which may be NULL, send the search for assets.
bool mdl_record_folders(mdl_reader *reader, const mdl_xml_node *parent);

// Rewrite the paths of files that lie beside the included file that names them, and not where the
// compiler settings say.
bool mdl_locate_included_assets(mdl_reader *reader);

// Read the files of the model assets, unless that has been done. All of <asset> must be read.
bool mdl_read_model_assets(mdl_reader *reader);

#endif
