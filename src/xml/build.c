// Growing the tree.
#include "xml/build.h"

#include "xml/characters.h"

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
  mdl_xml_document *document = &builder->document;
  const size_t length = mdl_span_length(token->body);
  char *text = mdl_arena_text(&builder->arena, token->body.begin, length);
  if (!text) {
    return false;
  }
  text[mdl_xml_unescape(text, length, false)] = '\0';
  if (!document->root) {
    mdl_buffer_format(&builder->text, "%s%s", builder->text.size ? "\n" : "", text);
  } else if (builder->open == document->root && !builder->previous && !builder->run &&
             !document->leading_comment && *text) {
    document->leading_comment = text;
  }
  return !builder->text.failed &&
         MDL_PUSH(&builder->arena, &document->comments,
                  (mdl_xml_comment_node){text, mdl_span_loc(builder->source, token->text),
                                         builder->open, builder->previous});
}

static bool has_run(const mdl_xml_builder *builder) {
  return builder->run && builder->run->node == builder->open;
}

bool mdl_xml_build_text(mdl_xml_builder *builder, mdl_span text) {
  if (!has_run(builder)) {
    if (!builder->open || mdl_span_is_blank(text)) {
      return true;
    }
    mdl_xml_text_run *run = MDL_NEW(&builder->arena, mdl_xml_text_run, 1);
    if (!run) {
      return false;
    }
    *run = (mdl_xml_text_run){builder->open, builder->text.size, builder->run};
    builder->run = run;
  }
  mdl_buffer_bytes(&builder->text, text.begin, mdl_span_length(text));
  return !builder->text.failed;
}

static bool add_escaped_text(mdl_xml_builder *builder, const mdl_token *token) {
  mdl_buffer *text = &builder->text;
  const size_t start = text->size;
  if (!mdl_xml_build_text(builder, token->body)) {
    return false;
  }
  if (text->size > start) {
    text->size = start + mdl_xml_unescape(text->data + start, text->size - start,
                                          token->kind == MDL_TOKEN_TEXT);
  }
  return true;
}

// Copy `text` to `*room`, terminated, and move past it.
static char *put_string(char **room, mdl_span text) {
  char *copy = memcpy(*room, text.begin, mdl_span_length(text));
  copy[mdl_span_length(text)] = '\0';
  *room += mdl_span_length(text) + 1;
  return copy;
}

// One block holds the node, its attributes and their strings.
static mdl_xml_node *new_node(mdl_xml_builder *builder, const mdl_xml_tag *tag) {
  size_t size = sizeof(mdl_xml_node) + mdl_span_length(tag->name) + 1;
  for (size_t i = 0; i < tag->attr_count; i++) {
    const mdl_token_attr *attr = &tag->attrs[i];
    size += sizeof(mdl_xml_attr) + mdl_span_length(attr->name) + mdl_span_length(attr->value) + 2;
  }
  mdl_xml_node *node = mdl_arena_raw(&builder->arena, size, 1);
  if (!node) {
    return NULL;
  }
  mdl_xml_attr *attrs = (mdl_xml_attr *)(node + 1);
  char *room = (char *)(attrs + tag->attr_count);
  for (size_t i = 0; i < tag->attr_count; i++) {
    char *value = put_string(&room, tag->attrs[i].value);
    size_t length = mdl_span_length(tag->attrs[i].value);
    if (!tag->escaped || tag->escaped[i]) {
      length = mdl_xml_unescape(value, length, true);
      value[length] = '\0';
    }
    attrs[i] = (mdl_xml_attr){put_string(&room, tag->attrs[i].name), value, length};
  }
  *node = (mdl_xml_node){.name = put_string(&room, tag->name),
                         .loc = mdl_span_loc(builder->source, tag->head),
                         .attrs = attrs,
                         .attr_count = (uint32_t)tag->attr_count,
                         .parent = builder->open};
  return node;
}

static bool within_limits(const mdl_xml_builder *builder, const mdl_xml_tag *tag) {
  const mdl_context *context = builder->context;
  const mdl_loc loc = mdl_span_loc(builder->source, tag->head);
  return mdl_within_limit(context, loc, builder->depth, "levels of nested elements",
                          context->options->max_depth, "max_depth") &&
         mdl_within_limit(context, loc, builder->element_count, "elements",
                          context->options->max_elements, "max_elements");
}

// An element after the root is built like any other, but nothing leads to it.
bool mdl_xml_build_start(mdl_xml_builder *builder, const mdl_xml_tag *tag) {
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

bool mdl_xml_build_end(mdl_xml_builder *builder) {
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
  const mdl_xml_tag tag = {mdl_token_head(token), token->body, token->attrs, token->attr_count,
                           NULL};
  switch (token->kind) {
    case MDL_TOKEN_START_TAG:
      return mdl_xml_build_start(builder, &tag);
    case MDL_TOKEN_EMPTY_TAG:
      return mdl_xml_build_start(builder, &tag) && mdl_xml_build_end(builder);
    case MDL_TOKEN_END_TAG:
      return mdl_xml_build_end(builder);
    case MDL_TOKEN_TEXT:
    case MDL_TOKEN_CDATA:
      return add_escaped_text(builder, token);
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
  mdl_buffer_free(&builder->text);
  mdl_arena_free(&builder->arena);
}
