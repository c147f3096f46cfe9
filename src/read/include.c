// Splicing included files into the XML tree.
#include <string.h>

#include "base/file.h"
#include "base/filetype.h"
#include "base/path.h"
#include "base/rules.h"
#include "read/reader.h"

typedef struct splicer {
  mdl_reader *reader;
  mdl_names taken;  // the files that may not be included again, by identity
  uint64_t elements;
  uint64_t includes;
  uint64_t bytes;
  bool ok;
} splicer;

static const char *file_of(const splicer *self, const mdl_xml_node *node) {
  mdl_diags *diags = self->reader->context->diags;
  const char *file = mdl_xml_value(node, "file");
  for (uint32_t i = 0; i < node->attr_count; i++) {
    if (node->attrs[i].value != file) {
      mdl_report(diags, MDL_W_DROPPED, mdl_loc_attribute(node->loc, node->attrs[i].name),
                 "<include> ignores '%s'", node->attrs[i].name);
    }
  }
  if (node->first_child) {
    mdl_report(diags, MDL_E_UNKNOWN_ELEMENT, node->first_child->loc, "<include> has no children");
    return NULL;
  }
  if (!file || !*file) {
    mdl_report(diags, MDL_E_MISSING, node->loc, "<include> needs the attribute 'file'");
    return NULL;
  }
  return file;
}

// From the model's folder. A file is sought there first, and then beside the file that names it.
static const char *find_file(mdl_reader *reader, const mdl_xml_node *node, const char *file) {
  const char *beside = mdl_path_join(&reader->trees, mdl_input_of(node->loc)->folder, file);
  const char *direct = mdl_path_clean(&reader->trees, file);
  if (!beside || !direct || strcmp(beside, direct) == 0) {
    return beside ? direct : NULL;
  }
  const char *path = mdl_path_join(&reader->trees, reader->spec->folder, direct);
  return !path ? NULL : mdl_file_exists(reader->context, path) ? direct : beside;
}

static void advise_attaching(mdl_diags *diags, const mdl_xml_node *include, const char *lead,
                             const char *prefix) {
  mdl_hint(diags,
           "%s put <model name=\"part\" file=\"%s\"/> in <asset>, and <attach model=\"part\" "
           "prefix=\"%s\"/> in a body",
           lead, mdl_xml_value(include, "file"), prefix);
}

// MuJoCo tells a repeat by `spelling`, the path without any link resolved.
static bool may_include(splicer *self, const mdl_xml_node *node, const mdl_input_file *input,
                        const char *spelling) {
  mdl_reader *reader = self->reader;
  const mdl_context *context = reader->context;
  const mdl_loc loc = input->source.origin;
  size_t depth = 1;
  for (const mdl_input_file *outer = mdl_input_of(loc);;
       outer = mdl_input_of(outer->source.origin)) {
    if (strcmp(outer->identity, input->identity) == 0) {
      return mdl_report(context->diags, MDL_E_CYCLE, loc, "'%s' includes itself",
                        outer->source.path);
    }
    if (outer == reader->input) {
      break;
    }
    depth++;
  }
  // Earlier releases notice a repeat only of what the model's own file includes.
  const mdl_input_file *first = mdl_names_find(&self->taken, spelling);
  if (first) {
    mdl_report(context->diags, MDL_E_CYCLE, loc, "'%s' is included twice", input->source.path);
    mdl_note_at(context->diags, first->source.origin, "the first time is here");
    advise_attaching(context->diags, node, "remove one; for several copies,", "one_");
    return false;
  }
  if ((mdl_input_of(node->loc) == reader->input ||
       mdl_holds(context, MDL_RULE_INCLUDES_ARE_UNIQUE)) &&
      !mdl_names_add(&self->taken, &reader->trees, spelling, (void *)input)) {
    return false;
  }
  return mdl_within_limit(context, loc, reader->depth + depth, "nested files",
                          context->options->max_file_depth, "max_file_depth");
}

