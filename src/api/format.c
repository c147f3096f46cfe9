// Formatting a source file: the schema tells the formatter how to order and wrap attributes.
#include "libmodel/format.h"

#include <string.h>

#include "api/bytes.h"
#include "api/call.h"
#include "base/filetype.h"
#include "base/number.h"
#include "spec/schema.h"
#include "xml/encoding.h"
#include "xml/format.h"

typedef struct open_element {
  const mdl_xml_node *node;
  const mdl_tag *tag;  // NULL if the schema has no place for it
} open_element;

// Follows a walk over a document, parents first, through the schema.
typedef struct follower {
  mdl_arena *arena;
  const mdl_tag *top;  // what the root stands for
  MDL_VECTOR(open_element) open;
} follower;

static const mdl_tag *tag_of(follower *self, const mdl_xml_node *node) {
  while (self->open.count && self->open.items[self->open.count - 1].node != node->parent) {
    self->open.count--;
  }
  const mdl_tag *parent = self->open.count ? self->open.items[self->open.count - 1].tag : NULL;
  const mdl_child_rule *rule = parent ? mdl_tag_child(parent, node->name) : NULL;
  const mdl_tag *tag = !node->parent ? self->top : rule ? rule->tag : NULL;
  return MDL_PUSH(self->arena, &self->open, (open_element){node, tag}) ? tag : NULL;
}

static bool is_list(const mdl_attr *attr) {
  return attr->type < MDL_TYPE_KEYWORD || attr->max_count != 1;
}

// Attributes that the schema lacks come last, in the order in which they are written.
static void describe(void *user, const mdl_xml_node *node, mdl_xml_attr_style *styles) {
  const mdl_tag *tag = tag_of(user, node);
  for (uint32_t i = 0; tag && i < node->attr_count; i++) {
    const int row = mdl_tag_row(tag, node->attrs[i].name);
    styles[i].rank = (uint32_t)row;
    styles[i].is_list = row >= 0 && is_list(tag->attrs[row]);
  }
}

// The elements and attributes below the root that have no place if it stands for `top`. Counting
// stops at `enough`.
static size_t count_misfits(follower *self, const mdl_xml_node *root, const mdl_tag *top,
                            size_t enough) {
  size_t misfits = 0;
  self->top = top;
  tag_of(self, root);
  for (const mdl_xml_node *node = root->first_child; node && misfits < enough;
       node = mdl_xml_next(node)) {
    const mdl_tag *tag = tag_of(self, node);
    if (strcmp(node->name, "include") == 0) {
      continue;
    }
    misfits += !tag;
    for (uint32_t i = 0; i < node->attr_count; i++) {
      misfits += !tag || mdl_tag_row(tag, node->attrs[i].name) < 0;
    }
  }
  return misfits;
}

// The tag that a root of this name would have in a model, or NULL.
static const mdl_tag *tag_named(const char *name) {
  const mdl_tag *model = &mdl_tags[MDL_TAG_MUJOCO];
  if (mdl_filetype_of_root(name) == MDL_FILETYPE_MJCF || strcmp(name, "mujocoinclude") == 0) {
    return model;
  }
  const mdl_child_rule *rule = mdl_tag_child(model, name);
  rule = rule ? rule : mdl_tag_child(&mdl_tags[MDL_TAG_BODY], name);
  return rule ? rule->tag : NULL;
}

// A fragment may be included anywhere, and the name of its root means nothing. So it is taken to
// stand where the most of it fits. NULL if it is not MJCF.
static const mdl_tag *infer_top(follower *self, const mdl_xml_node *root) {
  const mdl_tag *best = tag_named(root->name);
  size_t fewest = best ? count_misfits(self, root, best, SIZE_MAX) : 1;
  if (!best && (root->attr_count || !root->first_child || !root->first_child->attr_count)) {
    return NULL;
  }
  for (size_t i = 0; fewest && i <= MDL_TAG_COUNT; i++) {
    const mdl_tag *tag = &mdl_tags[i ? i - 1 : MDL_TAG_BODY];
    const size_t misfits = tag->child_count ? count_misfits(self, root, tag, fewest) : fewest;
    if (misfits < fewest) {
      fewest = misfits;
      best = tag;
    }
  }
  return best;
}

static bool format_source(const mdl_context *context, mdl_arena *arena, const mdl_source *source,
                          const mdl_xml_document *document, size_t width, mdl_buffer *out) {
  const mdl_xml_node *root = document->root;
  const bool is_urdf = mdl_filetype_of_root(root->name) == MDL_FILETYPE_URDF;
  follower self = {.arena = arena};
  self.top = is_urdf ? NULL : infer_top(&self, root);
  if (!is_urdf && !self.top && !context->heap->fault) {
    return mdl_report(context->diags, MDL_E_NOT_A_MODEL, root->loc,
                      "this is neither MJCF nor URDF: its root is <%s>", root->name);
  }
  const mdl_xml_style style = {.describe = describe, .user = &self, .width = width};
  return mdl_xml_format(source, document, &style, out) && !context->heap->fault;
}

mdl_bytes *mdl_format(const void *data, size_t size, const char *path, size_t width,
                      const mdl_options *options, mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return NULL;
  }
  const mdl_context *context = &call.context;
  mdl_arena arena = {.heap = context->heap};
  mdl_buffer text = {.heap = context->heap};
  mdl_source source = {.path = path ? path : ""};
  mdl_xml_document document;
  const bool ok =
      mdl_xml_parse(context, &arena, &arena, &source, data ? data : "", size, &document) &&
      mdl_xml_may_rewrite(context, &source) &&
      format_source(context, &arena, &source, &document, width, &text);
  mdl_bytes *bytes = ok ? mdl_bytes_take(&text) : NULL;
  mdl_buffer_free(&text);
  mdl_arena_free(&arena);
  mdl_call_end(&call, bytes != NULL);
  return bytes;
}

_Static_assert((int)MDL_REAL_TEXT_SIZE >= (int)MDL_NUMBER_TEXT_SIZE, "every number must fit");

size_t mdl_format_double(char text[MDL_REAL_TEXT_SIZE], double value) {
  return mdl_print_double(text, value);
}

size_t mdl_format_float(char text[MDL_REAL_TEXT_SIZE], float value) {
  return mdl_print_float(text, value);
}
