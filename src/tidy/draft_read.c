// Making a draft from a model's text. The reader's tree gives the values, with the includes
// spliced; the tokens of each file give the comments and blank lines between its elements.
#include <string.h>

#include "base/text.h"
#include "read/reader.h"
#include "spec/files.h"
#include "spec/value.h"
#include "tidy/draft.h"
#include "xml/format_tag.h"
#include "xml/token.h"

// A file whose tokens are being taken.
typedef struct open_file {
  const mdl_source *source;
  mdl_span token;  // the last that was taken
  size_t depth;    // of its own elements
  bool finished;   // its root has ended
} open_file;

typedef struct drafter {
  mdl_draft *draft;
  mdl_reader reader;
  mdl_names located;           // by file_key: the path of an asset that an included file names
  const mdl_xml_node *coming;  // the element of the next start tag
  mdl_draft_node *parent;
  MDL_VECTOR(open_file) files;
  mdl_token token;
  size_t line_ends;  // before the token
} drafter;

static const char *file_key(drafter *self, mdl_loc loc, const char *attribute) {
  return mdl_arena_format(&self->reader.trees, "%p %lu %s", (const void *)loc.source,
                          (unsigned long)loc.offset, attribute);
}

// An asset may lie beside the included file that names it, where one flat file would not find it.
static bool locate_assets(drafter *self, const mdl_xml_node *root) {
  mdl_reader *reader = &self->reader;
  mdl_file_uses uses = {0};
  if (!mdl_read_tree(reader, root, &reader->spec->root->base) ||
      !mdl_locate_included_assets(reader) ||
      !mdl_spec_file_uses(reader->spec, &reader->trees, &uses)) {
    return false;
  }
  for (size_t i = 0; i < uses.count; i++) {
    const mdl_file_use *use = &uses.items[i];
    const char *key = file_key(self, use->element->loc, use->attr->name);
    if (!key ||
        !mdl_names_add(&self->located, &reader->trees, key, mdl_field(use->element, use->attr))) {
      return false;
    }
  }
  return true;
}

static void append(drafter *self, mdl_draft_node *node) {
  node->after_gap = self->line_ends > 1;
  mdl_draft_insert(self->parent, NULL, node);
}

static bool take_comment(drafter *self, const open_file *file) {
  const mdl_span text = self->token.text;
  mdl_draft_node *comment = mdl_draft_comment(self->draft, text.begin, mdl_span_length(text));
  if (comment) {
    comment->trails = !self->line_ends && file->token.begin != file->token.end;
    append(self, comment);
  }
  return comment != NULL;
}

static void copy_attributes(drafter *self, const mdl_xml_node *xml, mdl_draft_node *node) {
  mdl_arena *arena = &self->draft->arena;
  for (uint32_t i = 0; i < xml->attr_count; i++) {
    const mdl_attr *row = mdl_row_named(node->tag, xml->attrs[i].name);
    const char *name = row ? row->name : mdl_arena_string(arena, xml->attrs[i].name);
    const char *key = row && row->type == MDL_TYPE_FILE ? file_key(self, xml->loc, name) : NULL;
    const char *const *located = key ? mdl_names_find(&self->located, key) : NULL;
    const char *text = mdl_arena_string(arena, located ? *located : xml->attrs[i].value);
    if (name && text) {
      (void)MDL_PUSH(arena, &node->attrs, (mdl_draft_attr){name, text, row});
    }
  }
}

static bool take_element(drafter *self) {
  mdl_draft *draft = self->draft;
  const mdl_xml_node *xml = self->coming;
  const mdl_child_rule *rule =
      self->parent->tag ? mdl_tag_child(self->parent->tag, xml->name) : NULL;
  const mdl_tag *tag = !xml->parent ? &mdl_tags[MDL_TAG_MUJOCO] : rule ? rule->tag : NULL;
  mdl_draft_node *node = mdl_draft_element(draft, tag);
  if (!node) {
    return false;
  }
  node->name = tag ? tag->name : mdl_arena_string(&draft->arena, xml->name);
  node->text = xml->text && !xml->first_child ? mdl_arena_string(&draft->arena, xml->text) : NULL;
  copy_attributes(self, xml, node);
  append(self, node);
  draft->root = draft->root ? draft->root : node;
  self->parent = self->token.kind == MDL_TOKEN_START_TAG ? node : self->parent;
  self->coming = mdl_xml_next(xml);
  return !draft->context->heap->fault;
}

