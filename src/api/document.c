// XML files as trees for callers, and their diagnostics.
#include "libmodel/document.h"

#include <string.h>

#include "api/bytes.h"
#include "api/call.h"
#include "xml/characters.h"
#include "xml/token.h"
#include "xml/tree.h"

typedef struct located_node {
  mdl_node node;
  mdl_loc loc;
  struct located_node *parent;
  const mdl_node **end;  // where its next child goes
} located_node;

struct mdl_document {
  mdl_heap heap;
  mdl_arena arena;  // holds this struct too
  mdl_source source;
  const mdl_node *root;
};

static const char *copy_text(mdl_arena *arena, mdl_span span, bool references) {
  char *text = mdl_arena_text(arena, span.begin, mdl_span_length(span));
  if (text) {
    text[mdl_xml_unescape(text, mdl_span_length(span), references)] = '\0';
  }
  return text;
}

static located_node *new_node(mdl_arena *arena, const mdl_source *source, const mdl_token *token,
                              mdl_node_kind kind) {
  const size_t count = kind == MDL_NODE_ELEMENT ? token->attr_count : 0;
  located_node *made = MDL_NEW(arena, located_node, 1);
  const char **attributes = MDL_NEW(arena, const char *, 2 * count + 1);
  if (!made || !attributes) {
    return NULL;
  }
  for (size_t i = 0; i < count; i++) {
    attributes[2 * i] = copy_text(arena, token->attrs[i].name, false);
    attributes[2 * i + 1] = copy_text(arena, token->attrs[i].value, true);
  }
  made->node = (mdl_node){.kind = kind,
                          .text = copy_text(arena, token->body, token->kind == MDL_TOKEN_TEXT),
                          .attributes = attributes};
  made->loc = mdl_span_loc(
      source, kind == MDL_NODE_ELEMENT ? mdl_token_head(token) : mdl_span_trim(token->text));
  made->end = &made->node.first_child;
  return arena->heap->fault ? NULL : made;
}

// The tree of the readers has no comments, and joins an element's text; the tokens have both.
static const mdl_node *build(mdl_arena *arena, const mdl_source *source) {
  mdl_token token;
  mdl_token_rewind(&token, source);
  located_node *open = NULL;
  while (mdl_token_next(&token, source)) {
    const bool is_tag = token.kind == MDL_TOKEN_START_TAG || token.kind == MDL_TOKEN_EMPTY_TAG;
    const bool is_text = token.kind == MDL_TOKEN_TEXT || token.kind == MDL_TOKEN_CDATA;
    if (is_tag || (open && (is_text || token.kind == MDL_TOKEN_COMMENT))) {
      const mdl_node_kind other = is_text ? MDL_NODE_TEXT : MDL_NODE_COMMENT;
      located_node *made = new_node(arena, source, &token, is_tag ? MDL_NODE_ELEMENT : other);
      if (!made) {
        return NULL;
      }
      if (open) {
        *open->end = &made->node;
        open->end = &made->node.next;
      }
      made->parent = open;
      open = is_tag ? made : open;
    }
    if (open && (token.kind == MDL_TOKEN_END_TAG || token.kind == MDL_TOKEN_EMPTY_TAG)) {
      if (!open->parent) {
        break;
      }
      open = open->parent;
    }
  }
  return open ? &open->node : NULL;
}

static mdl_document *parse(const mdl_context *context, const void *data, size_t size,
                           const char *path) {
  mdl_arena arena = {.heap = context->heap};
  mdl_arena scratch = arena;
  mdl_document *document = MDL_NEW(&arena, mdl_document, 1);
  mdl_xml_document checked;
  if (document && (document->source.path = mdl_arena_string(&arena, path)) != NULL &&
      mdl_xml_parse(context, &scratch, &arena, &document->source, data, size, &checked)) {
    document->root = build(&arena, &document->source);
  }
  mdl_arena_free(&scratch);
  if (!document || !document->root) {
    mdl_arena_free(&arena);
    return NULL;
  }
  mdl_heap_copy(&document->heap, context->heap);
  document->arena = arena;
  return document;
}

mdl_document *mdl_document_parse(const void *data, size_t size, const char *path,
                                 const mdl_options *options, mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return NULL;
  }
  mdl_document *document = parse(&call.context, data, size, path ? path : "");
  mdl_call_end(&call, document != NULL);
  return document;
}

const mdl_node *mdl_document_root(const mdl_document *document) { return document->root; }

void mdl_document_free(mdl_document *document) {
  if (document) {
    mdl_free_own_arena(document->arena, &document->heap);
  }
}

static mdl_loc loc_of(const mdl_node *node, const char *attribute) {
  const mdl_loc loc = node ? ((const located_node *)node)->loc : (mdl_loc){0};
  return node && attribute && node->kind == MDL_NODE_ELEMENT ? mdl_loc_value(loc, attribute) : loc;
}

mdl_bytes *mdl_bytes_load_for(const mdl_node *node, const char *attribute, const char *role,
                              const char *path, const mdl_options *options, mdl_diags *diags) {
  return mdl_bytes_read(path, loc_of(node, attribute), role, options, diags);
}

void mdl_diags_add(mdl_diags *diags, const char *code, const mdl_node *node, const char *attribute,
                   const char *message) {
  mdl_code found = MDL_E_USAGE;
  for (mdl_code i = 0; i < MDL_CODE_COUNT; i++) {
    found = strcmp(mdl_diag_code(i), code) == 0 ? i : found;
  }
  mdl_report(diags, found, loc_of(node, attribute), "%s", message);
}

void mdl_diags_add_note(mdl_diags *diags, const mdl_node *node, const char *attribute,
                        const char *message) {
  mdl_note_at(diags, loc_of(node, attribute), "%s", message);
}

void mdl_diags_add_hint(mdl_diags *diags, const char *hint) { mdl_hint(diags, "%s", hint); }