// The root of the included file, or NULL.
static mdl_xml_node *load(splicer *self, const mdl_xml_node *node) {
  mdl_reader *reader = self->reader;
  mdl_arena *trees = &reader->trees;
  const char *file = file_of(self, node);
  const char *relative = file ? find_file(reader, node, file) : NULL;
  const char *path = relative ? mdl_path_join(trees, reader->spec->folder, relative) : NULL;
  const char *shown_folder = mdl_path_folder(trees, reader->input->source.path);
  mdl_input_file *input = MDL_NEW(reader->arena, mdl_input_file, 1);
  if (!path || !shown_folder || !input) {
    return NULL;
  }
  input->source.path = mdl_path_join(reader->arena, shown_folder, relative);
  input->source.origin = mdl_loc_value(node->loc, "file");
  input->source.origin_note = "included from here";
  input->source.folders = reader->input->source.folders;
  input->identity = mdl_file_identity(reader->context, reader->arena, path);
  input->folder = mdl_path_folder(reader->arena, relative);
  const char *kept = mdl_arena_string(reader->arena, path);
  const char *spelling = mdl_holds(reader->context, MDL_RULE_INCLUDES_ARE_UNIQUE) ? path : relative;
  mdl_xml_document document;
  if (!input->source.path || !input->identity || !input->folder || !kept ||
      !MDL_PUSH(reader->arena, &reader->spec->includes, kept) ||
      !may_include(self, node, input, spelling) ||
      !mdl_read_document(reader, input, path, "included file", &document)) {
    return NULL;
  }
  self->bytes += input->source.size;
  if (mdl_filetype_of_root(document.root->name) == MDL_FILETYPE_URDF &&
      mdl_xml_child(document.root, "link")) {
    mdl_report(reader->context->diags, MDL_E_WRONG_FORMAT, input->source.origin,
               "'%s' is a URDF, and <include> takes only MJCF", file);
    advise_attaching(reader->context->diags, node, "to use the robot,", "robot_");
    return NULL;
  }
  if (!document.root->first_child) {
    mdl_report(reader->context->diags, MDL_E_MISSING, document.root->loc,
               "the included file has no elements inside its root");
    return NULL;
  }
  return document.root;
}

// A file may be included many times, so a few small ones can stand for any amount of text.
static bool has_room(const splicer *self, const mdl_xml_node *node) {
  const mdl_context *context = self->reader->context;
  const mdl_options *options = context->options;
  return mdl_within_limit(context, node->loc, self->includes, "included files",
                          options->max_includes, "max_includes") &&
         mdl_within_limit(context, node->loc, self->bytes, "bytes with the included files",
                          options->max_file_size, "max_file_size");
}

// What takes the place of an include is looked at in turn, so nested includes are spliced too.
static bool splice_children(splicer *self, mdl_xml_node *parent) {
  const mdl_context *context = self->reader->context;
  for (mdl_xml_node **link = &parent->first_child; *link;) {
    mdl_xml_node *node = *link;
    if (++self->elements > context->options->max_elements) {
      return mdl_within_limit(context, node->loc, self->elements, "elements",
                              context->options->max_elements, "max_elements");
    }
    if (node->name[0] != 'i' || strcmp(node->name, "include") != 0) {
      node->parent = parent;
      link = &node->next;
      continue;
    }
    const mdl_xml_node *root = load(self, node);
    self->includes++;
    if (!has_room(self, node)) {
      return false;
    }
    self->ok = self->ok && root;
    *link = root ? root->first_child : NULL;
    mdl_xml_node **end = link;
    while (*end) {
      end = &(*end)->next;
    }
    *end = node->next;
  }
  return !context->heap->fault;
}

bool mdl_splice_includes(mdl_reader *reader, mdl_xml_node *root) {
  splicer self = {.reader = reader, .bytes = reader->input->source.size, .ok = true};
  for (mdl_xml_node *node = root; node;) {
    if (node->first_child && !splice_children(&self, node)) {
      return false;
    }
    if (node->first_child) {
      node = node->first_child;
      continue;
    }
    while (node != root && !node->next) {
      node = node->parent;
    }
    node = node == root ? NULL : node->next;
  }
  return self.ok;
}