static bool open_source(drafter *self, const mdl_source *source) {
  mdl_token_rewind(&self->token, source);
  return MDL_PUSH(&self->reader.trees, &self->files,
                  (open_file){.source = source, .token = self->token.text});
}

// The coming element is the first of the included file, or of one that this includes in turn.
static bool open_included(drafter *self, const mdl_source *includer) {
  const mdl_source *source = self->coming->loc.source;
  while (source && source->origin.source != includer) {
    source = source->origin.source;
  }
  return source && open_source(self, source);
}

static bool take_start(drafter *self, open_file *file) {
  const bool is_file_root = file->depth == 0;
  file->depth += self->token.kind == MDL_TOKEN_START_TAG;
  file->finished = file->depth == 0;
  if (is_file_root && self->files.count > 1) {
    return true;
  }
  if (!mdl_span_equal(self->token.body, mdl_span_of("include"))) {
    return self->coming && take_element(self);
  }
  return self->coming && open_included(self, file->source);
}

static void take_end(drafter *self, open_file *file) {
  file->finished = --file->depth == 0;
  const bool is_included_root = file->finished && self->files.count > 1;
  if (!is_included_root && !mdl_span_equal(self->token.body, mdl_span_of("include"))) {
    self->parent = self->parent->parent;
  }
}

static bool take_token(drafter *self) {
  open_file *file = &self->files.items[self->files.count - 1];
  const mdl_token *token = &self->token;
  self->token.text = file->token;
  if (!mdl_token_next(&self->token, file->source) ||
      (file->finished && token->kind != MDL_TOKEN_COMMENT)) {
    self->files.count--;
    return true;
  }
  self->line_ends = mdl_count_line_ends((mdl_span){file->token.end, token->text.begin});
  const bool ok = token->kind != MDL_TOKEN_COMMENT || take_comment(self, file);
  file->token = token->text;
  if (token->kind == MDL_TOKEN_END_TAG && file->depth) {
    take_end(self, file);
  }
  const bool starts = token->kind == MDL_TOKEN_START_TAG || token->kind == MDL_TOKEN_EMPTY_TAG;
  return ok && (!starts || take_start(self, file));
}

static bool take_all(drafter *self, mdl_xml_node *root) {
  mdl_draft *draft = self->draft;
  if (!mdl_equal_ignoring_case(root->name, mdl_tags[MDL_TAG_MUJOCO].name)) {
    return true;
  }
  draft->top = mdl_draft_element(draft, NULL);
  self->parent = draft->top;
  self->coming = root;
  bool ok = draft->top && mdl_splice_includes(&self->reader, root);
  draft->spliced = self->reader.spec->includes.count > 0;
  ok = ok && (!draft->spliced || locate_assets(self, root)) && open_source(self, root->loc.source);
  while (ok && self->files.count) {
    ok = take_token(self);
  }
  return ok;
}

bool mdl_draft_read(const mdl_context *context, const char *path, const char *text, size_t size,
                    mdl_draft *draft) {
  *draft = (mdl_draft){.context = context, .arena = {.heap = context->heap}};
  mdl_arena sources = {.heap = context->heap};
  drafter self = {
      .draft = draft,
      .reader = {.context = context, .arena = &sources, .trees = {.heap = context->heap}}};
  mdl_input_file *input = mdl_model_input(context, &sources, path);
  mdl_xml_node *root = input ? mdl_open_model(&self.reader, input, text, size) : NULL;
  const bool ok = root && take_all(&self, root);
  mdl_arena_free(&self.reader.trees);
  mdl_arena_free(&sources);
  return ok;
}
