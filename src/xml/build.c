// Growing the tree, token by token.
#include "xml/build.h"

#include "xml/characters.h"

static bool append_text(mdl_xml_builder *builder, const mdl_token *token) {
  mdl_buffer *text = &builder->text;
  const size_t length = mdl_span_length(token->body);
  text->heap = builder->arena.heap;
  char *room = mdl_buffer_reserve(text, length + 1);
  if (!room) {
    return false;
  }
  memcpy(room, token->body.begin, length);
  text->size += mdl_xml_unescape(room, length, token->kind == MDL_TOKEN_TEXT);
  return true;
}

// Move the end of the gathered text into the arena.
static const char *take_text(mdl_xml_builder *builder, size_t start) {
  const size_t length = builder->text.size - start;
  builder->text.size = start;
  return mdl_arena_text(&builder->arena, builder->text.data + start, length);
}

static bool take_leading_comment(mdl_xml_builder *builder) {
  if (builder->text.size == 0) {
    return true;
  }
  builder->document.leading_comment = take_text(builder, 0);
  return builder->document.leading_comment != NULL;
}

static bool add_comment(mdl_xml_builder *builder, const mdl_token *token) {
  const mdl_xml_document *document = &builder->document;
  if (!document->root) {
    if (builder->text.size > 0) {
      mdl_buffer_char(&builder->text, '\n');
    }
    return append_text(builder, token);
  }
  const bool leads = builder->open == document->root && !builder->previous && !builder->run &&
                     !document->leading_comment;
  return !leads || (append_text(builder, token) && take_leading_comment(builder));
}

static bool add_text(mdl_xml_builder *builder, const mdl_token *token) {
  if (!builder->run || builder->run->node != builder->open) {
    if (!builder->open || mdl_span_is_blank(token->body)) {
      return true;
    }
    mdl_xml_text_run *run = MDL_NEW(&builder->arena, mdl_xml_text_run, 1);
    if (!run) {
      return false;
    }
    *run = (mdl_xml_text_run){builder->open, builder->text.size, builder->run};
    builder->run = run;
  }
  return append_text(builder, token);
}

// One block holds the node, its attributes and a copy of the tag, which is cut into their strings.
static mdl_xml_node *new_node(mdl_xml_builder *builder, const mdl_token *tag) {
  const char *first = tag->body.begin;
  const size_t size = (size_t)(tag->text.end - first);
  mdl_xml_node *node = mdl_arena_raw(
      &builder->arena, sizeof *node + tag->attr_count * sizeof(mdl_xml_attr) + size, 1);
  if (!node) {
    return NULL;
  }
  mdl_xml_attr *attrs = (mdl_xml_attr *)(node + 1);
  char *copy = memcpy(attrs + tag->attr_count, first, size);
  const bool is_literal = !memchr(first, '&', size) && !memchr(first, '\r', size);
  copy[tag->body.end - first] = '\0';
  for (size_t i = 0; i < tag->attr_count; i++) {
    const mdl_token_attr *attr = &tag->attrs[i];
    char *value = copy + (attr->value.begin - first);
    const size_t written = mdl_span_length(attr->value);
    const size_t length = is_literal ? written : mdl_xml_unescape(value, written, true);
    copy[attr->name.end - first] = '\0';
    value[length] = '\0';
    attrs[i] = (mdl_xml_attr){copy + (attr->name.begin - first), value, length};
  }
  *node = (mdl_xml_node){.name = copy,
                         .loc = mdl_span_loc(builder->source, mdl_token_head(tag)),
                         .attrs = attrs,
                         .attr_count = (uint32_t)tag->attr_count,
                         .parent = builder->open};
  return node;
}

static bool within_limits(const mdl_xml_builder *builder, const mdl_token *tag) {
  const mdl_context *context = builder->context;
  const mdl_loc loc = mdl_span_loc(builder->source, mdl_token_head(tag));
  return mdl_within_limit(context, loc, builder->depth, "levels of nested elements",
                          context->options->max_depth, "max_depth") &&
         mdl_within_limit(context, loc, builder->element_count, "elements",
                          context->options->max_elements, "max_elements");
}

// An element after the root is built like any other, but nothing leads to it.
static bool open_element(mdl_xml_builder *builder, const mdl_token *tag) {
  builder->depth++;
  builder->element_count++;
  mdl_xml_node *node = within_limits(builder, tag) ? new_node(builder, tag) : NULL;
  if (!node) {
    return false;
  }
  if (builder->open) {
    *(builder->previous ? &builder->previous->next : &builder->open->first_child) = node;
  }
  builder->open = node;
  builder->previous = NULL;
  if (builder->document.root) {
    return true;
  }
  builder->document.root = node;
  return take_leading_comment(builder);
}

static bool close_element(mdl_xml_builder *builder) {
  mdl_xml_node *node = builder->open;
  builder->depth--;
  builder->previous = node;
  builder->open = node->parent;
  if (!builder->run || builder->run->node != node) {
    return true;
  }
  node->text = take_text(builder, builder->run->start);
  builder->run = builder->run->outer;
  return node->text != NULL;
}

bool mdl_xml_build(mdl_xml_builder *builder, const mdl_token *token) {
  switch (token->kind) {
    case MDL_TOKEN_START_TAG:
      return open_element(builder, token);
    case MDL_TOKEN_EMPTY_TAG:
      return open_element(builder, token) && close_element(builder);
    case MDL_TOKEN_END_TAG:
      return close_element(builder);
    case MDL_TOKEN_TEXT:
    case MDL_TOKEN_CDATA:
      return add_text(builder, token);
    case MDL_TOKEN_COMMENT:
      return add_comment(builder, token);
    case MDL_TOKEN_INSTRUCTION:
      if (builder->open) {
        builder->open->has_instruction = true;
      }
      return true;
    default:
      return true;
  }
}

void mdl_xml_builder_free(mdl_xml_builder *builder) {
  builder->text.heap = builder->arena.heap;
  mdl_buffer_free(&builder->text);
  mdl_arena_free(&builder->arena);
}
